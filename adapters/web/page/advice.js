// Draws what is laid over a board: values, arrows, a winning chain, a route.
import { svg } from './dom.js';
import { shortScore, worth } from './score.js';
import { caption, disc, path } from './shapes.js';

/** @param {Spot} spot @param {string} kind */
export function drawOutline({ at, radius, outline }, kind) {
    return outline ? path(outline, kind) : disc(at, radius, kind);
}

/**
 * At the foot of its spot, so that a piece there still shows.
 * @param {Game} game
 * @param {Spot} spot
 * @param {Score} score
 * @param {boolean} isBest
 */
export function drawValue(game, { at: [x, y], vacant }, score, isBest) {
    const kind = isBest ? 'best' : worth(score) < 0 ? 'bad' : 'good';
    const transform = vacant ? `translate(${x} ${y}) scale(1.3)` : `translate(${x} ${y + 29})`;
    return svg(
        'g',
        { class: `value ${kind}`, transform },
        svg('rect', { x: -33, y: -15, width: 66, height: 30, rx: 15 }),
        caption([0, 0], shortScore(game, score), 22, ''),
    );
}

/**
 * Outlines a move's spots, with an arrow if there are two.
 * @param {Scene} scene
 * @param {string[]} clicks
 * @param {string} kind
 */
export function drawMove(scene, clicks, kind) {
    const spots = clicks.map(scene.spot);
    const marks = spots.map(spot => drawOutline(spot, `pointed ${kind}`));
    if (spots.length < 2) {
        return marks;
    }
    const [from, to] = spots.map(({ at }) => at);
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const arrow = svg('path', {
        class: `arrow ${kind}`,
        d: `M20 -7H${Math.hypot(dx, dy) - 34}v-13l30 20l-30 20v-13H20z`,
        transform: `translate(${from}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`,
    });
    return [...marks, arrow];
}

/** @param {Scene} scene @param {string[]} spots */
export function drawWinning(scene, spots) {
    const line = `M${spots.map(id => scene.spot(id).at)}`;
    return spots.length > 1
        ? [path(line, 'winning')]
        : spots.map(id => drawOutline(scene.spot(id), 'winning'));
}

/** @param {Scene} scene @param {Advice} advice */
export function drawRoute(scene, { route = [], origin }) {
    const stops = route.map(id => scene.spot(id).at);
    return [
        ...(origin ? [path(`M${scene.spot(origin).at} ${stops}`, 'route')] : []),
        ...stops.map((at, i) =>
            svg(
                'g',
                { class: 'stop' },
                disc(at, origin ? 30 : 40, ''),
                caption(at, i + 1, i < 99 ? 36 : 26, ''),
            ),
        ),
    ];
}
