// The page's one way to engines and to compiled C. Each call stands alone, so it may be answered
// by `plywood web` or by WebAssembly in this browser.
import { Refusal } from './refusal.js';
import { server } from './server.js';

/** @type {Backend} */
let backend = server;

/** A static site names its own module: <html data-backend="./local/backend.js">. */
export async function chooseBackend() {
    const path = document.documentElement.dataset.backend;
    backend = path ? (await import(path)).backend : server;
}

/** Only a server has rooms, other engines and live records. */
export function hasServer() {
    return backend === server;
}

/**
 * Parses JSON. A control of text direction in a name would turn the text around it, so it is '?'.
 * @param {string} text
 */
export function parseShown(text) {
    return JSON.parse(text, (_, value) =>
        typeof value === 'string' ? value.replace(/\p{Bidi_Control}/gu, '?') : value,
    );
}

/** @param {Route} route @param {Call} call */
export function askText(route, call = {}) {
    return backend.call(route, call);
}

/** @param {Route} route @param {Call} call */
export async function ask(route, call = {}) {
    return parseShown(await askText(route, call));
}

/**
 * Has the engine think, and returns its last report.
 * @param {SearchRequest} request
 * @param {AbortSignal} signal
 * @param {(report: Report) => void} onReport
 */
export async function analyse(request, signal, onReport = () => {}) {
    /** @type {Report} */
    let last = { lines: [] };
    await backend.search(request, signal, report => {
        last = report;
        return signal.aborted || onReport(report);
    });
    if (signal.aborted) {
        throw new DOMException('stopped', 'AbortError');
    }
    if (!last.best) {
        throw last.error ? new Error(last.error) : new Refusal('the search was cut off', 0);
    }
    return last;
}
