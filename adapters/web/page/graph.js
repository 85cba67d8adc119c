// The evaluation along the main line: up is good for the first player.
import { fill, svg } from './dom.js';
import { chance, markOf, scoreFor } from './score.js';
import { forkOf, mainLine } from './tree.js';

const WIDTH = 320;
const HEIGHT = 84;
const MIDDLE = HEIGHT / 2;

/**
 * From -1 to 1, or null if the position has no score.
 * @param {Game} game
 * @param {GameNode} node
 */
function standing(game, node) {
    const score = scoreFor(node, 0, node.evaluation ? node.evaluation.score : node.claim);
    return score === null ? null : chance(game, score) / 50 - 1;
}

/**
 * A position without a score leaves a gap.
 * @param {(Point | null)[]} points
 */
function unbrokenRuns(points) {
    /** @type {Point[][]} */
    const runs = [[]];
    points.forEach(point => (point ? runs[runs.length - 1].push(point) : runs.push([])));
    return runs.filter(run => run.length);
}

/** @param {Point[]} run */
function drawRun(run) {
    const [[cx, cy]] = run;
    return run.length === 1
        ? [svg('circle', { cx, cy, r: 1.8 })]
        : [
              svg('path', { class: 'area', d: `M${cx} ${MIDDLE} ${run.join(' ')}V${MIDDLE}` }),
              svg('polyline', { points: run.join(' ') }),
          ];
}

/** @param {import('./stage.js').Stage} stage */
export function newGraph(stage) {
    const nodes = () => mainLine(stage.tree).slice(0, stage.horizon + 1);
    const element = svg('svg', {
        class: 'graph',
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: 'img',
        'aria-label': 'The evaluation after each move',
        onclick: event => {
            const { left, width } = element.getBoundingClientRect();
            const line = nodes();
            const ply = Math.round(((event.clientX - left) / width) * (line.length - 1));
            stage.playback.seek(line[ply] || stage.playback.shown);
        },
    });
    function draw() {
        const { game, playback } = stage;
        const line = nodes();
        /** @type {(node: GameNode) => number} */
        const x = ({ ply }) => 4 + ((WIDTH - 8) * ply) / Math.max(line.length - 1, 1);
        /** @type {(Point | null)[]} */
        const points = line.map(node => {
            const value = standing(game, node);
            return value === null ? null : [x(node), MIDDLE - (MIDDLE - 5) * value];
        });
        const marks = line.map(node => {
            const [mark, at] = [markOf(game, node), points[node.ply]];
            return mark && at && svg('circle', { class: mark.name, cx: at[0], cy: at[1], r: 4 });
        });
        const now = x(forkOf(playback.shown, line[line.length - 1]));
        fill(
            element,
            svg('path', { class: 'axis', d: `M0 ${MIDDLE}H${WIDTH}M${now} 0V${HEIGHT}` }),
            ...unbrokenRuns(points).flatMap(drawRun),
            svg('text', { x: 8, y: 14 }, `${game.sides[0]} leads`),
            svg('text', { x: 8, y: HEIGHT - 6 }, `${game.sides[1]} leads`),
            ...marks,
        );
    }
    return { element, draw };
}
