// A game as a tree of variations. Every node has its position, which the referee gives.
import { ask } from './backend.js';
import { GAMES, gameNamed } from './games.js';

const MOVES_PER_REQUEST = 400;

/**
 * The positions along a line, from a ply on.
 * @param {Line} line
 * @param {number} from
 * @param {AbortSignal} signal
 */
export async function trace(line, from, signal) {
    /** @type {Position[]} */
    const positions = [];
    for (let ply = from; ply <= line.moves.length; ply = from + positions.length) {
        const body = { ...line, moves: line.moves.slice(0, ply + MOVES_PER_REQUEST), from: ply };
        positions.push(...(await ask('trace', { body, signal })).positions);
    }
    return positions;
}

/** @param {string} game @param {string[]} moves */
function spelt(game, moves) {
    return gameNamed(game).plain ? moves : moves.map(move => String(move).toLowerCase());
}

/**
 * A board that was given outranks the rules that only shape the usual one, such as its size.
 * @param {Game} game
 * @param {Rules} given
 * @param {string} fen
 */
function fitted({ measure, fields }, given, fen) {
    const rules = { ...given };
    const sizes = measure ? measure(fen) : {};
    for (const { name, range: [least, most] = [0, 0] } of fields) {
        const size = sizes[name];
        if (name in rules && Number.isInteger(size) && size >= least && size <= most) {
            rules[name] = String(size);
        } else if (name in sizes) {
            delete rules[name];
        }
    }
    return rules;
}

/** @param {Line} line @param {AbortSignal} signal @returns {Promise<Tree>} */
export async function newTree({ game, rules, start, moves: given }, signal) {
    const moves = spelt(game, given);
    const [position, ...later] = await trace({ game, rules, start, moves }, 0, signal);
    /** @type {GameNode} */
    const root = { move: '', ply: 0, parent: null, children: [], position };
    later.reduce((node, each, i) => addChild(node, moves[i], each), root);
    return { game, rules: fitted(GAMES[game], rules, position.fen), root, names: ['', ''] };
}

/** @param {GameNode} node @param {string} move */
export function childOf(node, move) {
    return node.children.find(child => child.move === move);
}

/**
 * A child that is there already is kept, but its position replaces a guess.
 * @param {GameNode} parent
 * @param {string} move
 * @param {Position} position
 */
export function addChild(parent, move, position) {
    let child = childOf(parent, move);
    if (!child) {
        child = { move, ply: parent.ply + 1, parent, children: [], position };
        parent.children.push(child);
    }
    child.position = child.position.guessed ? position : child.position;
    return child;
}

/**
 * Adds a move at once, with a guess at its position. `addLine` puts the true one in its place.
 * @param {Tree} tree
 * @param {GameNode} node
 * @param {string} move
 */
export function addGuess({ game }, node, move) {
    const { fen, side, count, drawing } = node.position;
    const [after = fen] = GAMES[game].frames(fen, side, move).slice(-1);
    return addChild(node, move, {
        fen: after,
        side,
        count,
        drawing,
        result: 'none',
        guessed: true,
    });
}

/**
 * Adds these moves from the root, as far as they are new. Returns the last one's node.
 * @param {Tree} tree
 * @param {string[]} given
 * @param {AbortSignal} signal
 */
export async function addLine(tree, given, signal) {
    const moves = spelt(tree.game, given);
    let node = tree.root;
    for (let next; (next = childOf(node, moves[node.ply])) && !next.position.guessed; ) {
        node = next;
    }
    const positions = await trace({ ...lineTo(tree, node), moves }, node.ply + 1, signal);
    return positions.reduce((parent, each) => addChild(parent, moves[parent.ply], each), node);
}

/** @param {GameNode} node */
export function remove(node) {
    const { parent } = node;
    if (parent) {
        parent.children = parent.children.filter(child => child !== node);
    }
}

/**
 * Makes the main line run through the node, and end there if a game did. The old one becomes a
 * variation.
 * @param {GameNode} last
 */
export function promote(last) {
    last.isPlayedOn = false;
    for (let node = last; node.parent; node = node.parent) {
        remove(node);
        node.parent.children.unshift(node);
        node.parent.isPlayedOn = true;
    }
}

/**
 * The nodes from the root to this one, so that the index is the ply.
 * @param {GameNode} last
 */
export function pathTo(last) {
    const path = [];
    for (let node = /** @type {GameNode | null} */ (last); node; node = node.parent) {
        path.push(node);
    }
    return path.reverse();
}

/** @param {Tree} tree @param {GameNode} node @returns {Line} */
export function lineTo({ game, rules, root }, node) {
    const [, ...moves] = pathTo(node).map(({ move }) => move);
    return { game, rules, start: root.position.fen, moves };
}

/**
 * The next node of the same line. Whatever is played after a game's end is a variation.
 * @param {GameNode} node
 * @returns {GameNode | undefined}
 */
export function nextOf(node) {
    return endingOf(node) ? undefined : node.children[0];
}

/** @param {GameNode} first */
export function endOf(first) {
    let node = first;
    for (let next; (next = nextOf(node)); ) {
        node = next;
    }
    return node;
}

/** @param {Tree} tree */
export function mainLine({ root }) {
    return pathTo(endOf(root));
}

/**
 * The last node that two lines share.
 * @param {GameNode} a
 * @param {GameNode} b
 */
export function forkOf(a, b) {
    const path = pathTo(b);
    return pathTo(a).reduce((last, node) => (node === path[node.ply] ? node : last));
}

/**
 * Every node, each before its children.
 * @param {Tree} tree
 */
export function allNodes({ root }) {
    const nodes = [];
    for (let stack = [root], node; (node = stack.pop()); ) {
        nodes.push(node);
        stack.push(...[...node.children].reverse());
    }
    return nodes;
}

/**
 * An ending is set aside, but not lost, while the main line runs on through it.
 * @param {GameNode} node
 */
export function endingOf({ ending, isPlayedOn, children }) {
    return isPlayedOn && children.length ? undefined : ending;
}

/** @param {GameNode} node */
export function resultOf(node) {
    return (endingOf(node) || node.position).result;
}

/**
 * The first moves of the main line were imposed on the players.
 * @param {Tree} tree
 * @param {number} plies
 */
export function setOpening(tree, plies) {
    mainLine(tree).forEach(node => (node.isGiven = node.ply > 0 && node.ply <= plies));
}

/** @param {Tree} tree */
export function openingOf(tree) {
    return mainLine(tree).filter(({ isGiven }) => isGiven).length;
}

/**
 * Notes how a game ended, unless its last position says so.
 * @param {GameNode} node
 * @param {Partial<Ending>} ending
 */
export function setEnding(node, { result = '', reason, detail }) {
    delete node.ending;
    if (/^(p[12]win|draw|bothlose)$/.test(result) && result !== node.position.result) {
        node.ending = { result, reason: String(reason || 'rules'), detail: String(detail || '') };
    }
}

/**
 * The game's one-player problem, if the tree is one.
 * @param {Tree} tree
 */
export function soloOf({ game, rules, root }) {
    const { solo } = GAMES[game];
    return solo && solo.is(rules, root.position.fen) ? solo : null;
}
