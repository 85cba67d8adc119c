// The page's line to a game on the server: its seat, its requests, and the wait for each change.
import { parseShown } from './backend.js';
import { notify, recall, remember, sleep } from './dom.js';
import { send } from './server.js';

const RETRY_MS = 2000;
const HIDDEN_MS = 30000;

export class Connection {
    /** @param {Visit} visit */
    constructor({ query, signal }) {
        this.signal = signal;
        this.id = (query.get('id') || '').replace(/\W/g, '');
        this.token = recall(`seat ${this.id}`) || '';
        this.version = 0;
    }

    /**
     * Takes the seat that a link offers, unless this browser made the game.
     * @param {string} token
     */
    async takeSeat(token) {
        const { you = '' } =
            this.token && token !== this.token ? await this.get(0, this.signal) : {};
        if (you === 'owner') {
            notify('This is your own invitation. Send it to your friend.');
        } else {
            this.token = token;
        }
        // The address without the token is safe to share: it only lets others watch.
        if (remember(`seat ${this.id}`, this.token, true)) {
            history.replaceState(null, '', `#game?id=${this.id}`);
        }
    }

    /** @param {string} action @param {object} more */
    act(action, more = {}) {
        return send(`games/${this.id}`, { token: this.token, body: { action, ...more } });
    }

    /** @param {number} after @param {AbortSignal} signal @returns {Promise<RoomState>} */
    async get(after, signal) {
        const response = await send(`games/${this.id}?after=${after}`, { token: this.token, signal });
        return parseShown(await response.text());
    }

    /** A browser allows few connections to one server, so only a visible page holds one open. */
    async nextState() {
        const asking = new AbortController();
        const stop = () => asking.abort();
        this.signal.addEventListener('abort', stop, { signal: asking.signal });
        document.addEventListener('visibilitychange', stop, { signal: asking.signal });
        try {
            if (this.version && document.hidden) {
                await Promise.race([
                    sleep(HIDDEN_MS),
                    new Promise(resolve => asking.signal.addEventListener('abort', resolve)),
                ]);
            }
            return await this.get(document.hidden ? 0 : this.version, asking.signal);
        } finally {
            stop();
        }
    }

    /**
     * Passes on each new state, until the person leaves or the game is gone.
     * @param {(state: RoomState) => Promise<void>} show
     */
    async follow(show) {
        for (let lost = false; !this.signal.aborted;) {
            try {
                const state = await this.nextState();
                if (lost) {
                    lost = false;
                    notify('');
                }
                if (state.version !== this.version) {
                    await show(state);
                    this.version = state.version;
                }
            } catch (error) {
                const { name, status, message } = /** @type {import('./refusal.js').Refusal} */ (
                    error
                );
                if (status === 400 || status === 404) {
                    throw error;
                }
                if (name !== 'AbortError') {
                    lost = true;
                    notify(`${message}. Trying again…`);
                    await sleep(RETRY_MS);
                }
            }
        }
    }
}
