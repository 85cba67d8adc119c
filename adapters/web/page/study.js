// #board: an analysis board. The address holds all of it, so it can be reloaded and shared.
import { button, fill, html, notify } from './dom.js';
import { complete, fromQuery, fromText, newLine, playedOn, soloOf, toQuery } from './line.js';
import { Stage } from './stage.js';

/** @param {Visit} visit */
export async function showStudy(visit) {
    const { signal } = visit;

    /**
     * @param {Line} line
     * @param {boolean} replaces moves are lost, so Back must bring them back
     */
    function keep(line, replaces) {
        history[replaces ? 'pushState' : 'replaceState'](null, '', `#board?${toQuery(line)}`);
    }

    /** @param {number} ply @param {string} played */
    async function move(ply, played) {
        const before = stage.line;
        if (before.moves[ply] === played) {
            stage.step();
            return;
        }
        const guess = playedOn(before, ply, played);
        let line = before;
        stage.update(guess, true);
        try {
            line = await complete({ ...guess }, signal);
            keep(line, ply < before.moves.length);
        } finally {
            if (stage.line === guess) {
                stage.update(line);
            }
        }
    }

    function takeBack() {
        const { line } = stage,
            plies = Math.max(stage.goal - 1, 0);
        stage.update(
            {
                ...line,
                moves: line.moves.slice(0, plies),
                positions: line.positions.slice(0, plies + 1),
            },
            true,
        );
        keep(stage.line, true);
    }

    /** @param {Event} event */
    async function paste(event) {
        event.preventDefault();
        const { game, rules } = stage.line;
        const line = await complete(newLine({ game, rules, ...fromText(pasted.value) }), signal);
        notify('');
        location.hash = `board?${toQuery(line)}`;
    }

    const pasted = html('input', {
        name: 'position',
        placeholder: 'Paste a position',
        'aria-label': 'Paste a position',
        autocomplete: 'off',
        required: true,
    });
    /** @type {Stage} */
    const stage = new Stage(visit, await complete(fromQuery(visit.query), signal), {
        mayMove: () => true,
        move,
    });
    fill(
        stage.actions,
        button('Hint', () => stage.analyst.hint()),
        button('Take back', takeBack),
        !soloOf(stage.line) &&
            button('Play from here', () => {
                location.hash = `new?${toQuery(stage.line, stage.shown)}`;
            }),
    );
    fill(
        stage.extra,
        html(
            'form',
            { class: 'card row link', onsubmit: paste },
            pasted,
            html('button', {}, 'Set up'),
        ),
    );
    stage.settle();
}
