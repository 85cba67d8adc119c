/** What `make site` writes in site.json. */
interface LocalSite extends Site {
    /** The names of the .wasm files. */
    modules: string[];
}
