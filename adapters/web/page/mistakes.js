// What a review makes of a whole game: each side's marks, and its worst moves.
import { chance, judge, markOf, worth } from './score.js';

const MOVES_NAMED = 3;
const HOPELESS = 1; // percent

/**
 * How many moves of each mark a side made.
 * @param {Game} game
 * @param {GameNode[]} line
 * @param {number} side
 */
export function tally(game, line, side) {
    const marks = line
        .filter(({ parent }) => parent && parent.position.side === side)
        .map(node => markOf(game, node));
    const counts = (game.marks || []).flatMap(mark => {
        const count = marks.filter(each => each === mark).length;
        return count ? [`${count} ${count === 1 ? mark.name : mark.plural}`] : [];
    });
    return counts.join(', ') || unmarked(game, line, side);
}

/**
 * Whether a side that had almost no chance left, and so could earn no mark, played a worse move.
 * @param {Game} game
 * @param {GameNode} node
 */
export function isFeeble(game, node) {
    const judgement = judge(game, node);
    if (!judgement || judgement.mark || judgement.best === node.move) {
        return false;
    }
    const { before, after } = judgement;
    return typeof before === 'number' && chance(game, before) < HOPELESS && worth(after) < before;
}

/** @param {Game} game @param {GameNode} node */
export function isWorthALook(game, node) {
    return Boolean(markOf(game, node)) || isFeeble(game, node);
}

/**
 * A side's worst moves, the worst first: those with marks, or else those that cost it most by the
 * engine's own score.
 * @param {Game} game
 * @param {GameNode[]} line
 * @param {number} side
 */
export function worstMoves(game, line, side) {
    const judged = line.flatMap(node => {
        const judgement = judge(game, node);
        return judgement && judgement.side === side
            ? [{ node, ...judgement, drop: worth(judgement.before) - worth(judgement.after) }]
            : [];
    });
    const marked = judged.filter(({ mark }) => mark).sort((a, b) => b.loss - a.loss);
    const feeble = judged
        .filter(({ node }) => isFeeble(game, node))
        .sort((a, b) => b.drop - a.drop);
    return [...marked, ...feeble].slice(0, MOVES_NAMED);
}

/**
 * What to say of a side that earned no mark.
 * @param {Game} game
 * @param {GameNode[]} line
 * @param {number} side
 */
function unmarked(game, line, side) {
    const first = line.map(node => judge(game, node)).find(each => each && each.side === side);
    if (!first || chance(game, first.before) >= HOPELESS) {
        return 'no mistakes found';
    }
    return typeof first.before === 'string'
        ? 'lost from the start, against best play'
        : 'far behind from the start';
}
