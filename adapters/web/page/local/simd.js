// Which vector instructions this browser has.

// The least modules that have an instruction of SIMD, and of relaxed SIMD.
export const [HAS_SIMD, HAS_RELAXED_SIMD] = [
    'AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==',
    'AGFzbQEAAAABBQFgAAF7AwIBAAoPAQ0AQQH9D0EC/Q/9gAIL',
].map(base64 => WebAssembly.validate(Uint8Array.from(atob(base64), each => each.charCodeAt(0))));
