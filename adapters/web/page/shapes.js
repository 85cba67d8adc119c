// What the boards are drawn with. A cell is about 100 units wide.
import { svg } from './dom.js';

export const MOVE_MS = 170;

/** @param {Point} size @param {number} rx */
export function plate([width, height], rx = 18) {
    return svg('rect', { class: 'plate', x: 2, y: 2, width: width - 4, height: height - 4, rx });
}

/** @param {Scene} scene @param {Element[]} more drawn on top */
export function thumbnail({ size, art }, ...more) {
    const viewBox = `0 0 ${size.join(' ')}`;
    return svg('svg', { class: 'thumbnail', viewBox, 'aria-hidden': 'true' }, ...art, ...more);
}

/** @param {Point} centre @param {number} r @param {string} kind */
export function disc([cx, cy], r, kind) {
    return svg('circle', { class: kind, cx, cy, r });
}

/** @param {Point} centre @param {number} side */
export function square([x, y], side) {
    return `M${x - side / 2} ${y - side / 2}h${side}v${side}h${-side}z`;
}

/** @param {string} d @param {string} kind */
export function path(d, kind) {
    return svg('path', { class: kind, d });
}

/**
 * @param {Point} centre
 * @param {string | number} words
 * @param {number} size
 * @param {string} kind
 */
export function caption([x, y], words, size, kind = 'coordinate') {
    return svg('text', { class: kind, x, y, 'font-size': size }, String(words));
}

const ALPHABET = 'abcdefghijklmnopqrstuvwxyz';

/**
 * After z come aa, ab and so on.
 * @param {number} column
 */
export function letter(column) {
    return (ALPHABET[Math.floor(column / 26) - 1] || '') + ALPHABET[column % 26];
}

/**
 * The column and row of a name like c2, from 0.
 * @param {string} name
 * @returns {Point}
 */
export function readCell(name) {
    const letters = name.replace(/\d/g, '');
    const column = [...letters].reduce((sum, each) => 26 * sum + ALPHABET.indexOf(each) + 1, 0);
    return [column - 1, Number(name.slice(letters.length)) - 1];
}

/**
 * A fen's board, as rows of letters.
 * @param {string} fen
 */
export function readGrid(fen) {
    return fen
        .split(' ')[0]
        .split('/')
        .map(row => row.replace(/\d+/g, run => '.'.repeat(Number(run))).split(''));
}

/** @param {string[][]} grid */
export function writeGrid(grid) {
    return grid.map(row => row.join('')).join('/');
}

/**
 * Every column and row of a grid.
 * @param {string[][]} grid
 * @returns {Point[]}
 */
export function cellsOf(grid) {
    return grid.flatMap((row, y) => row.map((symbol, x) => /** @type {Point} */ ([x, y])));
}

/** @param {Point} cell */
export function cellName([column, row]) {
    return `${letter(column)}${row + 1}`;
}

/**
 * Has the element arrive where it is drawn.
 * @param {Element} element
 * @param {Point} from
 * @param {Point} to
 */
export function slide(element, from, to) {
    const offset = `translate(${from[0] - to[0]}px, ${from[1] - to[1]}px)`;
    element.setAttribute('data-moving', '');
    element.animate([{ transform: offset }, { transform: 'none' }], {
        duration: MOVE_MS,
        easing: 'ease-out',
    });
    return element;
}
