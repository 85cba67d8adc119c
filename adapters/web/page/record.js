// Games coming in and going out. The server reads every form of text, and answers with records.
import { ask, askText, parseShown } from './backend.js';
import { capitalised, html, notify, recall, remember } from './dom.js';
import { GAMES } from './games.js';
import { isScore } from './score.js';
import { endOf, lineTo, mainLine, newTree, resultOf, setEnding } from './tree.js';

const LARGEST_UPLOAD_MB = 32;

/**
 * FNV-1a, in hexadecimal.
 * @param {string} text
 */
function hash(text) {
    let bits = 0xcbf29ce484222325n;
    for (let i = 0; i < text.length; i++) {
        bits = BigInt.asUintN(64, (bits ^ BigInt(text.charCodeAt(i))) * 0x100000001b3n);
    }
    return bits.toString(16);
}

/**
 * Has the server read a file or a text. With several games, it keeps them as a record file.
 * @param {Blob | string} data
 * @param {Record<string, string>} hints the `game` of a bare position, and the file's `name`
 * @returns {Promise<{record: string, position: boolean, file?: string}>} the first game, whether it
 *     is only a position or a list of moves, and that file's id
 */
export async function importGames(data, hints) {
    const body = new Blob([data]);
    if (body.size > LARGEST_UPLOAD_MB << 20) {
        throw new Error(`the file is over ${LARGEST_UPLOAD_MB} MB; open it with plywood web FILE`);
    }
    const answer = JSON.parse(await askText('import', { query: hints, body }));
    if (answer.problem && !answer.file) {
        // It is said on the page that shows the game.
        addEventListener('hashchange', () => notify(answer.problem), { once: true });
    }
    return answer;
}

/** @param {any} record @returns {Line} */
function lineOf(record) {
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

/** @param {string} text a line of JSON @param {AbortSignal} signal */
export async function treeFromRecord(text, signal) {
    const record = parseShown(text);
    const tree = await newTree(lineOf(record), signal);
    tree.names = [String(record.p1 || ''), String(record.p2 || '')];
    tree.source = record.start ? { record: text } : undefined;
    setClaims(tree, record);
    setEnding(endOf(tree.root), record);
    return tree;
}

/**
 * Reads what was pasted. A position or a list of moves takes the rules that it lacks from `base`.
 * @param {string} text
 * @param {{game: string, rules: Rules}} base
 * @returns {Promise<{line: Line, record: string, file?: string}>} `record` is '' for those two
 */
export async function readPasted(text, base) {
    const { record, position, file } = await importGames(text, {
        game: base.game,
        name: 'Pasted games',
    });
    const line = lineOf(JSON.parse(record));
    if (position && line.game === base.game) {
        line.rules = { ...base.rules, ...line.rules };
    }
    return { line, record: position ? '' : record, file };
}

/**
 * Keeps the file that a game came in, if that is SGF.
 * @param {Tree} tree
 * @param {Blob} blob
 * @param {string} name
 */
export async function keepFile({ source }, blob, name) {
    const bytes = Array.from(new Uint8Array(await blob.arrayBuffer()), byte =>
        String.fromCharCode(byte),
    ).join('');
    if (source && !/^\W*\{/.test(bytes) && bytes.includes('(')) {
        source.file = { name, bytes };
    }
}

/**
 * A source is too long for the address, so this tab keeps it. Returns its key.
 * @param {Source} source
 */
export function keepSource(source) {
    const key = hash(source.record);
    remember(`source ${key}`, source);
    return key;
}

/** @param {Tree} tree @param {string} key */
export function recallSource(tree, key) {
    tree.source = recall(`source ${key}`) || undefined;
    if (tree.source && isUnchanged(tree)) {
        setClaims(tree, JSON.parse(tree.source.record));
    }
}

/** @param {Tree} tree */
function isUnchanged(tree) {
    const { moves } = lineTo(tree, endOf(tree.root));
    const came = tree.source && lineOf(JSON.parse(tree.source.record)).moves;
    return Boolean(came) && String(came).toLowerCase() === String(moves).toLowerCase();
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
    const { reason = 'rules', detail = '' } = last.ending || {};
    const played = { ...lineTo(tree, last), p1, p2, result: resultOf(last), reason };
    const scores = mainLine(tree).map(({ claim = null }) => claim);
    return `${JSON.stringify({
        format: 1,
        match: `web-${hash(salt + JSON.stringify(played))}`,
        index: 0,
        ...played,
        ...(detail && { detail }),
        opening: 0,
        scores: scores.slice(0, -1),
    })}\n`;
}

/** @param {string} name @param {BlobPart} content */
function save(name, content) {
    const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
    html('a', { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * The main line's record, and a name for its file that tells it from other games.
 * @param {Tree} tree
 */
function namedRecord(tree) {
    const text = tree.source && isUnchanged(tree) ? tree.source.record : toRecord(tree);
    const { game, p1, p2, match, index } = JSON.parse(text);
    const parts = [game, p1, p2, String(match).slice(-8), index].map(part =>
        String(part)
            .replace(/[^\p{L}\p{N}]+/gu, '_')
            .slice(0, 40),
    );
    return { text, name: parts.join('-') };
}

/** @param {Tree} tree */
export function downloadRecord(tree) {
    const { text, name } = namedRecord(tree);
    save(`${name}.jsonl`, text);
}

/**
 * A game that came as SGF, and is unchanged, goes out as that very file.
 * @param {Tree} tree
 */
export async function downloadSgf(tree) {
    const file = tree.source && isUnchanged(tree) && tree.source.file;
    if (file) {
        save(
            file.name,
            Uint8Array.from(file.bytes, byte => byte.charCodeAt(0)),
        );
        return;
    }
    const { text, name } = namedRecord(tree);
    const body = { ...JSON.parse(text), ...lineTo(tree, endOf(tree.root)), as: 'sgf' };
    save(`${name}.sgf`, (await ask('export', { body })).text);
}
