// Games going out as files. One that is unchanged goes out as it came.
import { ask } from './backend.js';
import { html } from './dom.js';
import { toRecord, unchangedSource } from './record.js';
import { endOf, lineTo } from './tree.js';

/** @param {string} name @param {BlobPart} content */
export function save(name, content) {
    const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
    html('a', { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * The main line's record, and a name for its file that tells it from other games.
 * @param {Tree} tree
 */
function namedRecord(tree) {
    const source = unchangedSource(tree);
    const text = source ? source.record : toRecord(tree);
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
    const { file = undefined, notes = undefined } = unchangedSource(tree) || {};
    const { text, name } = namedRecord(tree);
    if (file && !notes) {
        save(file.name, file.bytes);
    } else {
        save(`${name}.jsonl`, text);
    }
}

/** @param {Tree} tree */
export async function downloadSgf(tree) {
    const { file = undefined, notes = undefined } = unchangedSource(tree) || {};
    const { text, name } = namedRecord(tree);
    if (file && notes) {
        save(file.name, file.bytes);
    } else if (notes && notes.text) {
        save(`${name}.sgf`, `${notes.text}\n`);
    } else {
        const body = { ...JSON.parse(text), ...lineTo(tree, endOf(tree.root)), as: 'sgf' };
        save(`${name}.sgf`, (await ask('export', { body })).text);
    }
}

/** @param {Solo} solo @param {string} fen */
export function saveInstance({ instance }, fen) {
    save('board.txt', `${instance(fen)}\n`);
}
