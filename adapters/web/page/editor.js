// #edit: setting up a board by clicking. The referee says whether it can be played.
import { boardAddress, lineFromQuery, lineQuery } from './address.js';
import { Board } from './board.js';
import { attempt, button, card, choice, fill, html, note, row } from './dom.js';
import { saveInstance } from './download.js';
import { gameNamed, GAMES } from './games.js';
import { newTree, soloOf } from './tree.js';

class BoardEditor {
    /**
     * @param {Visit} visit
     * @param {Line} first whose start names the side to move
     * @param {Editor} editor
     */
    constructor(visit, first, editor) {
        this.visit = visit;
        this.first = first;
        this.editor = editor;
        this.game = GAMES[first.game];
        const words = String(first.start).split(' ');
        const at = words.findIndex((word, i) => i > 0 && editor.sides.includes(word));
        this.firstPieces = words.slice(0, at).join(' ');
        this.pieces = this.firstPieces; // the fen without its side
        this.side = editor.sides.indexOf(words[at]);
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
            () =>
                this.tree &&
                location.assign(boardAddress(this.tree, this.tree.root, { analysis: 'on' })),
            { class: 'primary' },
        );
        this.play = button('Play from here', () => location.assign(`#new?${lineQuery(this.line)}`));
        this.asProblem = button(
            'As a one-player problem',
            () => location.assign(`#board?${lineQuery(this.problemLine)}`),
            { hidden: true },
        );
        const { solo } = this.game;
        this.forSim = button(
            'Download for plywood sim',
            () => solo && saveInstance(solo, this.pieces),
            { hidden: !solo },
        );
        this.layOut();
        this.change(this.pieces);
    }

    /** @returns {Line} */
    get line() {
        const { game } = this.first;
        const rules = { ...this.first.rules };
        if (this.pieces !== this.firstPieces) {
            delete rules.BoardSeed; // it is no longer the maze of that number
        }
        return { game, rules, start: `${this.pieces} ${this.editor.sides[this.side]}`, moves: [] };
    }

    get problemLine() {
        const { line } = this;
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
                row(this.analyse, this.play, this.asProblem, this.forSim),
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
        this.board.draw(
            { ...this.game, pad: [], drags: () => [], clicks: (at, side, spot) => [spot] },
            { fen },
        );
        this.board.offer(
            { fen, side: this.side, result: 'none', count: '', legal: this.editor.spots(pieces) },
            true,
        );
        this.fen.textContent = fen;
        history.replaceState(null, '', `#edit?${lineQuery(this.line)}`);
        attempt(() => this.check());
    }

    async check() {
        this.checking.abort();
        const { signal } = (this.checking = new AbortController());
        this.analyse.disabled =
            this.play.disabled =
            this.asProblem.disabled =
            this.forSim.disabled =
                true;
        try {
            this.tree = await newTree(this.line, signal);
        } catch (error) {
            if (!signal.aborted) {
                const cause = /** @type {Error} */ (error).message.replace(/^.*?fen '.*?': /, '');
                this.problem.textContent =
                    (this.editor.fault && this.editor.fault(this.pieces)) || cause;
            }
            return;
        }
        const solo = soloOf(this.tree);
        const over = this.tree.root.position.result !== 'none';
        this.problem.textContent = over ? 'In this position the game is over.' : '';
        this.analyse.textContent = solo ? 'Run the agents' : 'Analyse';
        this.analyse.disabled = this.asProblem.disabled = this.forSim.disabled = false;
        this.asProblem.hidden =
            Boolean(solo) || !soloOf({ ...this.tree, rules: this.problemLine.rules });
        this.play.disabled = over || Boolean(solo);
    }
}

/** @param {Visit} visit */
export async function showEditor(visit) {
    const line = { ...lineFromQuery(visit.query), moves: [] };
    const { editor, title } = gameNamed(line.game);
    if (!editor) {
        throw new Error(`${title} has no board to click on; paste its position instead`);
    }
    // A board that is half set up may not be legal yet, and is shown all the same.
    const isWhole = editor.sides.some(side => String(line.start).endsWith(` ${side}`));
    const start = isWhole ? line.start : (await newTree(line, visit.signal)).root.position.fen;
    return new BoardEditor(visit, { ...line, start }, editor);
}
