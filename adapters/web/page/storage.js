// What this browser keeps for its user: small values in localStorage, and files in IndexedDB. What
// it will not take stays in memory until the page is closed, and the page says so.

const PREFIX = 'plywood '; // a course's site may share its storage with other pages

/** @type {Map<string, any>} */
const unsaved = new Map();

/** @param {string} key @param {unknown} value */
function holdInMemory(key, value) {
    unsaved.set(key, value);
    /** @type {HTMLElement} */ (document.getElementById('unsaved')).hidden = false;
}

/** @param {string} key */
export function recall(key) {
    try {
        return JSON.parse(unsaved.get(key) || localStorage.getItem(PREFIX + key));
    } catch (error) {
        return null;
    }
}

/**
 * Returns whether the value will outlast this page.
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
    const text = JSON.stringify(value);
    try {
        localStorage.setItem(PREFIX + key, text);
        unsaved.delete(key);
        return true;
    } catch (error) {
        holdInMemory(key, text);
        return false;
    }
}

function storedKeys() {
    try {
        return Object.keys(localStorage)
            .filter(key => key.startsWith(PREFIX))
            .map(key => key.slice(PREFIX.length));
    } catch (error) {
        return [];
    }
}

/** @param {string} key */
export function forget(key) {
    unsaved.delete(key);
    if (storedKeys().includes(key)) {
        localStorage.removeItem(PREFIX + key);
    }
}

/**
 * The values whose keys start with this word, the latest `updated` first.
 * @param {string} kind
 */
export function recallAll(kind) {
    return [...new Set([...storedKeys(), ...unsaved.keys()])]
        .filter(key => key.startsWith(`${kind} `))
        .map(recall)
        .filter(Boolean)
        .sort((a, b) => b.updated - a.updated);
}

/**
 * Calls back when another tab changes the value.
 * @param {string} key
 * @param {() => void} onChange
 * @param {AbortSignal} signal
 */
export function watch(key, onChange, signal) {
    addEventListener('storage', event => event.key === PREFIX + key && onChange(), { signal });
}

/**
 * Makes one request of the store of files, and waits until it is committed.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} ask
 * @returns {Promise<any>}
 */
async function transact(mode, ask) {
    /** @type {IDBDatabase} */
    const database = await new Promise((resolve, reject) => {
        const opening = indexedDB.open('plywood');
        opening.onupgradeneeded = () => opening.result.createObjectStore('files');
        opening.onsuccess = () => resolve(opening.result);
        opening.onerror = () => reject(opening.error);
    });
    return new Promise((resolve, reject) => {
        const transaction = database.transaction('files', mode);
        const request = ask(transaction.objectStore('files'));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
    }).finally(() => database.close());
}

/** @param {string} key @param {object} value */
export async function keepLarge(key, value) {
    await transact('readwrite', store => store.put(value, key)).catch(() =>
        holdInMemory(key, value),
    );
}

/** @param {string} key */
export async function recallLarge(key) {
    return unsaved.get(key) || transact('readonly', store => store.get(key)).catch(() => undefined);
}

/** @param {string} key */
export async function forgetLarge(key) {
    unsaved.delete(key);
    await transact('readwrite', store => store.delete(key)).catch(() => undefined);
}
