// Runs a WebAssembly module that was compiled from C: its system calls, and its texts.

const NO_SUCH_CALL = 52; // WASI's ENOSYS

export class Module {
    /** @param {WebAssembly.Module} code */
    constructor(code) {
        this.code = code;
        /** @type {any} */
        this.exports = null;
    }

    /** @param {Record<string, Function>} host the functions that the C declares with FROM_HOST */
    async start(host) {
        const calls = { ...this.systemCalls(), ...host };
        /** @type {Record<string, Record<string, Function>>} */
        const imports = {};
        for (const { module, name } of WebAssembly.Module.imports(this.code)) {
            const refuse = () => (module === 'env' ? -NO_SUCH_CALL : NO_SUCH_CALL);
            imports[module] = { ...imports[module], [name]: calls[name] || refuse };
        }
        this.exports = (await WebAssembly.instantiate(this.code, imports)).exports;
        this.exports._initialize();
    }

    /** @returns {Record<string, Function>} */
    systemCalls() {
        const numbers = () => new DataView(this.exports.memory.buffer);
        return {
            /** @type {(clock: number, precision: bigint, at: number) => void} */
            clock_time_get: (_clock, _precision, at) =>
                numbers().setBigUint64(at, BigInt(Math.round(performance.now() * 1e6)), true),
            /** @type {(at: number, size: number) => void} */
            random_get: (at, size) => void crypto.getRandomValues(this.bytes(at, size)),
            /** @type {(charset: number, at: number, sizeAt: number) => number} */
            decode: (charset, at, sizeAt) => {
                const bytes = this.bytes(at, numbers().getUint32(sizeAt, true));
                const utf8 = toUtf8(bytes, this.text(charset));
                numbers().setUint32(sizeAt, utf8 ? utf8.length : 0, true);
                return utf8 ? this.copy(utf8) : 0;
            },
            proc_exit() {
                throw new Error('there is not enough memory');
            },
        };
    }

    /**
     * A view, which lasts until the memory grows.
     * @param {number} at
     * @param {number} [size]
     */
    bytes(at, size) {
        return new Uint8Array(this.exports.memory.buffer, at, size);
    }

    /** @param {number} at */
    text(at) {
        return new TextDecoder().decode(this.bytes(at, this.bytes(at).indexOf(0)));
    }

    /**
     * Calls a function that the C marks FOR_HOST. Texts and bytes are lent to it.
     * @param {string} name
     * @param {(number | string | Uint8Array)[]} values
     */
    call(name, ...values) {
        const numbers = values.map(value => (typeof value === 'number' ? value : this.copy(value)));
        this.exports[name](...numbers);
        numbers.filter((at, i) => at !== values[i]).forEach(at => this.exports.free(at));
    }

    /**
     * Puts it in the module's memory, with a 0 at its end.
     * @param {string | Uint8Array} value
     */
    copy(value) {
        const bytes = typeof value === 'string' ? new TextEncoder().encode(value) : value;
        const at = this.exports.malloc(bytes.length + 1);
        if (!at) {
            throw new Error('there is not enough memory');
        }
        const room = this.bytes(at, bytes.length + 1);
        room.set(bytes);
        room[bytes.length] = 0;
        return at;
    }
}

/**
 * As charset_to_utf8.
 * @param {Uint8Array} bytes
 * @param {string} charset
 */
function toUtf8(bytes, charset) {
    try {
        const decoder = new TextDecoder(charset, { fatal: true, ignoreBOM: true });
        return new TextEncoder().encode(decoder.decode(bytes));
    } catch {
        return null;
    }
}
