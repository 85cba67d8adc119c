// How the page draws Hex, and what it says about it.
import { range } from '../../web/page/dom.js';
import {
    caption,
    cellName,
    cellsOf,
    disc,
    letter,
    path,
    readCell,
    readGrid,
    writeGrid,
} from '../../web/page/shapes.js';

const RADIUS = 100 / Math.sqrt(3);
const ROW_HEIGHT = 1.5 * RADIUS;
const CORNERS = range(6)
    .map(i => (i * Math.PI) / 3)
    .map(angle => [RADIUS * Math.sin(angle), -RADIUS * Math.cos(angle)]);

/**
 * Where things are on a board of n cells a side. On a narrow screen it is given a quarter turn,
 * which makes the cells half as large again.
 * @param {number} n
 * @param {boolean} upright
 */
function geometry(n, upright) {
    const long = 150 * (n - 1) + 430;
    const short = ROW_HEIGHT * (n - 1) + 280;
    /** @type {(cell: Point, dx?: number, dy?: number) => Point} */
    const centre = ([column, row], dx = 0, dy = 0) => {
        const x = Math.round(225 + 100 * column + 50 * row + dx);
        const y = Math.round(150 + ROW_HEIGHT * row + dy);
        return upright ? [short - y, x] : [x, y];
    };
    /**
     * They count clockwise from the top.
     * @type {(cell: Point, which: number[]) => Point[]}
     */
    const corners = (cell, which) => which.map(i => centre(cell, CORNERS[i][0], CORNERS[i][1]));
    const ring = CORNERS.map(([x, y]) => (upright ? [-y, x] : [x, y]).map(Math.round));
    const sides = ring.slice(1).map(([x, y], i) => [x - ring[i][0], y - ring[i][1]]);
    const shape = `m${ring[0]}l${sides}z`;
    /** @type {(cell: Point) => string} */
    const hexagon = cell => `M${centre(cell)}${shape}`;
    /** @type {Point} */
    const size = upright ? [short, long] : [long, short];
    return { size, centre, corners, hexagon };
}

/**
 * The wooden rhombus, each side's two edges in its colour, and the coordinates.
 * @param {number} n
 * @param {ReturnType<geometry>} geometry
 */
function drawFrame(n, { centre, corners }) {
    /** @type {(cell: (i: number) => Point, which: number[]) => string} */
    const edge = (cell, which) => `M${range(n).flatMap(i => corners(cell(i), which))}`;
    const white = edge(i => [0, i], [5, 4, 3]) + edge(i => [n - 1, i], [0, 1, 2]);
    const black = edge(i => [i, 0], [5, 0]) + edge(i => [i, n - 1], [3, 2]);
    const [low, high] = [-1.3, n - 0.05];
    const rim = [
        centre([low, low]),
        centre([high, low]),
        centre([high, high]),
        centre([low, high]),
    ];
    return [
        path(`M${rim}z`, 'plate rhombus'),
        path(white, 'edge rim'),
        path(white, 'edge light-edge'),
        path(black, 'edge dark-edge'),
        ...range(n).map(i => caption(centre([i, -1.22]), letter(i), 36)),
        ...range(n).map(i => caption(centre([-1.2, i]), i + 1, 36)),
    ];
}

/** @param {string} fen */
function firstStone(fen) {
    const grid = readGrid(fen);
    return cellName(cellsOf(grid).filter(([column, row]) => grid[row][column] !== '.')[0]);
}

/** @param {string} cell */
function mirrored(cell) {
    const [column, row] = readCell(cell);
    return cellName([row, column]);
}

/** @param {View} view @returns {Scene} */
function draw({ fen, start = fen, moves = [], last, before, upright = false }) {
    const grid = readGrid(fen);
    const n = grid.length;
    const layout = geometry(n, upright && n > 7);
    const { size, centre, hexagon } = layout;
    const cells = cellsOf(grid);
    const swapAt = moves.indexOf('swap');
    const swapped = swapAt < 0 ? '' : mirrored(swapAt ? moves[0] : firstStone(start));
    const lastCell = last && (last.move === 'swap' ? swapped : last.move);
    /** @type {Element[]} */
    const art = [...drawFrame(n, layout), path(cells.map(hexagon).join(''), 'cells')];
    for (const cell of cells.filter(([column, row]) => grid[row][column] !== '.')) {
        const ink = grid[cell[1]][cell[0]] === 'b' ? 'dark' : 'light';
        const isLast = cellName(cell) === lastCell;
        art.push(disc(centre(cell), 41, isLast && before ? `${ink} dropped` : ink));
        if (cellName(cell) === swapped) {
            art.push(caption(centre(cell), 'S', 48, `on-${ink} swapped`));
        } else if (isLast) {
            art.push(disc(centre(cell), 12, `on-${ink}`));
        }
    }
    /** @type {Scene['spot']} */
    const spot = id => ({
        at: centre(readCell(id)),
        radius: 48,
        label: id,
        vacant: true,
        outline: hexagon(readCell(id)),
    });
    return { size, art, spot };
}

