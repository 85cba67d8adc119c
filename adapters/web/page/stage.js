// What every view of a game has: the board, the players, the moves, the graph and the analysis.
import { Analyst } from './analyst.js';
import { Board } from './board.js';
import { attempt, button, card, fill, fold, html, notify, row } from './dom.js';
import { downloadRecord, downloadSgf } from './download.js';
import { GAMES } from './games.js';
import { newGraph } from './graph.js';
import { Headline } from './headline.js';
import { MoveList } from './moves.js';
import { Playback } from './playback.js';
import { endOf, lineTo, mainLine, resultOf, soloOf, trace } from './tree.js';

const NARROW = matchMedia('(max-width: 600px) and (orientation: portrait)');

export class Stage {
    /** @param {Visit} visit @param {Director} director */
    constructor(visit, director) {
        this.visit = visit;
        this.director = director;
        /** @type {Tree} */
        this.tree;
        this.flipped = false;
        this.watching = false; // nobody moves here, and there is a pause after each move
        this.live = false; // a person is playing, so the engine's opinion is hidden unless asked
        this.you = -1; // the side of that person, if it is only one
        this.horizon = Infinity; // later moves would spoil a game that is being watched
        this.playback = new Playback(this);
        this.board = new Board(move => this.play(move));
        this.graph = newGraph(this);
        this.moves = new MoveList(this);
        this.analyst = new Analyst(this);
        this.players = [0, 1].map(() => html('div', { class: 'player' }));
        this.headline = new Headline(this);
        this.variant = html('small', { id: 'variant' });
        this.remark = html('p', { id: 'remark' });
        this.spoken = html('p', { class: 'unseen', 'aria-live': 'polite' });
        this.fen = html('code');
        this.moveText = html('code');
        this.autoplay = button('▶', () => this.playback.replay(), { 'aria-label': 'Replay' });
        this.turn = button('Turn the board', () => {
            this.flipped = !this.flipped;
            this.draw();
        });
        this.sgf = button('Download SGF', () => downloadSgf(this.tree));
        this.typed = html('input', {
            name: 'move',
            placeholder: 'Type a move',
            'aria-label': 'Type a move',
            autocomplete: 'off',
            autocapitalize: 'off',
        });
        // For the page to fill.
        this.actions = html('div', { class: 'extra actions' });
        this.urgent = html('div', { class: 'extra urgent' });
        this.underMoves = html('div', { class: 'extra' });
        this.extra = html('div', { class: 'extra' });
        this.element = this.layOut();
        document.addEventListener('keydown', event => this.press(event), { signal: visit.signal });
        NARROW.addEventListener('change', () => this.tree && this.draw(), { signal: visit.signal });
        visit.signal.addEventListener('abort', () => this.playback.halts++);
    }

    get game() {
        return GAMES[this.tree.game];
    }

    layOut() {
        const { playback, board } = this;
        const onsubmit = (/** @type {Event} */ event) => {
            event.preventDefault();
            this.playTyped(this.typed.value.trim());
        };
        const steps = html(
            'div',
            { class: 'row steps' },
            button('«', () => playback.seek(this.tree.root), { 'aria-label': 'First position' }),
            button('‹', () => playback.back(), { 'aria-label': 'Previous move' }),
            this.autoplay,
            button('›', () => playback.forward(), { 'aria-label': 'Next move' }),
            button('»', () => playback.seek(endOf(playback.shown)), {
                'aria-label': 'Last position',
            }),
        );
        const players = html('div', { class: 'players' }, ...this.players, this.variant);
        const side = html(
            'div',
            { class: 'side' },
            html(
                'section',
                { class: 'card lead' },
                this.headline.element,
                this.actions,
                this.spoken,
            ),
            this.urgent,
            this.analyst.element,
            card(
                this.graph.element,
                this.moves.element,
                this.remark,
                this.underMoves,
                html('form', { onsubmit }, this.typed),
            ),
            this.extra,
            fold(
                'Position and download',
                html('p', {}, this.fen),
                html('p', {}, this.moveText),
                row(
                    button('Download', () => downloadRecord(this.tree)),
                    this.sgf,
                    this.turn,
                ),
            ),
        );
        const table = html('div', { class: 'table' }, players, board.picture, board.pad, steps);
        return html('div', { class: 'stage' }, table, side);
    }

    /**
     * Takes another game. Folds, switches and the focus stay as they are.
     * @param {Tree} tree
     * @param {GameNode} shown
     */
    load(tree, shown) {
        this.tree = tree;
        if (!this.element.isConnected) {
            fill(this.visit.root, this.element);
        }
        this.playback.seek(shown);
    }

