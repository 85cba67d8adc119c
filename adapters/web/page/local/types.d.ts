/** What `make site` writes in site.json. */
interface LocalSite extends Site {
    /** The names of the .wasm files. */
    modules: string[];
}

/** The part of it that we use, since Debian's TypeScript does not know it. */
declare class DecompressionStream extends TransformStream {
    constructor(format: string);
}
