// A one-player problem: each agent's whole run, side by side, with the figures of `plywood sim`.
import { drawRoute } from './advice.js';
import { analyse, ask } from './backend.js';
import { button, fill, html, note, row } from './dom.js';
import { saveInstance } from './download.js';
import { thumbnail } from './shapes.js';
import { addLine, lineTo } from './tree.js';

const PROOF_MS = 3000;

export class Agents {
    /** @param {import('./stage.js').Stage} stage @param {Solo} solo */
    constructor(stage, solo) {
        this.stage = stage;
        this.solo = solo;
        /** @type {Map<string, Run>} */
        this.runs = new Map();
        const agents = Object.keys(solo.agents);
        this.chosen = agents.find(name => name === stage.visit.query.get('agent')) || agents[0];
        this.summary = note('Running the agents…');
        this.table = html('table', { class: 'agents' });
        this.replay = button('', () => this.playOut(), { hidden: true });
        this.element = html(
            'section',
            { class: 'card' },
            html('div', { class: 'row spread' }, html('h2', {}, 'The agents'), this.replay),
            this.table,
            this.summary,
            row(
                button('Download for plywood sim', () =>
                    saveInstance(solo, stage.tree.root.position.fen),
                ),
            ),
        );
    }

    /** As `plywood sim` does, it first asks whether there is a route at all. */
    async run() {
        const { tree, visit } = this.stage;
        const { signal } = visit;
        const line = lineTo(tree, tree.root);
        if (tree.root.position.result === `p${tree.root.position.side + 1}win`) {
            this.summary.textContent = 'The goal is reached already.';
            return;
        }
        const movetime = Math.min(PROOF_MS, 1000 * visit.site.seconds);
        const { verdict = '' } = await analyse({ ...line, solve: true, movetime }, signal);
        if (verdict === 'unreachable' || tree.root.position.result !== 'none') {
            this.summary.textContent = 'The goal is unreachable.';
            return;
        }
        for (const agent of Object.keys(this.solo.agents)) {
            this.runs.set(agent, await ask('run', { body: { ...line, agent }, signal }));
            this.drawTable();
            this.stage.draw();
        }
        this.summary.textContent = verdict
            ? `The optimum is ${verdict.replace('cost ', '')}.`
            : 'The optimum was not proved in time.';
    }

    /** @param {string} agent */
    choose(agent) {
        this.chosen = agent;
        this.stage.playback.seek(this.stage.tree.root);
    }

    /** Adds the chosen run to the moves, and plays it. */
    async playOut() {
        const { tree, playback, visit } = this.stage;
        const { moves } = /** @type {Run} */ (this.runs.get(this.chosen));
        const end = await addLine(tree, moves, visit.signal);
        playback.halt(tree.root);
        playback.playTo(end, true);
    }

    /** @param {string} agent @param {Run} run */
    heading(agent, { moves }) {
        const { game, tree } = this.stage;
        const { fen } = tree.root.position;
        const scene = game.draw({ fen });
        const picture = thumbnail(scene, ...drawRoute(scene, this.solo.route(fen, moves)));
        const choice = html(
            'button',
            { value: agent, onclick: () => this.choose(agent) },
            picture,
            this.solo.agents[agent],
        );
        return html('th', { scope: 'col' }, choice);
    }

    drawTable() {
        const runs = [...this.runs];
        const rows = runs[0][1].figures.map(([name], i) =>
            html(
                'tr',
                {},
                html('th', { scope: 'row' }, name),
                ...runs.map(([, { figures }]) => html('td', {}, figures[i][1])),
            ),
        );
        fill(
            this.table,
            html('tr', {}, html('td'), ...runs.map(([agent, run]) => this.heading(agent, run))),
            ...rows,
        );
    }

    draw() {
        const { tree, board, playback } = this.stage;
        const run = this.runs.get(this.chosen);
        this.replay.hidden = !run;
        this.replay.textContent = `Play out: ${this.solo.agents[this.chosen]}`;
        for (const choice of this.table.querySelectorAll('button')) {
            choice.setAttribute('aria-pressed', String(choice.value === this.chosen));
        }
        const atStart = playback.shown === tree.root && !playback.moving;
        board.advice.agents =
            run && atStart ? this.solo.route(tree.root.position.fen, run.moves) : {};
    }
}
