// #edit: setting up a board by clicking. The referee says whether it can be played.
import { explore, lineFromQuery, lineQuery } from './address.js';
import { Board } from './board.js';
import { attempt, button, card, choice, fill, html, note, row } from './dom.js';
import { GAMES } from './games.js';
import { newTree, soloOf } from './tree.js';

class BoardEditor {
    /** @param {Visit} visit @param {Tree} first @param {Editor} editor */
    constructor(visit, first, editor) {
        this.visit = visit;
        this.first = first;
        this.editor = editor;
        this.game = GAMES[first.game];
        const { fen, side } = first.root.position;
        const words = fen.split(' ');
        this.firstPieces = words.slice(0, words.indexOf(editor.sides[side], 1)).join(' ');
        this.pieces = this.firstPieces; // the fen without its side
        this.side = side;
        this.brush = Object.keys(editor.brushes).find(brush => brush !== '.') || '';
        /**
         * The position, once the referee has accepted it.
         * @type {Tree | null}
         */
        this.tree = null;
        this.checking = new AbortController();
        this.board = new Board(spot => this.change(editor.paint(this.pieces, spot, this.brush)));
        this.board.picture.addEventListener('keydown', event => this.board.press(event));
        this.fen = html('code');
        this.problem = html('p', { class: 'cause problem', role: 'status' });
        this.analyse = button(
            '',
            () => this.tree && explore(this.tree, this.tree.root, 'analysis'),
            { class: 'primary' },
        );
        this.play = button('Play from here', () => location.assign(`#new?${lineQuery(this.line)}`));
        this.asProblem = button(
            'As a one-player problem',
            () => location.assign(`#board?${lineQuery(this.problemLine)}`),
            { hidden: true },
        );
        this.layOut();
        this.change(this.pieces);
    }

    /** @returns {Line} */
    get line() {
        const { game, rules } = this.first;
        return { game, rules, start: `${this.pieces} ${this.editor.sides[this.side]}`, moves: [] };
    }

    get problemLine() {
        const line = { ...this.line, rules: { ...this.first.rules } };
        if (this.game.solo) {
            this.game.solo.setUp(line);
        }
        return line;
    }

    layOut() {
        const { editor } = this;
        const brushes = html(
            'div',
            {
                class: 'modes',
                role: 'radiogroup',
                'aria-label': 'What a click does',
                onchange: event => (this.brush = event.target.value),
            },
            ...Object.entries(editor.brushes).map(([brush, caption]) =>
                choice('brush', brush, this.brush, caption),
            ),
        );
        const onchange = (/** @type {any} */ event) => {
            this.side = Number(event.target.value);
            this.change(this.pieces);
        };
        const sides = html(
            'div',
            { class: 'modes', role: 'radiogroup', 'aria-label': 'Side to move', onchange },
            ...this.game.sides.map((name, side) =>
                choice('side', `${side}`, `${this.side}`, `${name} to move`),
            ),
        );
        const side = html(
            'div',
            { class: 'side' },
            card(
                html('h1', {}, 'Set up a board'),
                note('Choose what a click does, and click the board.'),
                brushes,
            ),
            card(
                sides,
                row(
                    button('Clear', () => this.clear()),
                    button('Start over', () => this.change(this.firstPieces)),
                ),
            ),
            card(
                row(this.analyse, this.play, this.asProblem),
                this.problem,
                html('p', {}, this.fen),
            ),
        );
        fill(
            this.visit.root,
            html(
                'div',
                { class: 'stage editor' },
                html('div', { class: 'table' }, this.board.picture),
                side,
            ),
        );
    }

    clear() {
        const { spots, paint } = this.editor;
        this.change(
            spots(this.pieces).reduce((pieces, spot) => paint(pieces, spot, '.'), this.pieces),
        );
    }

    /** @param {string} pieces */
    change(pieces) {
        this.pieces = pieces;
        const fen = String(this.line.start);
        // To the board, every spot is a legal move of one click.
        this.board.draw({ ...this.game, pad: [], clicks: (at, side, spot) => [spot] }, { fen });
        this.board.offer(
            { fen, side: this.side, result: 'none', count: '', legal: this.editor.spots(pieces) },
            true,
        );
        this.fen.textContent = fen;
        attempt(() => this.check());
    }

    async check() {
        this.checking.abort();
        const { signal } = (this.checking = new AbortController());
        this.analyse.disabled = this.play.disabled = this.asProblem.disabled = true;
        try {
            this.tree = await newTree(this.line, signal);
        } catch (error) {
            this.problem.textContent = signal.aborted ? '' : /** @type {Error} */ (error).message;
            return;
        }
        const solo = soloOf(this.tree);
        const over = this.tree.root.position.result !== 'none';
        this.problem.textContent = over ? 'In this position the game is over.' : '';
        this.analyse.textContent = solo ? 'Run the agents' : 'Analyse';
        this.analyse.disabled = this.asProblem.disabled = false;
        this.asProblem.hidden =
            Boolean(solo) || !soloOf({ ...this.tree, rules: this.problemLine.rules });
        this.play.disabled = over || Boolean(solo);
        if (!this.visit.signal.aborted) {
            history.replaceState(null, '', `#edit?${lineQuery(this.line)}`);
        }
    }
}

/** @param {Visit} visit */
export async function showEditor(visit) {
    const tree = await newTree({ ...lineFromQuery(visit.query), moves: [] }, visit.signal);
    const { editor, title } = GAMES[tree.game];
    if (!editor) {
        throw new Error(`${title} has no board to click on; paste its position instead`);
    }
    return new BoardEditor(visit, tree, editor);
}
