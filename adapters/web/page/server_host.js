// A game in a room on the server, with a friend or with another engine. Its players keep a copy, so
// the owner's page can bring the room back to a server that has lost it.
import { parseShown } from './backend.js';
import { aborted, notify, sleep } from './dom.js';
import { winnerOf } from './outcome.js';
import { keepGoing, Refusal } from './refusal.js';
import { recallGame, saveGame } from './saved.js';
import { send } from './server.js';
import { remember } from './storage.js';

const HIDDEN_MS = 30000;
const AWAITING_OWNER = 'the server has lost this game until your opponent opens it again';

/**
 * The players as the server wants them. It knows an engine by its number, which may have changed.
 * @param {Site} site
 * @param {string} game
 * @param {Player[]} players
 */
function seats({ engines }, game, players) {
    return players.map(({ role, name, level, engine: chosen }) => {
        const named = engines.findIndex(each => each.game === game && each.name === name);
        const engine = chosen === undefined ? named : chosen;
        if (role === 'engine' && engine < 0) {
            throw new Refusal(`the server no longer offers the engine '${name}'`, 400);
        }
        return role === 'engine' ? { role, engine, level: level || undefined } : { role, name };
    });
}

/**
 * Opens a room, and returns its owner's address.
 * @param {Site} site
 * @param {Line} line
 * @param {Player[]} players
 * @param {number} movetime
 */
export async function newServerGame(site, line, players, movetime) {
    const body = { ...line, players: seats(site, line.game, players), movetime };
    const { id, token } = await (await send('games', { body })).json();
    remember(`game ${id}`, { id, movetime });
    remember(`view ${id}`, { isNew: true });
    return `#game?id=${id}&seat=${token}`;
}

/** @implements {Host} */
export class ServerHost {
    /** @param {Visit} visit */
    constructor({ query, signal, site }) {
        this.signal = signal;
        this.site = site;
        this.id = (query.get('id') || '').replace(/\W/g, '');
        /** @type {SavedGame} it has no position until the first state has come */
        this.saved = { .../** @type {SavedGame} */ (recallGame(this.id)), id: this.id };
        this.version = 0;
    }

    /**
     * Takes the seat that a link offers, unless this browser made the game.
     * @param {string} token
     */
    takeSeat(token) {
        if (this.saved.you === 'owner' && token !== this.saved.token) {
            notify('This is your own invitation. Send it to your friend.');
        } else {
            this.saved.token = token;
        }
        // The address without the token is safe to share: it only lets others watch.
        if (saveGame(this.saved)) {
            history.replaceState(null, '', `#game?id=${this.id}`);
        }
    }

    /** @param {object} body */
    post(body, token = this.saved.token) {
        return send(`games/${this.id}`, { token, body });
    }

    /** @type {Host['act']} */
    async act(action, more = {}) {
        await this.post({ action, ...more }).catch(async error => {
            if (error.status !== 404 || this.saved.you !== 'owner') {
                throw error.status === 404 ? new Error(AWAITING_OWNER) : error;
            }
            await this.restore();
            await this.post({ action, ...more });
        });
    }

    async restore() {
        const { game, rules, start, moves, players, result, reason } = this.saved;
        const { id, token, invitation, opening, round, joined, scores } = this.saved;
        const body = {
            ...{ game, rules, start, moves, players: seats(this.site, game, players) },
            movetime: Math.min(this.saved.movetime, 1000 * this.site.seconds) || undefined,
            restore: { id, token, invitation, opening, round, joined, scores },
        };
        await send('games', { body }).catch(error => {
            if (error.status !== 409) {
                throw error; // else another tab was quicker
            }
        });
        const { role = 'engine' } = players[1 - winnerOf(result)] || {};
        if (reason === 'resign' && role !== 'engine') {
            await this.post({ action: 'resign' }, role === 'owner' ? token : invitation);
        }
    }

    /**
     * A browser allows few connections to one server, so only a visible page holds one open.
     * @returns {Promise<RoomState>}
     */
    async nextState() {
        const asking = new AbortController();
        const { signal } = asking;
        const stop = () => asking.abort();
        this.signal.addEventListener('abort', stop, { signal });
        document.addEventListener('visibilitychange', stop, { signal });
        try {
            if (this.version && document.hidden) {
                await Promise.race([sleep(HIDDEN_MS), aborted(signal)]);
            }
            const query = { after: String(document.hidden ? 0 : this.version) };
            const { token } = this.saved;
            return parseShown(
                await (await send(`games/${this.id}`, { query, token, signal })).text(),
            );
        } finally {
            stop();
        }
    }

    /** @param {(state: RoomState) => Promise<void>} show */
    async showNext(show) {
        const state = await this.nextState();
        if (state.you !== 'watcher' && state.position) {
            const { id, token, movetime } = this.saved;
            this.saved = { ...state, id, token, movetime };
            saveGame(this.saved);
        }
        if (state.version !== this.version) {
            await show(state);
            this.version = state.version;
        }
    }

    /**
     * Shows the copy. Only a game that is still being played needs its room back at once.
     * @param {(state: RoomState) => Promise<void>} show
     */
    async showLost(show) {
        const { running, you } = this.saved;
        if (running && you === 'owner') {
            return this.restore();
        }
        await show(this.saved);
        throw new Refusal(running ? AWAITING_OWNER : '', 503);
    }

    /** @type {Host['follow']} */
    follow(show) {
        return keepGoing(this.signal, () =>
            this.showNext(show).catch(error => {
                if (error.name !== 'AbortError') {
                    this.version = 0; // a new server counts anew
                }
                if (error.status !== 404 || !this.saved.position) {
                    throw error;
                }
                return this.showLost(show);
            }),
        );
    }
}
