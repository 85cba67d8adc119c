// A file of games: one that the server was given, by its number, or one that this browser keeps.
import { askText, parseShown } from './backend.js';
import { importGames } from './files.js';
import { send } from './server.js';
import { keepLarge, recallLarge } from './storage.js';

export class RecordFile {
    /** @param {string} key @param {AbortSignal} signal */
    constructor(key, signal) {
        this.key = key;
        this.signal = signal;
        this.isOnServer = /^\d{1,9}$/.test(key);
        this.id = this.isOnServer ? key : ''; // the backend's name for it
        this.name = '';
        this.count = 0;
    }

    /** @returns {Promise<KeptFile & {id?: string}>} */
    async whole() {
        if (this.isOnServer) {
            const response = await send('records', { query: { file: this.key, part: 'bytes' } });
            return { name: this.name, bytes: new Uint8Array(await response.arrayBuffer()) };
        }
        const file = await recallLarge(`file ${this.key}`);
        if (!file) {
            throw new Error('this browser does not have that file: open it under Records');
        }
        return file;
    }

    /**
     * The backend may have forgotten an opened file, and then reads it again.
     * @param {Record<string, string>} query
     */
    async ask(query) {
        const call = () =>
            askText('records', { query: { file: this.id, ...query }, signal: this.signal });
        this.id = this.id || String((await this.whole()).id);
        return call().catch(async error => {
            if (error.status !== 404 || this.isOnServer) {
                throw error;
            }
            const file = await this.whole();
            this.id = String((await importGames(file)).file);
            await keepLarge(`file ${this.key}`, { ...file, id: this.id });
            return call();
        });
    }

    /** @param {Record<string, string>} filter @returns {Promise<Listing>} */
    async listing(filter) {
        const listing = parseShown(await this.ask(filter));
        this.name = listing.name;
        this.count = listing.count;
        return listing;
    }

    /** @param {number} number @returns {Promise<Arrival>} */
    async game(number) {
        const record = await this.ask({ game: `${number}` });
        const { notes } = JSON.parse(await this.ask({ game: `${number}`, part: 'notes' }));
        return { record, notes, file: notes && this.count === 1 ? await this.whole() : undefined };
    }
}
