// Runs one engine after another for process.js.
//
// A worker that is searching gets no messages, and a static host does not allow shared memory. So
// each engine has a lifeline: a blob's URL, which it can read until its owner revokes it.
import { startEngine } from './engine.js';

const LIFELINE_MS = 60;

/** @param {string} url */
function isReadable(url) {
    try {
        const request = new XMLHttpRequest();
        request.open('GET', url, false);
        request.send();
        return true;
    } catch {
        return false;
    }
}

// A host's security policy may forbid such URLs. Then the owner ends the whole worker instead.
const hasLifelines = isReadable(URL.createObjectURL(new Blob()));

/** @type {string[]} */
const lines = [];

function flush() {
    if (lines.length) {
        postMessage({ lines: lines.splice(0) });
    }
}

/** @param {WebAssembly.Module} code @param {string} lifeline */
function start(code, lifeline) {
    let checkedAt = performance.now();
    const onPoll = () => {
        flush();
        if (hasLifelines && performance.now() > checkedAt + LIFELINE_MS) {
            if (!isReadable(lifeline)) {
                throw new Error('it was stopped');
            }
            checkedAt = performance.now();
        }
    };
    return startEngine(code, line => lines.push(line), onPoll);
}

/** @type {((commands: string) => void) | null} */
let send = null;

/** @param {{code?: WebAssembly.Module, lifeline: string, commands?: string}} message */
async function obey({ code, lifeline, commands }) {
    try {
        if (code) {
            send = await start(code, lifeline);
        } else if (commands === undefined) {
            send = null;
            postMessage({ isFree: true });
        } else if (send) {
            send(commands);
            flush();
        }
    } catch (error) {
        send = null;
        flush();
        postMessage({ failure: /** @type {Error} */ (error).message });
    }
}

let inHand = Promise.resolve();
onmessage = ({ data }) => {
    inHand = inHand.then(() => obey(data));
};
