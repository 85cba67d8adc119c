// #game: a game that the server holds, between people and engines.
import { ask, Refusal } from './api.js';
import { button, card, fill, html, note, notify, recall, remember, sleep } from './dom.js';
import { complete, newLine, playedOn, sharedPlies, toQuery } from './line.js';
import { Stage } from './stage.js';

const RETRY_MS = 2000;
const HIDDEN_MS = 30000;
const LOCAL_ONLY =
    'It works on this computer only. For another, run plywood web --host 0.0.0.0, ' +
    'and open this page by the computer’s address.';

/** @param {RoomState} state @param {Line | null} known @param {AbortSignal} signal */
function lineOf(state, known, signal) {
    const { game, rules, start, moves, scores, result, reason, detail, position } = state;
    const names = state.players.map(({ role, name, level }) =>
        role === 'engine' && level ? `${name} level ${level}` : name,
    );
    const line = newLine({ game, rules, start, moves, scores, result, reason, detail, names });
    if (known) {
        line.positions = known.positions
            .slice(0, sharedPlies(known, line) + 1)
            .filter(each => !each.guessed);
    }
    if (position && line.positions.length >= moves.length) {
        line.positions[moves.length] = position;
    }
    return complete(line, signal);
}

/** @param {string} label @param {string} address */
function linkField(label, address) {
    const field = html('input', { readonly: true, value: address, 'aria-label': label });
    field.addEventListener('focus', () => field.select());
    return html(
        'div',
        { class: 'row link' },
        field,
        button('Copy', async () => {
            field.select();
            await (navigator.clipboard
                ? navigator.clipboard.writeText(address)
                : document.execCommand('copy'));
            notify('The link is copied.');
        }),
    );
}

class Room {
    /** @param {Visit} visit @param {string} id */
    constructor(visit, id) {
        this.visit = visit;
        this.id = id;
        this.token = visit.query.get('seat') || recall(`seat ${id}`) || '';
        /** @type {RoomState} */
        this.state;
        /** @type {Stage} */
        this.stage;
        this.panelsFor = '';
    }

    /** @param {string} action @param {object} more */
    act(action, more = {}) {
        return ask(`games/${this.id}`, { token: this.token, body: { action, ...more } });
    }

    /** @param {number} side */
    isMine(side) {
        return this.state.players[side].role === this.state.you;
    }

    /** @param {number} ply */
    mayMove(ply) {
        const { moves, positions } = this.stage.line;
        return this.state.running && ply === moves.length && this.isMine(positions[ply].side);
    }

    /** @param {number} ply @param {string} move */
    async move(ply, move) {
        const before = this.stage.line;
        const guess = playedOn(before, ply, move);
        this.stage.update(guess);
        try {
            await this.act('move', { ply, move });
        } catch (error) {
            if (this.stage.line === guess) {
                this.stage.update(before);
            }
            throw error;
        }
    }

    /** The board stops too, though it may be some moves behind the engines. */
    pause() {
        this.stage.seek(this.stage.shown);
        return this.act('pause');
    }

    /** @param {{plies?: number}} from */
    goOn(from = {}) {
        this.stage.playTo(this.stage.line.moves.length);
        return this.act('back', from);
    }

    /** The ply of this person's last move, or -1. */
    lastOwnPly() {
        const { moves, positions } = this.stage.line;
        return moves.map((move, ply) => this.isMine(positions[ply].side)).lastIndexOf(true);
    }

    onSettled() {
        const { stage, state } = this;
        const seated = this.isMine(0) || this.isMine(1);
        const rivals = state.players.some(({ role }) => role === 'friend');
        const mayAdvise = !(rivals && state.running);
        const runsEngines = !seated && state.you === 'owner';
        const mayGoOn = !state.running && state.result === 'none' && state.you !== 'watcher';
        const mayTakeBack = seated && this.lastOwnPly() >= 0;
        const myTurn = this.mayMove(stage.shown);
        stage.analyst.element.hidden = !mayAdvise;
        const key = String([
            state.running,
            state.result,
            state.joined,
            state.asker,
            mayTakeBack,
            myTurn,
        ]);
        if (key === this.panelsFor) {
            return;
        }
        this.panelsFor = key;
        fill(
            stage.actions,
            seated &&
                state.running &&
                mayAdvise &&
                button('Hint', () => stage.analyst.hint(), { disabled: !myTurn }),
            seated &&
                button('Take back', () => this.act('back', { plies: this.lastOwnPly() }), {
                    disabled: !mayTakeBack,
                }),
            seated && state.running && button('Resign', () => this.act('resign')),
            runsEngines && state.running && button('Pause', () => this.pause()),
            mayGoOn && button('Go on', () => this.goOn(), { class: 'primary' }),
            state.result !== 'none' &&
                state.you !== 'watcher' &&
                button('Play again', () => this.goOn({ plies: 0 }), { class: 'primary' }),
            !state.running &&
                button('Explore', () => {
                    location.hash = `board?${toQuery(stage.line)}`;
                }),
        );
        fill(stage.urgent, this.invitation(rivals), this.request());
    }

