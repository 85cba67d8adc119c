// The analysis panel: best lines, values on the board, hints, proofs and one-player routes.
import { analyse, ask } from './api.js';
import { attempt, button, fill, html, select } from './dom.js';
import { GAMES } from './games.js';
import { shortScore, soloOf, upTo, worth } from './line.js';

const LINES_SHOWN = 3;
const EVERY_MOVE = 400;
const HINT_MS = 700;
const GLANCE_MS = 120;
const ROUTE_STEPS = 400;

/** @param {Report} report @param {string} mover */
function summarise({ lines: [best], verdict, nodes }, mover) {
    if (verdict) {
        return `Proved ${verdict.replace(/ margin -?/, ' by ').replace(' by 0', '')} for ${mover}`;
    }
    if (best && typeof best.score === 'string') {
        const plies = Math.abs(Number(best.score.split(' ')[1]));
        return `Proved ${worth(best.score) > 0 ? 'win' : 'loss'} for ${mover}, within ${
            plies
        } ${plies === 1 ? 'move' : 'moves'}`;
    }
    const effort = best
        ? `depth ${best.depth}, ${(nodes || 0).toLocaleString()} positions`
        : 'thinking…';
    return `${verdict === '' ? 'Not proved in time' : `For ${mover}`}: ${effort}`;
}

export class Analyst {
    /** @param {import('./stage.js').Stage} stage */
    constructor(stage) {
        this.stage = stage;
        this.job = new AbortController();
        /**
         * The position that the job is about.
         * @type {Position | null}
         */
        this.subject = null;
        this.toggle = html('input', {
            type: 'checkbox',
            name: 'analyse',
            onchange: () => stage.settle(true),
        });
        this.agent = select('agent', [], '');
        this.agent.setAttribute('aria-label', 'Agent');
        this.agent.addEventListener('change', () => stage.settle(true));
        this.summary = html('p', { class: 'summary' });
        this.lines = html('ol', { class: 'lines' });
        this.title = html('span');
        this.tools = html(
            'div',
            { class: 'row' },
            button('Prove it', () => this.think({ solve: true, lines: 1 })),
            button('Evaluate every move', () => this.survey()),
        );
        this.element = html(
            'section',
            { class: 'card analysis' },
            html(
                'div',
                { class: 'row spread' },
                html('label', { class: 'switch' }, this.toggle, this.title),
                this.agent,
            ),
            this.summary,
            this.lines,
            this.tools,
        );
        stage.visit.signal.addEventListener('abort', () => this.job.abort());
    }

    get wanted() {
        return this.toggle.checked && !this.element.hidden;
    }

    /** Ends what was running. Returns the signal for what runs next. */
    clear() {
        this.job.abort();
        this.job = new AbortController();
        this.stage.board.advise({});
        fill(this.summary);
        fill(this.lines);
        return this.job.signal;
    }

    /**
     * @param {Position | null} position null while the board is in motion
     * @param {boolean} afresh
     */
    follow(position, afresh) {
        const solo = soloOf(this.stage.line);
        this.title.textContent = solo ? 'Show a route' : 'Analysis';
        this.agent.hidden = !solo;
        this.tools.hidden = !this.wanted || Boolean(solo);
        if (solo && !this.agent.length) {
            fill(this.agent, ...select('', Object.entries(solo.agents), '').children);
            this.agent.selectedIndex = 0;
        }
        if (position === this.subject && !afresh) {
            return;
        }
        this.subject = position;
        this.clear();
        if (this.wanted && position && position.result === 'none') {
            attempt(() => (solo ? this.plan(solo) : this.think({ lines: EVERY_MOVE })));
        }
    }

    /** @param {{lines: number, solve?: boolean}} limits */
    think(limits) {
        const { line, shown, board } = this.stage;
        const position = line.positions[shown];
        const signal = this.clear();
        const mover = GAMES[line.game].sides[position.side];
        this.summary.textContent = 'Thinking…';
        return analyse({ ...upTo(line, shown), ...limits }, signal, report => {
            const scored = report.lines.filter(({ score }) => score !== undefined);
            this.summary.textContent = summarise(report, mover);
            fill(
                this.lines,
                ...report.lines
                    .slice(0, LINES_SHOWN)
                    .map(({ score, pv }) =>
                        html(
                            'li',
                            {},
                            html('b', {}, score === undefined ? '' : shortScore(score)),
                            pv.join(' '),
                        ),
                    ),
            );
            board.advise({
                best: report.lines.length ? report.lines[0].pv[0] : report.best,
                scores: new Map(scored.reverse().map(({ pv, score }) => [pv[0], score || 0])),
            });
            if (report.lines.length) {
                position.score = report.lines[0].score;
                this.stage.drawGraph();
            }
        });
    }

    /** @param {NonNullable<Game['solo']>} solo */
    async plan(solo) {
        const { line, shown, board } = this.stage;
        const signal = this.clear();
        const agent = this.agent.value;
        const body = upTo(line, shown);
        const solve = ['best', 'astar'].includes(agent);
        this.summary.textContent = 'Planning…';
        const { lines, nodes, verdict } = await analyse({ ...body, agent, solve }, signal);
        if (verdict === 'unreachable' || !lines.length) {
            this.summary.textContent = verdict ? 'Proved: there is no route' : 'No route was found';
            return;
        }
        const moves = body.moves.concat(lines[0].pv);
        const [end] = (await ask('trace', { body: { ...body, moves, from: moves.length }, signal }))
            .positions;
        this.summary.textContent = `${end.result === 'none' ? 'So far' : 'In all'}, cost ${end.count}${
            verdict ? ' (proved best)' : ''
        }: ${lines[0].pv.length} steps, ${nodes} expansions`;
        fill(this.lines, html('li', {}, lines[0].pv.slice(0, ROUTE_STEPS).join(' ')));
        board.advise(solo.route(line.positions[shown].fen, lines[0].pv));
    }

    async hint() {
        const { line, shown, board } = this.stage;
        const position = line.positions[shown];
        const signal = this.clear();
        this.summary.textContent = 'Thinking…';
        const report = await analyse({ ...upTo(line, shown), movetime: HINT_MS }, signal);
        const proved = report.lines.length > 0 && typeof report.lines[0].score === 'string';
        this.summary.textContent = `Hint: ${report.best}${
            proved ? `. ${summarise(report, GAMES[line.game].sides[position.side])}` : ''
        }`;
        board.advise({ best: report.best });
    }

    /** Fills in the graph, with a short look at each position. */
    async survey() {
        const { line } = this.stage;
        const signal = this.clear();
        for (const [ply, position] of line.positions.entries()) {
            this.summary.textContent = `Evaluating move ${ply} of ${line.moves.length}…`;
            if (position.result === 'none' && position.score === undefined) {
                const [best] = (await analyse({ ...upTo(line, ply), movetime: GLANCE_MS }, signal))
                    .lines;
                position.score = best && best.score;
                this.stage.drawGraph();
            }
        }
        this.stage.settle(true);
    }
}
