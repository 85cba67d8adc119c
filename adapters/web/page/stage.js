// What every view of a game has: the board, the players, the moves, the graph and the analysis.
import { Analyst } from './analyst.js';
import { ask } from './api.js';
import { Board } from './board.js';
import { attempt, button, card, fill, html, notify, recall, remember, row, sleep } from './dom.js';
import { newGraph } from './graph.js';
import { GAMES } from './games.js';
import { resultOf, sharedPlies, soloOf, toRecord, upTo } from './line.js';
import { MOVE_MS } from './shapes.js';

const SOWING_MS = 130;
const LONGEST_MOVE_MS = 1800;
const WATCHING_PAUSE_MS = 400;
const NARROW = matchMedia('(max-width: 600px) and (orientation: portrait)');
const CALM = matchMedia('(prefers-reduced-motion: reduce)');

/** @type {Record<string, string>} */
const REASONS = {
    time: ' on time',
    illegal: ' by an illegal move',
    crash: ' by a crash',
    resign: ' by resignation',
    maxmoves: ' at the move limit',
    credited: ' without play',
};

/** @param {Line} line */
function outcome(line) {
    const result = resultOf(line);
    const { count, side } = line.positions[line.moves.length];
    if (soloOf(line)) {
        return result === `p${side + 1}win`
            ? `Arrived, at a cost of ${count}`
            : 'There is no way on';
    }
    const verdict =
        result === 'draw' ? 'Drawn' : `${GAMES[line.game].sides[Number(result === 'p2win')]} wins`;
    return (
        verdict + (REASONS[line.reason] || (Number(count) ? ` by ${Math.abs(Number(count))}` : ''))
    );
}

