// Requests to the server.

export class Refusal extends Error {
    /**
     * @param {string} message
     * @param {number} status 0 if there was no answer
     */
    constructor(message, status) {
        super(message);
        this.status = status;
    }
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

/** @typedef {{body?: object, token?: string, signal?: AbortSignal}} Options */

/** @param {string} path @param {Options} options */
export async function send(path, { body, token, signal }) {
    const isFile = body instanceof Blob;
    const response = await fetch(`api/${path}`, {
        method: body ? 'POST' : 'GET',
        headers: {
            'Content-Type': isFile ? 'application/octet-stream' : 'application/json',
            ...(token && { Authorization: `Bearer ${token}` }),
        },
        body: isFile ? body : body && JSON.stringify(body),
        signal,
    }).catch(error => {
        throw error.name === 'AbortError' ? error : new Refusal('the server does not answer', 0);
    });
    if (!response.ok) {
        const answer = await response.json().catch(() => ({ error: response.statusText }));
        throw new Refusal(answer.error, response.status);
    }
    return response;
}

/** @param {string} path @param {Options} options */
export async function ask(path, options = {}) {
    return parseShown(await (await send(path, options)).text());
}

/**
 * Has the engine think, and returns its last report.
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(report: Report) => void} onReport
 * @returns {Promise<Report>}
 */
export async function analyse(body, signal, onReport = () => {}) {
    const response = await send('analyse', { body, signal });
    const reader = /** @type {ReadableStream} */ (response.body).getReader();
    const decoder = new TextDecoder();
    let text = '';
    /** @type {Report} */
    let report = { lines: [] };
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
        const lines = (text + decoder.decode(piece.value, { stream: true })).split('\n');
        text = lines[lines.length - 1];
        if (lines.length > 1 && !signal.aborted) {
            report = JSON.parse(lines[lines.length - 2]);
            onReport(report);
        }
    }
    if (signal.aborted) {
        throw new DOMException('stopped', 'AbortError');
    }
    if (!report.best) {
        throw new Error(report.error || 'the analysis was cut off');
    }
    return report;
}
