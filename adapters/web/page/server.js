// The backend that asks `plywood web`.
import { Refusal } from './refusal.js';

/** @param {Error} error @returns {never} */
function noAnswer(error) {
    throw error.name === 'AbortError' ? error : new Refusal('the server does not answer', 0);
}

/** @param {string} path below api/ @param {Call & {token?: string}} call */
export async function send(path, { query, body, token, signal }) {
    const isFile = body instanceof Blob;
    const response = await fetch(`api/${path}${query ? `?${new URLSearchParams(query)}` : ''}`, {
        method: body ? 'POST' : 'GET',
        headers: {
            'Content-Type': isFile ? 'application/octet-stream' : 'application/json',
            ...(token && { Authorization: `Bearer ${token}` }),
        },
        body: isFile ? body : body && JSON.stringify(body),
        signal,
    }).catch(noAnswer);
    if (!response.ok) {
        const answer = await response.json().catch(() => ({ error: response.statusText }));
        throw new Refusal(answer.error, response.status);
    }
    return response;
}

/** @type {Backend} */
export const server = {
    async call(route, call) {
        return (await send(route, call)).text().catch(noAnswer);
    },

    // The answer has a report on each line. Of those that arrive together, the last is enough.
    async search(body, signal, onReport) {
        const response = await send('analyse', { body, signal });
        const reader = /** @type {ReadableStream} */ (response.body).getReader();
        const decoder = new TextDecoder();
        let text = '';
        const read = () => reader.read().catch(noAnswer);
        for (let piece = await read(); !piece.done; piece = await read()) {
            const lines = (text + decoder.decode(piece.value, { stream: true })).split('\n');
            text = lines[lines.length - 1];
            if (lines.length > 1) {
                onReport(JSON.parse(lines[lines.length - 2]));
            }
        }
    },
};
