// The host of engines/wasm.c.
import { Module } from './module.js';

/**
 * Starts an engine, and gives a function that returns when it has obeyed a command.
 * @param {WebAssembly.Module} code
 * @param {(line: string) => void} onLine
 * @param {() => void} onPoll is called all through a search. To end the engine, it throws
 * @returns {Promise<(command: string) => void>}
 */
export async function startEngine(code, onLine, onPoll = () => {}) {
    /** @type {Module} */
    const engine = await Module.start(code, {
        write_line: (/** @type {number} */ _, line = 0) => onLine(engine.readText(line)),
        poll: onPoll,
    });
    return command => engine.call('send', command);
}
