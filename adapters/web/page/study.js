// #board: an analysis board. The address holds all of it, so it can be reloaded and shared.
import { button, fill, html } from './dom.js';
import { complete, fromQuery, fromText, newLine, playedOn, soloOf, toQuery } from './line.js';
import { Stage } from './stage.js';

class Study {
    /** @param {Visit} visit @param {Line} line */
    constructor(visit, line) {
        this.signal = visit.signal;
        /** @type {Stage} */
        this.stage = new Stage(visit, line, this);
        const { stage } = this;
        const playFromHere = () => location.assign(`#new?${toQuery(stage.line, stage.shown)}`);
        fill(
            stage.actions,
            button('Hint', () => stage.analyst.hint()),
            button('Take back', () => this.takeBack()),
            !soloOf(line) && button('Play from here', playFromHere),
        );
        this.pasted = html('input', {
            name: 'position',
            placeholder: 'Paste a position',
            'aria-label': 'Paste a position',
            autocomplete: 'off',
            required: true,
        });
        fill(
            stage.extra,
            html(
                'form',
                { class: 'card row link', onsubmit: event => this.paste(event) },
                this.pasted,
                html('button', {}, 'Set up'),
            ),
        );
    }

    mayMove() {
        return true;
    }

    /**
     * @param {Line} line
     * @param {boolean} dropsMoves so the browser's Back must bring them back
     */
    keep(line, dropsMoves) {
        history[dropsMoves ? 'pushState' : 'replaceState'](null, '', `#board?${toQuery(line)}`);
    }

    /** @param {number} ply @param {string} move */
    async move(ply, move) {
        const { stage } = this;
        let { line } = stage;
        if (line.moves[ply] === move) {
            stage.step();
            return;
        }
        const guess = playedOn(line, ply, move);
        const dropsMoves = ply < line.moves.length;
        stage.update(guess, true);
        try {
            line = await complete({ ...guess }, this.signal);
        } finally {
            if (stage.line === guess && !this.signal.aborted) {
                this.keep(line, dropsMoves);
                stage.update(line);
            }
        }
    }

    takeBack() {
        const { line, goal } = this.stage;
        if (goal > 0) {
            const moves = line.moves.slice(0, goal - 1);
            this.stage.update({ ...line, moves, positions: line.positions.slice(0, goal) }, true);
            this.keep(this.stage.line, true);
        }
    }

    /** @param {Event} event */
    async paste(event) {
        event.preventDefault();
        const { game, rules } = this.stage.line;
        const line = newLine({ game, rules, ...fromText(this.pasted.value) });
        location.assign(`#board?${toQuery(await complete(line, this.signal))}`);
    }
}

/** @param {Visit} visit */
export async function showStudy(visit) {
    new Study(visit, await complete(fromQuery(visit.query), visit.signal)).stage.settle();
}
