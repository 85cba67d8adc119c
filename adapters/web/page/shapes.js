// What the boards are drawn with. A cell is about 100 units wide.
import { svg } from './dom.js';

export const MOVE_MS = 170;

/** @param {Point} size @param {number} rx */
export function plate([width, height], rx = 18) {
    return svg('rect', { class: 'plate', x: 2, y: 2, width: width - 4, height: height - 4, rx });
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

/** @param {number} column */
export function letter(column) {
    return String.fromCharCode('a'.charCodeAt(0) + column);
}

/**
 * The column and row of a name like c2, from 0.
 * @param {string} name
 * @returns {Point}
 */
export function readCell(name) {
    return [name.charCodeAt(0) - 'a'.charCodeAt(0), Number(name.slice(1)) - 1];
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
