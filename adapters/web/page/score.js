// Scores as winning chances, and the marks that a review gives to moves.

/** @param {unknown} score @returns {score is Score} */
export function isScore(score) {
    return typeof score === 'number' || /^mate -?\d+$/.test(String(score));
}

/**
 * Orders scores: any proved win above any estimate, and a quicker one higher.
 * @param {Score} score
 */
export function worth(score) {
    if (typeof score === 'number') {
        return score;
    }
    const plies = Number(score.split(' ')[1]);
    return (plies > 0 ? 1e6 : -1e6) - plies;
}

/**
 * In percent. On Elo's scale of 400, +100 is 64%.
 * @param {Game} game
 * @param {Score} score
 */
export function chance({ scale = 400 }, score) {
    return 100 / (1 + 10 ** (-worth(score) / scale));
}

/** @param {Game} game @param {Score} score */
export function shortScore(game, score) {
    if (typeof score === 'string') {
        return worth(score) > 0 ? 'win' : 'loss';
    }
    if (!game.margin) {
        return `${Math.min(Math.max(Math.round(chance(game, score)), 1), 99)}%`; // 100% would be a proof
    }
    const size = Math.abs(score / 100).toFixed(Math.abs(score) < 995 ? 1 : 0);
    return Number(size) === 0 ? '0' : (score > 0 ? '+' : '−') + size;
}

/**
 * A score at a node, as one side sees it. In a finished game, the result takes its place.
 * @param {GameNode} node
 * @param {number} side
 * @param {Score | null | undefined} score
 * @returns {Score | null}
 */
export function scoreFor({ position }, side, score) {
    if (position.result !== 'none') {
        return position.result === 'draw'
            ? 0
            : `mate ${position.result === `p${side + 1}win` ? 1 : -1}`;
    }
    if (!isScore(score) || position.side === side) {
        return isScore(score) ? score : null;
    }
    return typeof score === 'number' ? -score : `mate ${worth(score) > 0 ? -1 : 1}`;
}

/**
 * What a review makes of the move that led to a node; null until it has seen both positions, and
 * for a move that was given. It follows core/analysis/marks.c.
 * @param {Game} game
 * @param {GameNode} node
 */
export function judge(game, node) {
    const { parent, evaluation } = node;
    const { score: before = 0, best = '' } = (parent && parent.evaluation) || {};
    if (!parent || !best || node.isGiven) {
        return null;
    }
    const { side } = parent.position;
    const after = scoreFor(node, side, evaluation && evaluation.best ? evaluation.score : null);
    if (after === null) {
        return null;
    }
    const areProofs = typeof before === 'string' && typeof after === 'string';
    const lost = node.move === best && !areProofs ? 0 : chance(game, before) - chance(game, after);
    const loss = Math.round(10 * lost) / 10;
    const mark = (game.marks || []).find(
        ({ share, least, most }) =>
            loss >= Math.min(Math.max(share * chance(game, before), least), most),
    );
    return { parent, side, before, after, best, mark, loss };
}

/** @param {Game} game @param {GameNode} node */
export function markOf(game, node) {
    const judgement = judge(game, node);
    return judgement ? judgement.mark : undefined;
}
