// Names for games and files, by their content.

/**
 * FNV-1a of 64 bits, in hexadecimal. It works on two halves, since BigInt is slow on a large file.
 * @param {string | Uint8Array} data
 */
export function hash(data) {
    let high = 0xcbf29ce4;
    let low = 0x84222325;
    for (let i = 0; i < data.length; i++) {
        low = (low ^ (typeof data === 'string' ? data.charCodeAt(i) : data[i])) >>> 0;
        const product = low * 0x1b3; // the prime is 2^40 + 0x1b3
        high = (Math.imul(high, 0x1b3) + (low << 8) + Math.floor(product / 2 ** 32)) >>> 0;
        low = product >>> 0;
    }
    return ((BigInt(high) << 32n) + BigInt(low)).toString(16);
}
