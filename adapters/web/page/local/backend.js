// The backend of a site without a server: a worker answers in its place.
import { Refusal } from '../refusal.js';
import { HAS_RELAXED_SIMD } from './simd.js';

const TOP = new URL('../../../', import.meta.url);

const OFFLINE_AFTER_MS = 3000;

const siteText = fetch(new URL('site.json', TOP)).then(response => response.text());

/** @typedef {{status: number, text: string, isLast: number}} Answer */

/** @type {Map<number, (answer: Answer) => void>} */
const openCalls = new Map();
let lastId = 0;
let hasAnswered = false;

/** @type {Worker | null} */
let worker = null;

/** @param {LocalSite} site */
function startWorker(site) {
    const started = new Worker(new URL('routes_worker.js', import.meta.url), { type: 'module' });
    /** @param {string} error */
    const fail = error => {
        started.terminate();
        started.onmessage = started.onerror = worker = null;
        const text = JSON.stringify({ error });
        openCalls.forEach(onAnswer => onAnswer({ status: 0, text, isLast: 1 }));
    };
    started.onmessage = ({ data }) => {
        const onAnswer = openCalls.get(data.id);
        return data.failure ? fail(data.failure) : onAnswer && onAnswer(data);
    };
    started.onerror = ({ message }) => fail(message || 'the engines cannot be downloaded');
    started.postMessage({ site });
    return started;
}

/**
 * Gives the last piece of the answer.
 * @param {string} route
 * @param {Call} call
 * @param {(text: string) => void} onPiece gets the others
 * @returns {Promise<string>}
 */
async function send(route, { signal, ...call }, onPiece = () => {}) {
    const site = await siteText;
    const asked = (worker = worker || startWorker(JSON.parse(site)));
    const id = ++lastId;
    let abort = () => {};
    return new Promise((resolve, reject) => {
        abort = () => {
            asked.postMessage({ id });
            reject(new DOMException('stopped', 'AbortError'));
        };
        if (signal && signal.aborted) {
            abort();
            return;
        }
        openCalls.set(id, ({ status, text, isLast }) => {
            if (status !== 200) {
                reject(new Refusal(JSON.parse(text).error, status));
            } else {
                (isLast ? resolve : onPiece)(text);
            }
        });
        asked.postMessage({ id, route, call });
        signal && signal.addEventListener('abort', abort);
    }).finally(() => {
        openCalls.delete(id);
        signal && signal.removeEventListener('abort', abort);
        hasAnswered = true;
    });
}

// Fetches the rest of the site, but not while the first engine is on its way. On plain HTTP, and in
// some private windows, there are no service workers.
function keepForOffline() {
    if (openCalls.size > 0 && !hasAnswered) {
        setTimeout(keepForOffline, OFFLINE_AFTER_MS);
    } else if ('serviceWorker' in navigator) {
        const script = new URL(HAS_RELAXED_SIMD ? 'offline.js?relaxed' : 'offline.js', TOP);
        navigator.serviceWorker.register(script).catch(() => {});
    }
}
setTimeout(keepForOffline, OFFLINE_AFTER_MS);

/** @type {Backend} */
export const backend = {
    call: (route, call) => (route === 'site' ? siteText : send(route, call)),

    async search(body, signal, onReport) {
        await send('analyse', { body, signal }, text => onReport(JSON.parse(text)));
    },
};
