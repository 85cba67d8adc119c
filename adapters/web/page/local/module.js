// Runs a WebAssembly module that was compiled from C: the system calls that it needs, and its texts.

const NO_SUCH_CALL = 52; // WASI's ENOSYS

export class Module {
    /**
     * @param {WebAssembly.Module} code
     * @param {Record<string, Function>} host the functions that the C declares with FROM_HOST
     */
    static async start(code, host) {
        const module = new Module();
        /** @type {Record<string, Record<string, Function>>} */
        const imports = { host };
        const calls = module.systemCalls();
        for (const { module: group, name } of WebAssembly.Module.imports(code)) {
            const refuse = () => (group === 'env' ? -NO_SUCH_CALL : NO_SUCH_CALL);
            imports[group] ??= {};
            imports[group][name] ??= calls[name] ?? refuse;
        }
        module.exports = (await WebAssembly.instantiate(code, imports)).exports;
        module.exports._initialize();
        return module;
    }

    /** @type {any} */
    exports = null;

    /** @returns {Record<string, Function>} */
    systemCalls() {
        const view = () => new DataView(this.exports.memory.buffer);
        return {
            clock_time_get(/** @type {number} */ _clock, /** @type {bigint} */ _precision, at = 0) {
                view().setBigUint64(at, BigInt(Math.round(performance.now() * 1e6)), true);
                return 0;
            },
            proc_exit() {
                throw new Error('it has run out of memory');
            },
        };
    }

    /** @param {number} at */
    readText(at) {
        const memory = new Uint8Array(this.exports.memory.buffer);
        return new TextDecoder().decode(memory.subarray(at, memory.indexOf(0, at)));
    }

    /**
     * Calls an exported function. Texts and bytes are lent to it, each with a 0 at its end.
     * @param {string} name
     * @param {(number | string | Uint8Array)[]} values
     */
    call(name, ...values) {
        const numbers = values.map(value => (typeof value === 'number' ? value : this.copy(value)));
        const result = this.exports[name](...numbers);
        numbers.filter((at, i) => at !== values[i]).forEach(at => this.exports.free(at));
        return result;
    }

    /** @param {string | Uint8Array} value */
    copy(value) {
        const bytes = typeof value === 'string' ? new TextEncoder().encode(value) : value;
        const at = this.exports.malloc(bytes.length + 1);
        if (!at) {
            throw new Error('there is not enough memory');
        }
        const room = new Uint8Array(this.exports.memory.buffer, at, bytes.length + 1);
        room.set(bytes);
        room[bytes.length] = 0;
        return at;
    }
}