/** @param {Line} line */
function download(line) {
    const file = new Blob([`${JSON.stringify(toRecord(line))}\n`], {
        type: 'application/x-ndjson',
    });
    const href = URL.createObjectURL(file);
    html('a', { href, download: `${line.game}.jsonl` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export class Stage {
    /**
     * @param {Visit} visit
     * @param {Line} line
     * @param {{mayMove(ply: number): boolean, move(ply: number, move: string): unknown,
     * onSettled?(): void}} director what the page makes of it
     */
    constructor(visit, line, director) {
        this.visit = visit;
        this.line = line;
        this.director = director;
        this.shown = line.moves.length; // the ply on the board
        this.goal = this.shown; // the ply that it is playing towards
        this.motion = 0; // counts interruptions of that
        this.moving = false;
        this.flipped = false;
        this.watching = false; // so there is a pause after each move
        this.secretive = false; // so the engine's opinion stays hidden unless asked for
        this.board = new Board(move => this.play(move));
        this.graph = newGraph(ply => this.seek(ply));
        this.analyst = new Analyst(this);
        this.analyst.toggle.checked = Boolean(recall(`analyse ${location.hash.split('?')[0]}`));
        this.players = [0, 1].map(() => html('div', { class: 'player' }));
        this.status = html('h1', { id: 'status' });
        this.spoken = html('p', { class: 'unseen', 'aria-live': 'polite' });
        this.detail = html('p', { class: 'summary' });
        this.actions = html('div', { class: 'row' });
        this.urgent = html('div', { class: 'extra' }); // for the page to fill, near the top
        this.extra = html('div', { class: 'extra' }); // and further down
        this.moves = html('ol', { class: 'moves', 'aria-label': 'Moves' });
        this.fen = html('code');
        this.help = html('p');
        this.autoplay = button('▶', () => this.replay(), { 'aria-label': 'Replay' });
        this.typed = html('input', {
            name: 'move',
            placeholder: 'Type a move',
            'aria-label': 'Type a move',
            autocomplete: 'off',
            autocapitalize: 'off',
            size: 10,
        });
        this.layOut();
        document.addEventListener('keydown', event => this.press(event), { signal: visit.signal });
        NARROW.addEventListener('change', () => this.settle(), { signal: visit.signal });
        visit.signal.addEventListener('abort', () => this.motion++);
    }

    layOut() {
        const onsubmit = (/** @type {Event} */ event) => {
            event.preventDefault();
            this.play(this.typed.value.toLowerCase().replace(/[\s,-]/g, ''));
        };
        const steps = html(
            'div',
            { class: 'row steps' },
            button('«', () => this.seek(0), { 'aria-label': 'First position' }),
            button('‹', () => this.seek(this.shown - 1), { 'aria-label': 'Previous move' }),
            this.autoplay,
            button('›', () => this.step(), { 'aria-label': 'Next move' }),
            button('»', () => this.seek(Infinity), { 'aria-label': 'Last position' }),
        );
        const turn = () => {
            this.flipped = !this.flipped;
            this.seek(this.shown);
        };
        const more = html(
            'details',
            { class: 'card' },
            html('summary', {}, 'How to play, position and download'),
            this.help,
            html('p', {}, this.fen),
            row(
                button('Download', () => download(this.line)),
                GAMES[this.line.game].turns && button('Turn the board', turn),
            ),
        );
        const players = html('div', { class: 'players' }, ...this.players);
        const table = html('div', { class: 'table' }, players, this.board.picture, this.board.pad);
        const side = html(
            'div',
            { class: 'side' },
            card(this.status, this.actions, this.detail, this.spoken),
            this.urgent,
            this.analyst.element,
            card(this.graph.element, this.moves, steps, html('form', { onsubmit }, this.typed)),
            this.extra,
            more,
        );
        fill(this.visit.root, html('div', { class: 'stage' }, table, side));
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        if (
            event.defaultPrevented ||
            event.altKey ||
            event.metaKey ||
            /** @type {Element} */ (event.target).closest('input, select, textarea')
        ) {
            return;
        }
        if (event.key === 'ArrowLeft') {
            this.seek(this.shown - 1);
        } else if (event.key === 'ArrowRight') {
            this.step();
        }
    }

    /** @param {string} move */
    play(move) {
        if (!this.board.playable) {
            notify('It is not your move.');
        } else if (!this.board.clicks.has(move)) {
            notify(
                `'${move}' is not legal here. A legal move is ${[...this.board.clicks.keys()][0]}.`,
            );
        } else {
            notify('');
            this.typed.value = '';
            attempt(() => this.director.move(this.shown, move));
        }
    }

    /**
     * Takes a newer form of the line.
     * @param {Line} line
     * @param {boolean} toEnd even if looking back
     */
    update(line, toEnd = false) {
        const shared = sharedPlies(this.line, line);
        const following = toEnd || this.goal === this.line.moves.length;
        this.line = line;
        if (this.shown + Number(this.moving) > shared && this.goal > shared) {
            this.halt(Math.min(this.shown, shared));
        }
        this.playTo(following ? line.moves.length : Math.min(this.goal, line.moves.length));
    }

    /** @param {number} ply */
    halt(ply) {
        this.motion++;
        this.moving = false;
        this.shown = this.goal = Math.max(0, Math.min(ply, this.line.moves.length));
    }

    /** @param {number} ply */
    seek(ply) {
        this.halt(ply);
        this.settle();
    }

    step() {
        this.halt(this.shown + Number(this.moving));
        this.playTo(Math.min(this.shown + 1, this.line.moves.length));
    }

    replay() {
        if (this.moving) {
            this.seek(this.shown);
            return;
        }
        this.halt(this.shown < this.line.moves.length ? this.shown : 0);
        this.playTo(this.line.moves.length, true);
    }

    /** @param {number} ply @param {boolean} slowly */
    async playTo(ply, slowly = this.watching) {
        this.goal = ply;
        if (this.moving) {
            return;
        }
        const motion = this.motion;
        while (this.shown < this.goal && !document.hidden) {
            this.moving = true;
            this.drawPanels(null);
            await this.animate(motion);
            if (motion !== this.motion) {
                return;
            }
            this.shown++;
            if (slowly && this.shown < this.goal) {
                this.drawBoard(this.shown);
                await sleep(WATCHING_PAUSE_MS);
                if (motion !== this.motion) {
                    return;
                }
            }
        }
        this.seek(this.goal);
    }

    /**
     * Shows the next move being made.
     * @param {number} motion
     */
    async animate(motion) {
        const { game, moves, positions } = this.line;
        const { fen, side } = positions[this.shown];
        const frames = CALM.matches ? [] : GAMES[game].frames(fen, side, moves[this.shown]);
        this.spoken.textContent = `${GAMES[game].sides[side]} plays ${moves[this.shown]}`;
        for (let i = 0; i < frames.length && motion === this.motion; i++) {
            this.drawBoard(this.shown + 1, {
                fen: frames[i],
                before: frames[i - 1] || fen,
                moving: true,
            });
            await sleep(
                frames.length > 1 ? Math.min(SOWING_MS, LONGEST_MOVE_MS / frames.length) : MOVE_MS,
            );
        }
    }

    /** @param {number} ply @param {Partial<View>} frame */
    drawBoard(ply, frame = {}) {
        const { game, moves, positions } = this.line;
        const { fen, drawing } = positions[ply];
        this.board.draw(GAMES[game], {
            fen,
            drawing,
            before: fen,
            start: positions[0].fen,
            flipped: this.flipped,
            upright: NARROW.matches,
            moving: false,
            last: ply > 0 ? { move: moves[ply - 1], side: positions[ply - 1].side } : null,
            ...frame,
        });
    }

    /**
     * Draws everything for the position at rest.
     * @param {boolean} afresh restarts the analysis
     */
    settle(afresh = false) {
        const {
            line,
            shown,
            visit: { signal },
        } = this;
        const position = line.positions[shown];
        remember(`analyse ${location.hash.split('?')[0]}`, this.analyst.toggle.checked);
        if (this.moving || signal.aborted) {
            return;
        }
        if (this.director.onSettled) {
            this.director.onSettled();
        }
        this.drawBoard(shown);
        this.drawPanels(position.guessed ? null : position, afresh);
        if (!position.legal && !position.guessed) {
            attempt(async () => {
                const body = { ...upTo(line, shown), from: shown };
                position.legal = (await ask('trace', { body, signal })).positions[0].legal;
                if (position === this.line.positions[this.shown]) {
                    this.settle();
                }
            });
        }
    }

    /** @param {Position | null} position @param {boolean} afresh */
    drawPanels(position, afresh = false) {
        const { line, shown } = this;
        const game = GAMES[line.game];
        const solo = soloOf(line);
        const { side, fen, count } = line.positions[shown];
        const atEnd = shown === line.moves.length;
        const over = atEnd && resultOf(line) !== 'none';
        const mine = !over && this.director.mayMove(shown);
        if (!this.board.scene) {
            this.drawBoard(shown);
        }
        this.analyst.follow(position, afresh);
        this.board.offer(position, mine);
        this.board.pad.hidden = this.watching;
        /** @type {HTMLElement} */ (this.typed.form).hidden = this.watching;
        const turn =
            mine && this.secretive && position
                ? `Your move, ${game.sides[side]}`
                : `${game.sides[side]} to move`;
        this.status.textContent = over ? outcome(line) : solo ? `Cost so far: ${count}` : turn;
        this.status.classList.toggle('over', over);
        document.title = `${this.status.textContent} · ${game.title}`;
        this.help.textContent = (solo || game).help;
        this.detail.textContent =
            atEnd && line.reason !== 'resign' && line.detail
                ? line.detail
                : line.moves.length < 2 && !over
                  ? this.help.textContent
                  : '';
        this.fen.textContent = position ? fen : '';
        this.autoplay.textContent = this.moving && this.goal > shown + 1 ? '❚❚' : '▶';
        this.players.forEach((element, each) => {
            element.hidden = Boolean(solo) && each !== side;
            element.classList.toggle('turn', each === side && !over);
            fill(
                element,
                html('i', { class: `chip ${game.inks[each]}` }),
                html('b', {}, game.sides[each]),
                html('bdi', {}, line.names[each]),
            );
        });
        this.drawMoves();
        this.drawGraph();
    }

    drawMoves() {
        const { game, moves, positions } = this.line;
        const listed = this.moves.children;
        // Only what has changed is rebuilt, so that the keyboard's focus stays where it is.
        const kept = moves.findIndex(
            (move, ply) =>
                ply >= this.reached() || !listed[ply] || listed[ply].textContent !== move,
        );
        while (listed.length > (kept < 0 ? moves.length : kept)) {
            listed[listed.length - 1].remove();
        }
        for (let ply = listed.length; ply < this.reached(); ply++) {
            this.moves.append(
                html(
                    'li',
                    {},
                    button(moves[ply], () => this.seek(ply + 1), {
                        class: GAMES[game].inks[positions[ply].side],
                        tabindex: -1,
                        title: `Move ${ply + 1}`,
                    }),
                ),
            );
        }
        this.moves
            .querySelectorAll('[aria-current]')
            .forEach(item => item.removeAttribute('aria-current'));
        const current = /** @type {HTMLElement | undefined} */ (listed[this.shown - 1]);
        if (current) {
            current.setAttribute('aria-current', 'step');
            requestAnimationFrame(() => {
                this.moves.scrollTop = current.offsetTop - 50;
            });
        }
    }

    /** How many moves to list. Those that the board has yet to catch up with would spoil it. */
    reached() {
        return this.moving && this.watching ? this.shown + 1 : this.line.moves.length;
    }

    drawGraph() {
        const { line } = this;
        const known = line.scores.some(score => score !== null);
        const allowed = !this.secretive || resultOf(line) !== 'none';
        this.graph.element.classList.toggle(
            'absent',
            Boolean(soloOf(line)) || !(this.analyst.wanted || (known && allowed)),
        );
        this.graph.draw(line, this.shown);
    }
}
