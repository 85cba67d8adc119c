// The analysis panel: best lines, values on the board, proofs and hints.
import { analyse } from './backend.js';
import { attempt, button, fill, html } from './dom.js';
import { notated } from './games.js';
import { shortScore, worth } from './score.js';
import { lineTo } from './tree.js';

const LINES_SHOWN = 3;
const EVERY_MOVE = 400;
const HINT_MS = 700;

/**
 * What the search has proved, or ''.
 * @param {Report} report
 * @param {string} mover
 */
function proof({ lines: [best], verdict }, mover) {
    if (verdict) {
        return `Proved ${verdict.replace(/ margin -?/, ' by ').replace(' by 0', '')} for ${mover}`;
    }
    if (!best || typeof best.score !== 'string') {
        return '';
    }
    const plies = Math.abs(Number(best.score.split(' ')[1]));
    const within = `within ${plies} ${plies === 1 ? 'move' : 'moves'}`;
    return `Proved ${worth(best.score) > 0 ? 'win' : 'loss'} for ${mover}, ${within}`;
}

/**
 * A solver may have no depth to tell.
 * @param {Report} report
 */
function effort({ lines: [best], nodes = 0 }) {
    return `${best && best.depth > 0 ? `depth ${best.depth}, ` : ''}${nodes.toLocaleString()} positions`;
}

export class Analyst {
    /** @param {import('./stage.js').Stage} stage */
    constructor(stage) {
        this.stage = stage;
        this.search = new AbortController();
        this.hinting = new AbortController();
        /**
         * The node at rest on the board.
         * @type {GameNode | null}
         */
        this.node = null;
        this.running = false;
        this.muted = false; // while a person tries to find a move alone
        this.toggle = html('input', {
            type: 'checkbox',
            name: 'analyse',
            onchange: () => stage.draw(),
        });
        this.prove = button('Prove it', () => this.think({ solve: true, lines: 1 }));
        this.summary = html('p', { class: 'summary' });
        this.lines = html('ol', { class: 'lines' });
        this.findings = html('div', { class: 'findings' }, this.summary, this.lines);
        this.hinted = html('p', { id: 'hint', 'aria-live': 'polite' });
        const label = html('label', { class: 'switch' }, this.toggle, 'Analysis');
        this.element = html(
            'section',
            { class: 'card analysis' },
            html('div', { class: 'row spread' }, label, this.prove),
            this.findings,
        );
        stage.visit.signal.addEventListener('abort', () => {
            this.search.abort();
            this.hinting.abort();
        });
    }

    get wanted() {
        return this.toggle.checked && !this.element.hidden;
    }

    /** Whether the position at rest has a move to look for. */
    get canThink() {
        return Boolean(this.node && this.node.position.result === 'none');
    }

    /** @param {GameNode | null} node null while the board is in motion */
    follow(node) {
        const moved = node !== this.node;
        this.node = node;
        const running = this.wanted && !this.muted && this.canThink;
        this.findings.hidden = this.prove.hidden = !this.wanted;
        this.prove.disabled = !running;
        if (moved) {
            this.restartHint('');
        }
        if (moved || running !== this.running) {
            this.running = running;
            this.restartSearch('');
            attempt(() => running && this.think({ lines: EVERY_MOVE }));
        }
    }

    /** @param {string} summary */
    restartSearch(summary) {
        this.search.abort();
        this.search = new AbortController();
        this.stage.board.advise('analysis', {});
        this.summary.textContent = summary;
        fill(this.lines);
        return this.search.signal;
    }

    /** @param {string} text */
    restartHint(text) {
        this.hinting.abort();
        this.hinting = new AbortController();
        this.stage.board.advise('hint', {});
        this.hinted.textContent = text;
        return this.hinting.signal;
    }

    /** @param {{lines: number, solve?: boolean}} limits */
    think(limits) {
        const { tree, game, playback } = this.stage;
        const node = playback.shown;
        const mover = game.sides[node.position.side];
        const signal = this.restartSearch('Thinking…');
        return analyse({ ...lineTo(tree, node), ...limits }, signal, report => {
            const doing = !limits.solve
                ? `For ${mover}`
                : report.best
                  ? 'Not proved in time'
                  : 'Proving';
            this.summary.textContent = proof(report, mover) || `${doing}: ${effort(report)}`;
            this.show(node, report);
        });
    }

    /** @param {GameNode} node @param {Report} report */
    show(node, report) {
        const { game, board } = this.stage;
        const scored = report.lines.flatMap(({ pv, score }) =>
            score === undefined ? [] : [{ pv, score }],
        );
        // A tree search ranks its lines by visits, so the best few are put in order of value.
        const top = scored.slice(0, LINES_SHOWN).sort((a, b) => worth(b.score) - worth(a.score));
        fill(
            this.lines,
            ...top.map(({ score, pv }) =>
                html(
                    'li',
                    {},
                    html('b', {}, shortScore(game, score)),
                    notated(game, node.position, pv).join(', '),
                ),
            ),
        );
        board.advise('analysis', {
            best: top.length ? top[0].pv[0] : report.best,
            scores: new Map(scored.reverse().map(({ pv, score }) => [pv[0], score])),
        });
        if (top.length && !(node.evaluation && node.evaluation.best)) {
            node.evaluation = { score: top[0].score };
            this.stage.director.draw();
            this.stage.drawEvaluations();
        }
    }

    /** A search of its own, so the values on the board stay. */
    async hint() {
        const { tree, game, board, playback } = this.stage;
        const { position } = playback.shown;
        const { fen, side } = position;
        const body = { ...lineTo(tree, playback.shown), movetime: HINT_MS };
        const report = await analyse(body, this.restartHint('Thinking…')).catch(error => {
            this.hinted.textContent = error.name === 'AbortError' ? this.hinted.textContent : '';
            throw error;
        });
        const move = String(report.best);
        const proved = proof(report, game.sides[side]);
        this.hinted.textContent = `Hint: ${notated(game, position, [move])}${proved && `. ${proved}`}`;
        board.advise('hint', { suggested: game.clicks(fen, side, move) });
    }
}
