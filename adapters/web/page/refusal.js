// A request that was not granted, and why.
import { notify, sleep } from './dom.js';

const RETRY_MS = 1500;

export class Refusal extends Error {
    /**
     * @param {string} message
     * @param {number} status as in HTTP; 0 if there was no answer
     */
    constructor(message, status) {
        super(message);
        this.status = status;
    }
}

/**
 * Whether asking again may help: the server is away, or busy.
 * @param {any} error
 */
export function isPassing({ status }) {
    return status === 0 || status === 429 || status >= 500;
}

/**
 * Repeats the step until the signal fires. It outlasts a step that is aborted or refused for now.
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} step
 */
export async function keepGoing(signal, step) {
    for (let complaining = false; !signal.aborted; ) {
        try {
            await step();
            if (complaining) {
                complaining = false;
                notify('');
            }
        } catch (error) {
            const { name, message } = /** @type {Error} */ (error);
            if (isPassing(error)) {
                if (message || complaining) {
                    notify(message && `${message}. Trying again…`);
                }
                complaining = Boolean(message);
                await sleep(RETRY_MS);
            } else if (name !== 'AbortError') {
                throw error;
            }
        }
    }
}
