// Runs a game in the page. It offers what a room on the server does, so one view shows both, but it
// lives in this browser's storage, and asks the backend only for rulings and for engines' moves.
import { analyse } from './backend.js';
import { aborted, range } from './dom.js';
import { isPassing, keepGoing } from './refusal.js';
import { addressOf, recallGame, saveGame } from './saved.js';
import { watch } from './storage.js';
import { trace } from './tree.js';

const MOST_MOVES = 5000;
const FULL_STRENGTH = 10;
const UNDECIDED = { result: 'none', reason: 'rules', detail: '' };

/**
 * Saves a new game, and returns its address.
 * @param {Line} line
 * @param {Player[]} players
 * @param {number} movetime
 */
export function newLocalGame({ game, rules, start, moves }, players, movetime) {
    const id = crypto.getRandomValues(new Uint32Array(2)).join('');
    /** @type {SavedGame} */
    const saved = {
        ...{ id, game, rules, start, moves, players, movetime, ...UNDECIDED },
        ...{ version: 1, round: 1, opening: moves.length, scores: moves.map(() => null) },
        ...{ position: null, you: 'owner', running: true, joined: false, isRuled: false },
    };
    saveGame(saved);
    return addressOf(saved);
}

/** @param {Line} line @returns {Line} and no more */
function bareLine({ game, rules, start, moves }) {
    return { game, rules, start, moves };
}

/** @implements {Host} */
export class LocalHost {
    /** @param {Visit} visit @param {SavedGame} state */
    constructor(visit, state) {
        this.visit = visit;
        this.id = state.id;
        this.state = state;
        this.turn = new AbortController(); // ends when the state changes
        visit.signal.addEventListener('abort', () => this.turn.abort());
        watch(`game ${this.id}`, () => this.adoptOtherTab(), visit.signal);
    }

    /** Returns whether another tab had gone on with the game. */
    adoptOtherTab() {
        const stored = recallGame(this.id);
        if (!stored || stored.version === this.state.version) {
            return false;
        }
        this.state = stored;
        this.turn.abort();
        return true;
    }

    /** @param {Partial<SavedGame>} changes */
    change(changes) {
        if (!this.adoptOtherTab()) {
            this.state = { ...this.state, ...changes, version: this.state.version + 1 };
            saveGame(this.state);
            this.turn.abort();
        }
    }

    /** @param {string} move @param {Score | null} score */
    play(move, score = null) {
        const { moves, scores } = this.state;
        this.change({ moves: [...moves, move], scores: [...scores, score], isRuled: false });
    }

    /**
     * Goes back to the position that the person saw: the engine may be a move ahead of the board.
     * @param {number} plies
     * @param {Partial<SavedGame>} changes
     */
    cutTo(plies, changes) {
        const { moves, scores } = this.state;
        const kept = { moves: moves.slice(0, plies), scores: scores.slice(0, plies) };
        this.change({ ...kept, ...UNDECIDED, isRuled: false, ...changes });
    }

    /** @type {Host['act']} */
    async act(action, more = {}) {
        const { moves, players, movetime, running } = this.state;
        const { plies = moves.length } = more;
        if (action === 'move' && !(running && more.ply === moves.length)) {
            throw new Error('the game has moved on');
        } else if (action === 'move') {
            this.play(more.move);
        } else if (action === 'resign') {
            this.cutTo(plies, { running: false, result: `p${2 - more.side}win`, reason: 'resign' });
        } else if (action === 'again') {
            const seated = range(2).map(side => players[more.swap ? 1 - side : side]);
            location.hash = newLocalGame(more, seated, movetime);
        } else {
            this.cutTo(plies, { running: action === 'back' });
        }
    }

    /** @param {AbortSignal} signal */
    async askReferee(signal) {
        const { state } = this;
        const [position] = await trace(bareLine(state), state.moves.length, signal);
        const ending =
            position.result !== 'none'
                ? { running: false, ...UNDECIDED, result: position.result }
                : state.moves.length >= MOST_MOVES
                  ? { running: false, result: 'draw', reason: 'maxmoves' }
                  : {};
        if (!signal.aborted) {
            this.change({ position, isRuled: true, ...ending });
        }
    }

    /** @param {Player} engine @param {AbortSignal} signal */
    async askEngine({ level }, signal) {
        const request = {
            ...bareLine(this.state),
            level: level || FULL_STRENGTH,
            seed: Math.floor(Math.random() * 2 ** 31),
            movetime: Math.min(this.state.movetime, 1000 * this.visit.site.seconds),
        };
        try {
            const { best, lines } = await analyse(request, signal);
            this.play(String(best), lines.length ? lines[0].score : null);
        } catch (error) {
            if (signal.aborted || isPassing(error)) {
                throw error;
            }
            this.change({ running: false, detail: /** @type {Error} */ (error).message });
        }
    }

    /**
     * Does what the state calls for. It ends when the state has changed.
     * @param {(state: RoomState) => Promise<void>} show
     * @param {AbortSignal} signal
     */
    async step(show, signal) {
        const { position, isRuled, players, running } = this.state;
        if (!position || !isRuled) {
            return this.askReferee(signal);
        }
        await show(this.state);
        const mover = players[position.side];
        const thinks = running && mover.role === 'engine' && !signal.aborted;
        return thinks ? this.askEngine(mover, signal) : aborted(signal);
    }

    /** @type {Host['follow']} */
    follow(show) {
        return keepGoing(this.visit.signal, () => {
            this.turn = new AbortController();
            return this.step(show, this.turn.signal);
        });
    }
}
