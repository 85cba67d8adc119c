// The evaluation along a game: up is good for the first player.
import { fill, svg } from './dom.js';
import { GAMES } from './games.js';
import { scoreAt, worth } from './line.js';

const WIDTH = 320;
const HEIGHT = 84;

/** @type {Record<string, number>} */
const FINAL = { p1win: 1, draw: 0, p2win: -1 };

/**
 * From -1 to 1, or null.
 * @param {Line} line
 * @param {number} ply
 */
function standing(line, ply) {
    const { result, side } = line.positions[ply];
    const score = scoreAt(line, ply);
    if (result !== 'none') {
        return FINAL[result];
    }
    return score === null ? null : (side ? -1 : 1) * Math.tanh(worth(score) / 600);
}

/** @param {(ply: number) => void} seek */
export function newGraph(seek) {
    let plies = 1;
    const element = svg('svg', {
        class: 'graph',
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: 'img',
        'aria-label': 'The evaluation after each move',
        onclick: event => {
            const { left, width } = element.getBoundingClientRect();
            seek(Math.round(((event.clientX - left) / width) * plies));
        },
    });
    /** @param {Line} line @param {number} shown */
    function draw(line, shown) {
        plies = Math.max(line.moves.length, 1);
        /** @type {(ply: number) => number} */
        const x = ply => 2 + ((WIDTH - 4) * ply) / plies;
        const points = line.positions.flatMap((position, ply) => {
            const value = standing(line, ply);
            return value === null ? [] : [[x(ply), HEIGHT / 2 - (HEIGHT / 2 - 4) * value]];
        });
        const { sides } = GAMES[line.game];
        fill(
            element,
            points.length > 1 &&
                svg('path', {
                    class: 'area',
                    d: `M${points[0][0]} ${HEIGHT / 2} ${points.join(' ')}V${HEIGHT / 2}`,
                }),
            svg('path', { class: 'axis', d: `M0 ${HEIGHT / 2}H${WIDTH}M${x(shown)} 0V${HEIGHT}` }),
            svg('polyline', { points: points.join(' ') }),
            svg('text', { x: 6, y: 14 }, `${sides[0]} leads`),
            svg('text', { x: 6, y: HEIGHT - 6 }, `${sides[1]} leads`),
        );
    }
    return { element, draw };
}
