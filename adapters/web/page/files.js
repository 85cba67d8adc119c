// Games coming in, from a file or pasted. The backend reads every form of text, and this browser
// keeps the bytes, so an opened file can be opened again.
import { boardAddress } from './address.js';
import { askText } from './backend.js';
import { notifyNext } from './dom.js';
import { hash } from './hash.js';
import { keepSource, lineOf, treeFromRecord } from './record.js';
import { forget, forgetLarge, keepLarge, recallAll, remember } from './storage.js';
import { endOf, newTree, setEnding } from './tree.js';

const LARGEST_FILE_MB = 32;

/** @param {KeptFile} file @returns {Promise<Import>} */
export async function importGames({ name, bytes, game = '' }) {
    const call = { query: { name, game }, body: new Blob([bytes]) };
    return JSON.parse(await askText('import', call));
}

/** @returns {OpenedFile[]} */
export function openedFiles() {
    return recallAll('opened');
}

/** @param {OpenedFile} file */
export async function forgetFile({ key }) {
    forget(`opened ${key}`);
    await forgetLarge(key);
}

/**
 * Lists it on the home screen, and goes there.
 * @param {string} key of its content in storage
 * @param {string} name
 * @param {string} address
 */
function enter(key, name, address) {
    remember(`opened ${key}`, { key, name, address, updated: Date.now() });
    location.hash = address;
}

/**
 * Shows several games as records, and one on the analysis board.
 * @param {KeptFile} file
 * @param {Import} answer
 * @param {AbortSignal} signal
 */
async function show(file, answer, signal) {
    if (answer.file) {
        const key = `f${hash(file.bytes)}`;
        await keepLarge(`file ${key}`, { ...file, id: answer.file });
        enter(`file ${key}`, file.name, `#records?file=${key}`);
        return;
    }
    const { record, notes, position } = answer;
    const arrival = { record, notes, file: position ? undefined : file };
    const { tree, last, problem } = await treeFromRecord(arrival, signal);
    await keepSource(tree);
    notifyNext(answer.problem || problem);
    const { key } = /** @type {Source} */ (tree.source);
    enter(`source ${key}`, file.name, boardAddress(tree, last));
}

/** @param {File} chosen @param {AbortSignal} signal */
export async function openFile(chosen, signal) {
    if (chosen.size > LARGEST_FILE_MB << 20) {
        throw new Error(`the file is over ${LARGEST_FILE_MB} MB; open it with plywood web FILE`);
    }
    const file = { name: chosen.name, bytes: new Uint8Array(await chosen.arrayBuffer()) };
    await show(file, await importGames(file), signal);
}

/**
 * Reads what was pasted. A position or a list of moves takes the rules that it lacks from `base`.
 * @param {string} text
 * @param {{game: string, rules: Rules}} base
 */
export async function readPasted(text, base) {
    const bytes = new TextEncoder().encode(text);
    const answer = await importGames({ name: 'Pasted games', bytes, game: base.game });
    const line = lineOf(JSON.parse(answer.record));
    if (answer.position && line.game === base.game) {
        line.rules = { ...base.rules, ...line.rules };
    }
    if (answer.position && line.start) {
        delete line.rules.BoardSeed; // this board is not the one of that number
    }
    const file = { name: `pasted.${answer.notes ? 'sgf' : 'jsonl'}`, bytes, game: base.game };
    return { line, answer, file };
}

/** @param {string} text @param {{game: string, rules: Rules}} base @param {AbortSignal} signal */
export async function openPasted(text, base, signal) {
    const { line, answer, file } = await readPasted(text, base);
    if (answer.file || !answer.position) {
        await show(file, answer, signal);
        return;
    }
    const tree = await newTree(line, signal);
    setEnding(endOf(tree.root), JSON.parse(answer.record));
    notifyNext(answer.problem);
    location.hash = boardAddress(tree, endOf(tree.root), { analysis: 'on' });
}
