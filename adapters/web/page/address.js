// A tree as the query of an address, so that a reload or a bookmark brings all of it back.
import { keepSource, recallSource } from './record.js';
import { addLine, allNodes, endOf, forkOf, lineTo, newTree, pathTo, setEnding } from './tree.js';

/**
 * Rules are the keys with a capital.
 * @param {Line} line
 */
export function lineQuery({ game, rules, start, moves }) {
    return new URLSearchParams({ game, ...rules, start: start || '', moves: moves.join(' ') });
}

/** @param {URLSearchParams} query @returns {Line} */
export function lineFromQuery(query) {
    return {
        game: query.get('game') || '',
        rules: Object.fromEntries([...query].filter(([key]) => /^[A-Z]/.test(key))),
        start: query.get('start') || null,
        moves: wordsOf(query.get('moves')),
    };
}

/** @param {string | null} text */
function wordsOf(text) {
    return (text || '').split(' ').filter(Boolean);
}

/**
 * Like 35 or m-7 (a proved loss in 7); then, after a review, `_` and the best move.
 * @param {GameNode} node
 */
function writeEvaluation({ evaluation }) {
    const { score = '-', best = '' } = evaluation || {};
    return String(score).replace('mate ', 'm') + (best && `_${best}`);
}

/** @param {string} word @returns {GameNode['evaluation']} */
function readEvaluation(word = '') {
    const [, proved, number, best] = word.match(/^(m?)(-?\d+)(?:_(.+))?$/) || [];
    return number ? { score: proved ? `mate ${number}` : Number(number), best } : undefined;
}

/**
 * `moves` is the main line. Each `var` is how many moves it shares with the line before it, and
 * then its own. `line` and `ply` say where the board is. `end` is an ending off the main line's
 * end, and `given` the imposed moves; both name nodes by their order, which `evals` follows too.
 * @param {Tree} tree
 * @param {GameNode} shown
 */
function treeQuery(tree, shown) {
    const nodes = allNodes(tree);
    const last = endOf(tree.root);
    const ends = [last, ...nodes.filter(node => !node.children.length && node !== last)];
    const query = lineQuery(lineTo(tree, last));
    ends.slice(1).forEach((end, i) => {
        const { ply } = forkOf(ends[i], end);
        query.append('var', [ply, ...lineTo(tree, end).moves.slice(ply)].join(' '));
    });
    nodes.forEach((node, i) => {
        if (node.ending && node !== last) {
            query.append('end', JSON.stringify([i, node.ending, Boolean(node.isPlayedOn)]));
        }
    });
    const more = {
        line: ends.findIndex(end => pathTo(end)[shown.ply] === shown),
        ply: shown !== last && String(shown.ply),
        p1: tree.names[0],
        p2: tree.names[1],
        ...last.ending,
        record: tree.source && tree.source.key,
        given: nodes.flatMap((node, i) => (node.isGiven ? [i] : [])).join(' '),
        evals: nodes.some(node => node.evaluation) && nodes.map(writeEvaluation).join(' '),
    };
    Object.entries(more).forEach(([key, value]) => value && query.set(key, String(value)));
    return query;
}

/** @param {URLSearchParams} query @param {AbortSignal} signal */
export async function treeFromQuery(query, signal) {
    const tree = await newTree(lineFromQuery(query), signal);
    const ends = [endOf(tree.root)];
    setEnding(ends[0], Object.fromEntries(query));
    for (const [shared, ...own] of query.getAll('var').map(wordsOf)) {
        const { moves } = lineTo(tree, ends[ends.length - 1]);
        ends.push(await addLine(tree, [...moves.slice(0, Number(shared)), ...own], signal));
    }
    const evaluations = wordsOf(query.get('evals'));
    const given = wordsOf(query.get('given'));
    const nodes = allNodes(tree);
    nodes.forEach((node, i) => {
        node.evaluation = readEvaluation(evaluations[i]);
        node.isGiven = given.includes(String(i));
    });
    for (const [i, ending, isPlayedOn] of query.getAll('end').map(text => JSON.parse(text))) {
        setEnding(nodes[i], ending);
        nodes[i].isPlayedOn = isPlayedOn;
    }
    tree.names = [query.get('p1') || '', query.get('p2') || ''];
    if (query.has('record')) {
        await recallSource(tree, String(query.get('record')));
    }
    const end = ends[Number(query.get('line'))] || ends[0];
    return { tree, shown: pathTo(end)[Number(query.get('ply') || end.ply)] || end };
}

/**
 * @param {Tree} tree
 * @param {GameNode} shown
 * @param {Record<string, string | false>} view such as `analysis` or `review`, which are 'on'
 */
export function boardAddress(tree, shown, view = {}) {
    const query = treeQuery(tree, shown);
    Object.entries(view).forEach(([key, value]) => value && query.set(key, value));
    return `#board?${query}`;
}

/**
 * Takes a stage's game to the analysis board.
 * @param {import('./stage.js').Stage} stage
 * @param {Record<string, string>} view
 */
export async function explore({ tree, playback, you, flipped }, view = {}) {
    await keepSource(tree);
    const seat = { you: you >= 0 && String(you), turned: flipped && 'on' };
    location.hash = boardAddress(tree, playback.shown, { ...seat, ...view });
}