    /**
     * On the board, arrow keys choose a move; elsewhere they step through the game. A click on an
     * analysis board leaves them stepping.
     * @param {KeyboardEvent} event
     */
    press(event) {
        const { board, playback } = this;
        const target = /** @type {Element} */ (event.target);
        if (
            !this.tree ||
            event.altKey ||
            event.metaKey ||
            target.closest('input:not([type=checkbox]), select, textarea, dialog')
        ) {
            return;
        }
        const over = resultOf(playback.shown) !== 'none';
        if (target === board.picture && !this.watching && !over && (this.live || !board.clicked)) {
            board.press(event);
        } else if (event.key === 'ArrowLeft') {
            playback.back();
        } else if (event.key === 'ArrowRight') {
            playback.forward();
        }
    }

    /** @param {string} text */
    playTyped(text) {
        /** @type {(move: string) => string} */
        const bare = move => move.toLowerCase().replace(/[\s,-]/g, '');
        const legal = [...this.board.clicks.keys()];
        const move = legal.includes(text) ? text : legal.find(each => bare(each) === bare(text));
        if (!this.board.playable) {
            notify('It is not your move.');
        } else if (!move) {
            notify(`'${text}' is not legal here. A legal move is ${legal[0]}.`);
        } else {
            this.typed.value = '';
            this.play(move);
        }
    }

    /** @param {string} move */
    play(move) {
        notify('');
        attempt(() => this.director.move(this.playback.shown, move));
    }

    /** @param {GameNode} node @param {Partial<View>} frame */
    drawBoard(node, frame = {}) {
        const { position, parent, move } = node;
        this.board.draw(this.game, {
            fen: position.fen,
            drawing: position.drawing,
            start: this.tree.root.position.fen,
            moves: lineTo(this.tree, node).moves,
            flipped: this.flipped,
            upright: NARROW.matches,
            last: parent && { move, side: parent.position.side },
            ...frame,
        });
    }

    /** Draws everything. The legal moves of a position are fetched when it is first shown. */
    draw() {
        const { shown, moving } = this.playback;
        const { signal } = this.visit;
        const { position } = shown;
        if (signal.aborted) {
            return;
        }
        if (!moving) {
            this.drawBoard(shown);
        }
        this.drawPanels();
        if (!moving && !position.legal && !position.guessed) {
            attempt(async () => {
                [{ legal: position.legal }] = await trace(
                    lineTo(this.tree, shown),
                    shown.ply,
                    signal,
                );
                return shown === this.playback.shown && this.draw();
            });
        }
    }

    drawPanels() {
        const { tree, game, board } = this;
        const { shown, goal, moving } = this.playback;
        const atRest = !moving && !shown.position.guessed;
        this.horizon = Math.max(this.horizon, shown.ply);
        const focused = /** @type {HTMLButtonElement} */ (document.activeElement);
        const wasOver = this.headline.status.classList.contains('over');
        const over = this.drawStatus();
        this.director.draw();
        board.offer(atRest ? shown.position : null, this.director.mayMove(shown));
        this.analyst.follow(atRest ? shown : null);
        board.pad.hidden = this.watching;
        /** @type {HTMLElement} */ (this.typed.form).hidden = this.watching;
        this.turn.hidden = !game.turns;
        const solo = soloOf(tree);
        this.sgf.hidden = !game.sgf || Boolean(solo);
        this.variant.textContent = game.variant ? game.variant(tree.rules) : '';
        this.remark.textContent = shown.comment || '';
        this.fen.textContent = atRest ? shown.position.fen : '';
        this.moveText.textContent = lineTo(tree, shown).moves.join(' ');
        this.autoplay.textContent = moving && goal.ply > shown.ply + 1 ? '❚❚' : '▶';
        this.drawEvaluations();
        // The keyboard is never left on a button that has gone, and "Play again" is one Tab away.
        const hasJustEnded = over && !wasOver && this.you >= 0 && focused.matches('.board');
        if (!focused.isConnected || focused.disabled || hasJustEnded) {
            (this.live ? board.picture : this.headline.status).focus({ preventScroll: true });
        }
    }

    drawStatus() {
        const { tree, game, director } = this;
        const { side } = this.playback.shown.position;
        const solo = soloOf(tree);
        const over = this.headline.draw();
        const thinking = director.thinking ? director.thinking() : -1;
        this.board.advice.outcome = { winning: over ? over.spots : [] };
        this.players.forEach((element, each) => {
            element.hidden = Boolean(solo) && each !== tree.root.position.side;
            element.classList.toggle('turn', each === side && !over);
            element.classList.toggle('thinking', each === thinking);
            fill(
                element,
                html('i', { class: `chip ${game.inks[each]}` }),
                html('b', {}, game.sides[each]),
                html('bdi', {}, tree.names[each]),
            );
        });
        return over;
    }

    /** The moves with their marks, and the graph. */
    drawEvaluations() {
        const known = mainLine(this.tree).some(
            ({ evaluation, claim = null }) => evaluation || claim !== null,
        );
        const shows = !soloOf(this.tree) && (this.analyst.wanted || (known && !this.live));
        this.graph.element.classList.toggle('absent', !shows);
        if (shows) {
            this.graph.draw();
        }
        this.moves.draw();
    }
}