    /** @param {boolean} rivals */
    invitation(rivals) {
        const { invitation, joined } = this.state;
        const local = /^(localhost|127\.|\[::1\])/.test(location.hostname);
        if (!rivals || !invitation || joined) {
            return null;
        }
        const address = `${location.href.split('#')[0]}#game?id=${this.id}&seat=${invitation}`;
        return card(
            html('p', {}, 'Send your friend this link. Whoever has it takes the other seat.'),
            linkField('Invitation', address),
            local && note(LOCAL_ONLY),
        );
    }

    request() {
        const { asker, you, wanted } = this.state;
        const wish = wanted ? `go back to move ${wanted + 1}` : 'start again';
        if (!asker || you === 'watcher') {
            return null;
        }
        return html(
            'section',
            { class: 'card', role: 'alert' },
            html(
                'p',
                {},
                asker === you ? `You have asked to ${wish}.` : `Your opponent asks to ${wish}.`,
            ),
            html(
                'div',
                { class: 'row' },
                asker !== you && button('Accept', () => this.act('accept'), { class: 'primary' }),
                button(asker === you ? 'Withdraw' : 'Decline', () => this.act('decline')),
            ),
        );
    }

    /** @param {RoomState} state */
    async show(state) {
        if (!state.position) {
            throw new Refusal(state.detail, 400);
        }
        const line = await lineOf(state, this.stage ? this.stage.line : null, this.visit.signal);
        this.state = state;
        remember(`moves ${this.id}`, toQuery(line));
        if (this.stage) {
            this.stage.update(line, this.isMine(0) || this.isMine(1));
            return;
        }
        const stage = (this.stage = new Stage(this.visit, line, this));
        stage.flipped = this.isMine(1) && !this.isMine(0);
        stage.secretive = this.isMine(0) || this.isMine(1);
        stage.watching = !stage.secretive;
        // A game that was just made is shown from its start, however quick the engines were.
        const from = recall(`fresh ${this.id}`);
        remember(`fresh ${this.id}`, null);
        stage.seek(from === null ? Infinity : from);
        stage.playTo(line.moves.length);
        if (state.you === 'friend' && !state.joined) {
            await this.act('join', { name: recall('name') || '' });
        }
    }

    /** A browser allows few connections to one server, so only a visible page holds one open. */
    async nextState() {
        const { signal } = this.visit;
        const asking = new AbortController();
        const stop = () => asking.abort();
        signal.addEventListener('abort', stop, { signal: asking.signal });
        document.addEventListener('visibilitychange', stop, { signal: asking.signal });
        try {
            if (this.state && document.hidden) {
                await Promise.race([
                    sleep(HIDDEN_MS),
                    new Promise(resolve => asking.signal.addEventListener('abort', resolve)),
                ]);
            }
            const after = this.state && !document.hidden ? this.state.version : 0;
            return await ask(`games/${this.id}?after=${after}`, {
                token: this.token,
                signal: asking.signal,
            });
        } finally {
            stop();
        }
    }

    async follow() {
        for (let lost = false; !this.visit.signal.aborted;) {
            try {
                const state = await this.nextState();
                if (lost) {
                    lost = false;
                    notify('');
                }
                if (!this.state || state.version !== this.state.version) {
                    await this.show(state);
                }
            } catch (error) {
                const { name, status, message } = /** @type {Refusal} */ (error);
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

/** @param {Visit} visit */
export async function showRoom(visit) {
    const id = (visit.query.get('id') || '').replace(/\W/g, '');
    const room = new Room(visit, id);
    // The address without the token is safe to share: it only lets others watch.
    if (visit.query.has('seat') && remember(`seat ${id}`, room.token, !recall(`seat ${id}`))) {
        history.replaceState(null, '', `#game?id=${id}`);
    }
    try {
        await room.follow();
    } catch (error) {
        const moves = recall(`moves ${id}`);
        if (!moves) {
            throw error;
        }
        location.replace(`#board?${moves}`);
        await sleep(100);
        notify('The server no longer has that game. Choose “Play from here” to go on with it.');
    }
}