/**
 * Puts a stone on a cell, or takes it off if it is there already.
 * @param {string} fen
 * @param {string} cell
 * @param {string} stone
 */
function paint(fen, cell, stone) {
    const grid = readGrid(fen);
    const [column, row] = readCell(cell);
    grid[row][column] = grid[row][column] === stone ? '.' : stone;
    return writeGrid(grid);
}

/** @param {string} fen @param {number} side @param {string} move */
function frames(fen, side, move) {
    if (move !== 'swap') {
        return [paint(fen, move, 'bw'[side])];
    }
    return [paint(paint(fen, firstStone(fen), '.'), mirrored(firstStone(fen)), 'bw'[side])];
}

/**
 * As lists of tiles. The simulator calls Black R and White B, and counts rows from the other end.
 * @param {string} fen
 */
function instance(fen) {
    const grid = readGrid(fen).reverse();
    const lists = ['Rb', 'Bw'].flatMap(([tile, stone]) => {
        const cells = cellsOf(grid).filter(([column, row]) => grid[row][column] === stone);
        return cells.length ? [[tile, ...cells.map(cellName)].join(' ').toUpperCase()] : [];
    });
    return [`size ${grid.length}`, ...lists].join('\n');
}

/** @param {Point} a @param {Point} b */
function touch(a, b) {
    const [dx, dy] = [a[0] - b[0], a[1] - b[1]];
    return Math.max(Math.abs(dx), Math.abs(dy), Math.abs(dx + dy)) === 1;
}

/**
 * The winner's shortest chain from edge to edge, by breadth-first search.
 * @param {string} fen
 * @param {number} winner
 */
function explain(fen, winner) {
    const grid = readGrid(fen);
    const stones = cellsOf(grid).filter(([column, row]) => grid[row][column] === 'bw'[winner]);
    /** @type {(cell: Point) => number} */
    const distance = cell => cell[1 - winner]; // from the winner's first edge
    const chains = new Map(
        stones.filter(cell => distance(cell) === 0).map(cell => [cell, [cellName(cell)]]),
    );
    for (const [cell, chain] of chains) {
        if (distance(cell) === grid.length - 1) {
            return {
                why: `${game.sides[winner]}’s chain joins the two ${game.inks[winner]} edges.`,
                spots: chain,
            };
        }
        for (const next of stones.filter(each => touch(cell, each) && !chains.has(each))) {
            chains.set(next, [...chain, cellName(next)]);
        }
    }
    return { why: '' };
}

/**
 * On an empty board every straight path is best, so some opposing tiles are scattered.
 * @param {Line} line
 */
function setUpPath(line) {
    const n = Number(line.rules.Size);
    line.rules.Mode = 'path';
    line.start =
        line.start ||
        `${writeGrid(range(n).map(() => range(n).map(() => (Math.random() < 0.2 ? 'w' : '.'))))} b`;
}

/** @type {Field} */
const SIZE = { name: 'Size', label: 'Board size', value: '11', range: [2, 19] };

/** @type {Game} */
export const game = {
    title: 'Hex',
    blurb: 'Join your two edges',
    help: ({ Swap }) =>
        'Place a stone on any empty cell. Black wins by joining the two dark edges with a ' +
        'chain of stones, and White by joining the two light ones. There are no draws.' +
        (Swap === 'true'
            ? ' Swap: instead of answering the first stone, White may take it over. It turns ' +
              'white and is mirrored, and Black moves again. So a strong first move is unwise.'
            : ''),
    sample: '..b./.wb./wb.w/.... b',
    sides: ['Black', 'White'],
    inks: ['dark', 'light'],
    fields: [SIZE, { name: 'Swap', label: 'White may swap the first stone', value: 'false' }],
    draw,
    frames,
    measure: fen => ({ Size: readGrid(fen).length }),
    describe: move => (move === 'swap' ? 'swap: take over the first stone' : move),
    explain,
    editor: {
        brushes: { b: 'Black stone', w: 'White stone', '.': 'Empty' },
        sides: ['b', 'w'],
        spots: board => cellsOf(readGrid(board)).map(cellName),
        paint,
    },
    clicks: (fen, side, move) => (move === 'swap' ? [firstStone(fen)] : [move]),
    solo: {
        help:
            'Join your two edges with the lightest tiles. Each must touch one of yours or lie ' +
            'on your edge. The k-th weighs 1, and 1/k more if it touches an opposing tile.',
        agents: {
            best: 'Lightest path',
            astar: 'A*',
            rta: 'Real-time A*',
            first: 'First legal step',
        },
        fields: [
            SIZE,
            {
                name: 'Expansions',
                label: 'Real-time A*’s expansions a step',
                value: '10',
                range: [1, 10000],
            },
        ],
        is: ({ Mode }) => /^path$/i.test(Mode),
        sign: 'its rules say Mode=path',
        lack: 'its rules do not say Mode=path',
        instance,
        setUp: setUpPath,
        route: (fen, moves) => ({ route: moves }),
    },
};
