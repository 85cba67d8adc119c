// How the page draws Clobber, and what it says about it.
import { range } from '../../web/page/dom.js';
import {
    caption,
    cellName,
    cellsOf,
    disc,
    letter,
    path,
    plate,
    readCell,
    readGrid,
    slide,
    square,
    writeGrid,
} from '../../web/page/shapes.js';

const MARGIN = 44;

/** @param {string} move */
function endsOf(move) {
    return move.match(/[a-z]+\d+/g) || [];
}

/** @param {View} view @returns {Scene} */
function draw({ fen, flipped, last, before }) {
    const grid = readGrid(fen).reverse();
    const rows = grid.length;
    const columns = grid[0].length;
    /** @type {Point} */
    const size = [100 * columns + 2 * MARGIN, 100 * rows + 2 * MARGIN];
    /** @type {(cell: Point) => Point} */
    const centre = ([column, row]) => [
        MARGIN + 50 + 100 * (flipped ? columns - 1 - column : column),
        MARGIN + 50 + 100 * (flipped ? row : rows - 1 - row),
    ];
    const [from, to] = last ? endsOf(last.move).map(name => centre(readCell(name))) : [];
    /** @type {Element[]} */
    const art = [
        plate(size),
        ...range(columns).map(i => caption([centre([i, 0])[0], size[1] - 23], letter(i), 24)),
        ...range(rows).map(i => caption([23, centre([0, i])[1]], i + 1, 24)),
    ];
    /** @type {Element[]} */
    const stones = [];
    grid.forEach((symbols, row) =>
        symbols.forEach((symbol, column) => {
            const at = centre([column, row]);
            const arrived = String(at) === String(to);
            art.push(path(square(at, 100), (row + column) % 2 ? 'tile' : 'tile odd'));
            if (symbol === '.') {
                return;
            }
            const stone = disc(at, 36, symbol === 'P' ? 'light' : 'dark');
            if (arrived && before) {
                stones.push(slide(stone, from, to));
            } else {
                stones.unshift(stone);
            }
        }),
    );
    if (last) {
        art.push(path(square(from, 92) + square(to, 92), 'last'));
    }
    return {
        size,
        art: [...art, ...stones],
        piece: id => {
            const [column, row] = readCell(id);
            return disc([0, 0], 40, grid[row][column] === 'P' ? 'light' : 'dark');
        },
        spot: id => {
            const at = centre(readCell(id));
            return { at, radius: 46, label: id, outline: square(at, 92) };
        },
    };
}

/**
 * Puts a stone on a cell, or takes it off if it is there already.
 * @param {string} fen
 * @param {string} cell
 * @param {string} stone
 */
function paint(fen, cell, stone) {
    const grid = readGrid(fen).reverse();
    const [column, row] = readCell(cell);
    grid[row][column] = grid[row][column] === stone ? '.' : stone;
    return writeGrid(grid.reverse()).replace(/\.+/g, run => `${run.length}`);
}

/** @param {string} fen @param {number} side @param {string} move */
function frames(fen, side, move) {
    const [from, to] = endsOf(move);
    return [paint(paint(fen, from, '.'), to, 'Pp'[side])];
}

/** @type {Game} */
export const game = {
    title: 'Clobber',
    blurb: 'Take a neighbour, move last',
    help: () =>
        'Choose one of your stones, then an enemy stone beside it, which it replaces. ' +
        'Whoever cannot move loses.',
    sample: 'Pp1p/pPPP/1ppp/pP1P w',
    sides: ['White', 'Black'],
    inks: ['light', 'dark'],
    turns: true,
    fields: [
        { name: 'Rows', label: 'Rows', value: '6', range: [1, 16] },
        { name: 'Cols', label: 'Columns', value: '5', range: [1, 16] },
    ],
    draw,
    frames,
    clicks: (fen, side, move) => endsOf(move),
    describe: move => endsOf(move).join(' takes '),
    notate: moves => moves.map(move => endsOf(move).join('×')),
    measure: fen => ({ Rows: readGrid(fen).length, Cols: readGrid(fen)[0].length }),
    explain: (fen, winner) => ({
        why: `${game.sides[1 - winner]} has no move: no stone is beside an enemy stone.`,
    }),
    editor: {
        brushes: { P: 'White stone', p: 'Black stone', '.': 'Empty' },
        sides: ['w', 'b'],
        spots: board => cellsOf(readGrid(board)).map(cellName),
        paint,
    },
};
