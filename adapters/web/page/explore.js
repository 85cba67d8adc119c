// #board: the analysis board. The address holds all of it, so it can be reloaded and shared.
import { boardAddress, lineQuery, treeFromQuery } from './address.js';
import { Agents } from './agents.js';
import { action, attempt, button, fill, fold, html, row } from './dom.js';
import { openPasted } from './files.js';
import { Review } from './review.js';
import { Stage } from './stage.js';
import {
    addGuess,
    addLine,
    childOf,
    endingOf,
    endOf,
    forkOf,
    lineTo,
    pathTo,
    promote,
    remove,
    soloOf,
} from './tree.js';

const ADDRESS_DELAY_MS = 100; // browsers allow only a few changes of address a second

class AnalysisBoard {
    /** @param {Visit} visit @param {Tree} tree */
    constructor(visit, tree) {
        this.signal = visit.signal;
        this.tree = tree;
        this.address = location.hash;
        this.addressTimer = 0;
        /**
         * The moves that were played on this board, and so may be taken back for good.
         * @type {WeakSet<GameNode>}
         */
        this.tried = new WeakSet();
        /** @type {Stage} */
        this.stage = new Stage(visit, this);
        const { stage } = this;
        const { playback, analyst } = stage;
        const solo = soloOf(tree);
        this.panel = solo ? new Agents(stage, solo) : new Review(stage);
        const review = this.panel instanceof Review ? this.panel : null;
        stage.flipped = visit.query.has('turned');
        stage.you = ['0', '1'].indexOf(String(visit.query.get('you')));
        analyst.element.hidden = Boolean(solo);
        analyst.toggle.checked = visit.query.has('analysis');
        stage.element.classList.toggle('solo', Boolean(solo));
        this.hint = button('Hint', () => analyst.hint());
        this.back = action('Take back', () => this.takeBack());
        this.playOn = button('Play from here', () => this.playFromHere());
        this.playOn.hidden = Boolean(solo);
        this.edit = button('Edit the board', () => this.editBoard());
        this.variationTools = row(
            button('Back to the main line', () => playback.seek(this.fork)),
            action('Promote', () => this.reshape(() => promote(playback.shown))),
            action('Delete', () => this.reshape(() => this.cut(playback.shown))),
        );
        const controls = html(
            'div',
            { class: 'controls' },
            review && review.start,
            this.hint,
            this.back,
        );
        fill(stage.actions, controls, review && review.element, review && review.summary);
        fill(stage.underMoves, this.variationTools, row(this.playOn, this.edit));
        fill(stage.extra, this.pasteForm());
        if (solo) {
            analyst.element.replaceWith(this.panel.element);
        }
    }

    pasteForm() {
        const pasted = html('textarea', {
            name: 'position',
            rows: 3,
            placeholder: 'A position, a list of moves, a record, SGF or a link',
            'aria-label': 'Paste a position or a game',
            required: true,
        });
        const onsubmit = (/** @type {Event} */ event) => {
            event.preventDefault();
            return openPasted(pasted.value, this.tree, this.signal);
        };
        return fold(
            'Paste a position or a game',
            html('form', { class: 'extra', onsubmit }, pasted, row(html('button', {}, 'Open'))),
        );
    }

    /** Where the line on the board leaves the main line. */
    get fork() {
        return forkOf(this.stage.playback.shown, endOf(this.tree.root));
    }

    /** A player keeps their side, and anyone else is offered the side to move. */
    playFromHere() {
        const { you, playback } = this.stage;
        const side = you < 0 ? playback.shown.position.side : you;
        this.writeAddress();
        location.hash = `new?${lineQuery(lineTo(this.tree, playback.shown))}&side=${side}`;
    }

    editBoard() {
        const { tree, playback } = this.stage;
        this.writeAddress();
        location.hash = `edit?${lineQuery({ ...lineTo(tree, tree.root), start: playback.shown.position.fen })}`;
    }

    /** @param {'pushState' | 'replaceState'} how */
    writeAddress(how = 'replaceState') {
        const { playback, analyst, flipped, you } = this.stage;
        const { panel } = this;
        const address = boardAddress(this.tree, playback.goal, {
            analysis: analyst.toggle.checked && 'on',
            review: panel instanceof Review && panel.running !== null && 'on',
            agent: panel instanceof Agents && panel.chosen,
            turned: flipped && 'on',
            you: you >= 0 && String(you),
        });
        // The person may have just left for another address.
        if (location.hash === this.address && !this.signal.aborted && address !== this.address) {
            history[how](null, '', address);
            this.address = location.hash;
        }
    }

    /**
     * Changes the tree in a way that the browser's Back undoes.
     * @param {() => void} change
     */
    reshape(change) {
        this.writeAddress();
        change();
        this.writeAddress('pushState');
        this.stage.draw();
    }

    /** @param {GameNode} node */
    cut(node) {
        const { playback } = this.stage;
        remove(node);
        if (node.parent && pathTo(playback.goal).includes(node)) {
            playback.halt(node.parent);
        }
    }

    /** Steps back. Only a last move that was just tried here is dropped. */
    takeBack() {
        const { playback } = this.stage;
        const node = playback.goal;
        if (this.tried.has(node) && !node.children.length) {
            this.reshape(() => this.cut(node));
        } else {
            playback.seek(node.parent || node);
        }
    }

    mayMove() {
        return true;
    }

    /** @param {GameNode} parent @param {string} move */
    async move(parent, move) {
        const { tree, stage } = this;
        const known = childOf(parent, move);
        const node = known || addGuess(tree, parent, move);
        stage.playback.playTo(node);
        if (!known) {
            this.tried.add(node);
            try {
                await addLine(tree, lineTo(tree, node).moves, this.signal);
            } catch (error) {
                this.cut(node);
                throw error;
            } finally {
                stage.draw();
            }
        }
        if (this.panel instanceof Review) {
            this.panel.notice(node);
        }
    }

    draw() {
        const { game, playback } = this.stage;
        const { shown } = playback;
        this.hint.disabled = this.playOn.disabled = shown.position.result !== 'none';
        this.back.disabled = !playback.goal.parent;
        this.edit.hidden = !game.editor;
        const isPlayedOn = shown.ending && !endingOf(shown); // Promote ends the game here again
        this.variationTools.hidden = this.fork === shown && !isPlayedOn;
        this.panel.draw();
        clearTimeout(this.addressTimer);
        this.addressTimer = setTimeout(() => this.writeAddress(), ADDRESS_DELAY_MS);
    }
}

/** @param {Visit} visit */
export async function showAnalysisBoard(visit) {
    const { tree, shown } = await treeFromQuery(visit.query, visit.signal);
    const { stage, panel } = new AnalysisBoard(visit, tree);
    stage.load(tree, shown);
    stage.headline.status.focus({ preventScroll: true });
    if (panel instanceof Agents || visit.query.has('review')) {
        attempt(() => panel.run());
    }
}
