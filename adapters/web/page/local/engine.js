// The host of engines/wasm.c.
import { Module } from './module.js';

/**
 * Starts an engine, and gives a function that returns when it has obeyed some commands.
 * @param {WebAssembly.Module} code
 * @param {(line: string) => void} onLine
 * @param {() => void} onPoll is called all through a search. To end the engine, it throws
 * @returns {Promise<(commands: string) => void>}
 */
export async function startEngine(code, onLine, onPoll = () => {}) {
    const engine = new Module(code);
    await engine.start({
        /** @type {(context: number, line: number) => void} */
        write_line: (_, line) => onLine(engine.text(line)),
        poll: onPoll,
    });
    return commands => engine.call('send', commands);
}
