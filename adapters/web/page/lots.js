// Boards that are drawn by chance, as Labyrinth's mazes are.
import { analyse } from './backend.js';
import { range } from './dom.js';
import { GAMES } from './games.js';
import { scoreFor, worth } from './score.js';
import { newTree } from './tree.js';

const BOARDS_DRAWN = 12;
const GLANCE_MS = 100;

/**
 * Whether the engine finds the start position won for a side.
 * @param {Tree} tree
 * @param {number} side
 * @param {AbortSignal} signal
 */
async function favours({ game, rules, root }, side, signal) {
    const body = { game, rules, start: root.position.fen, movetime: GLANCE_MS };
    const {
        lines: [best],
    } = await analyse(body, signal);
    return Boolean(best) && worth(scoreFor(root, side, best.score) || 0) > 0;
}

/**
 * The line as a tree. If its board is left to chance, it is the most promising of a few.
 * @param {Line} line
 * @param {number} side of a person who plays the engine, and must be able to win; or -1
 * @param {AbortSignal} signal
 * @returns {Promise<Tree>}
 */
export async function drawLots(line, side, signal, redraws = 2) {
    const { appeal } = GAMES[line.game];
    const { BoardSeed, ...rules } = line.rules;
    if (!appeal || BoardSeed || line.start) {
        return newTree(BoardSeed ? line : { ...line, rules }, signal);
    }
    const trees = await Promise.all(
        range(BOARDS_DRAWN).map(() => {
            const seed = String(Math.floor(Math.random() * 1e6));
            return newTree({ ...line, rules: { ...rules, BoardSeed: seed } }, signal);
        }),
    );
    trees.sort((a, b) => appeal(b.root.position.fen) - appeal(a.root.position.fen));
    for (const tree of trees) {
        // A busy server may refuse the search, which must not stop the game.
        if (side < 0 || (await favours(tree, side, signal).catch(() => true))) {
            return tree;
        }
    }
    return redraws > 0 ? drawLots(line, side, signal, redraws - 1) : trees[0];
}
