// A game as a record, and its source: the form in which it came, and in which it goes out again.
import { parseShown } from './backend.js';
import { capitalised } from './dom.js';
import { GAMES } from './games.js';
import { hash } from './hash.js';
import { isScore } from './score.js';
import { keepLarge, recallLarge } from './storage.js';
import {
    addLine,
    childOf,
    endingOf,
    endOf,
    lineTo,
    mainLine,
    newTree,
    openingOf,
    resultOf,
    setEnding,
    setOpening,
} from './tree.js';

/** @param {any} record @returns {Line} */
export function lineOf(record) {
    const rules = Object.entries(record.rules || {}).map(([name, value]) => [
        capitalised(name),
        String(value),
    ]);
    return {
        game: record.game,
        rules: Object.fromEntries(rules),
        start: record.start || null,
        moves: Array.isArray(record.moves) ? record.moves : [],
    };
}

/**
 * Gives the main line the players' own scores.
 * @param {Tree} tree
 * @param {{scores?: unknown, opening?: unknown}} record
 */
export function setClaims(tree, { scores, opening }) {
    mainLine(tree).forEach(node => {
        const score = Array.isArray(scores) && scores[node.ply - (Number(opening) || 0)];
        node.claim = isScore(score) ? score : null;
    });
}

/** @param {Tree} tree @param {Notes} notes */
function setComments({ root }, { lines }) {
    for (const { start, moves, comments = {} } of lines.flatMap(line => line || [])) {
        /** @type {GameNode | undefined} */
        let node = start === root.position.fen ? root : undefined;
        for (; node; node = childOf(node, moves[node.ply])) {
            node.comment = comments[node.ply];
        }
    }
}

/**
 * Returns how many it could not add: those that start elsewhere, are illegal, or were not read.
 * @param {Tree} tree
 * @param {Notes} notes
 * @param {AbortSignal} signal
 */
async function addVariations(tree, { lines }, signal) {
    const fitting = lines.flatMap(line =>
        line && line.start === tree.root.position.fen ? [line] : [],
    );
    let missing = lines.length - fitting.length;
    Object.assign(tree.rules, ...fitting.map(({ rules }) => rules)); // one may swap
    for (const { moves } of fitting) {
        await addLine(tree, moves, signal).catch(error => {
            if (error.status !== 400) {
                throw error;
            }
            missing++;
        });
    }
    return missing;
}

/** @param {Tree} tree */
function mainMoves(tree) {
    return lineTo(tree, endOf(tree.root)).moves.join(' ');
}

/**
 * Gives the tree its source. It is too long for an address, which names it by its key.
 * @param {Tree} tree
 * @param {Arrival} arrival
 */
export function setSource(tree, arrival) {
    const key = hash(arrival.record + (arrival.file ? hash(arrival.file.bytes) : ''));
    tree.source = { ...arrival, key, main: mainMoves(tree) };
}

/**
 * @param {Arrival} arrival
 * @param {AbortSignal} signal
 * @returns {Promise<{tree: Tree, last: GameNode, problem: string}>} `last` ends the game itself
 */
export async function treeFromRecord(arrival, signal) {
    const { notes = { lines: [] } } = arrival;
    const record = parseShown(arrival.record);
    const tree = await newTree(lineOf(record), signal);
    const last = endOf(tree.root);
    tree.names = [String(record.p1 || ''), String(record.p2 || '')];
    setClaims(tree, record);
    setOpening(tree, Number(record.opening));
    setEnding(last, record);
    const missing = await addVariations(tree, notes, signal);
    setComments(tree, notes);
    setSource(tree, arrival);
    const problem = `${missing} of its ${notes.lines.length} lines cannot be shown; the SGF keeps them.`;
    return { tree, last, problem: missing ? problem : '' };
}

/** @param {Tree} tree */
export async function keepSource({ source }) {
    if (source) {
        await keepLarge(`source ${source.key}`, source);
    }
}

/** @param {Tree} tree @param {string} key */
export async function recallSource(tree, key) {
    tree.source = await recallLarge(`source ${key}`);
    if (tree.source && tree.source.notes) {
        setComments(tree, tree.source.notes);
    }
    const source = unchangedSource(tree);
    if (source) {
        setClaims(tree, JSON.parse(source.record));
    }
}

/**
 * The source, while the main line is still the one that came.
 * @param {Tree} tree
 */
export function unchangedSource(tree) {
    return tree.source && tree.source.main === mainMoves(tree) ? tree.source : undefined;
}

/**
 * The main line as a line of JSON. The same game always gets the same `match`, so that
 * `plywood report` counts two downloads of it once.
 * @param {Tree} tree
 * @param {string} salt tells apart two games with the same moves
 */
export function toRecord(tree, salt = '') {
    const last = endOf(tree.root);
    const [p1, p2] = tree.names.map((name, side) =>
        tree.names[0] === tree.names[1] ? `${name} ${GAMES[tree.game].sides[side]}`.trim() : name,
    );
    const { reason = 'rules', detail = '' } = endingOf(last) || {};
    const played = { ...lineTo(tree, last), p1, p2, result: resultOf(last), reason };
    const scores = mainLine(tree).map(({ claim = null }) => claim);
    const opening = openingOf(tree);
    return `${JSON.stringify({
        format: 1,
        match: `web-${hash(salt + JSON.stringify(played))}`,
        index: 0,
        ...played,
        ...(detail && { detail }),
        opening,
        scores: scores.slice(opening, -1),
    })}\n`;
}
