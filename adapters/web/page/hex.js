import { range } from './dom.js';
import { caption, disc, letter, path, readCell, readGrid, writeGrid } from './shapes.js';

const RADIUS = 100 / Math.sqrt(3),
    ROW_HEIGHT = 1.5 * RADIUS;

/** @param {Point} cell @returns {Point} */
function centre([column, row]) {
    return [195 + 100 * column + 50 * row, 135 + ROW_HEIGHT * row];
}

/**
 * Corners count clockwise from the top.
 * @param {Point} middle
 * @param {number[]} which
 * @param {number} radius
 */
function corners([x, y], which, radius = RADIUS) {
    return which
        .map(
            i =>
                `${(x + radius * Math.sin((i * Math.PI) / 3)).toFixed(1)} ${(
                    y -
                    radius * Math.cos((i * Math.PI) / 3)
                ).toFixed(1)}`,
        )
        .join(' ');
}

/** @param {Point} middle @param {number} radius */
function hexagon(middle, radius = RADIUS) {
    return `M${corners(middle, range(6), radius)}z`;
}

/**
 * The wooden rhombus, each side's two edges in its colour, and the coordinates.
 * @param {number} n
 */
function drawFrame(n) {
    /** @type {(cell: (i: number) => Point, which: number[]) => string} */
    const edge = (cell, which) =>
        `M${range(n)
            .map(i => corners(centre(cell(i)), which))
            .join(' ')}`;
    const white =
        edge(i => [0, i], [5, 4]) +
        ` ${corners(centre([0, n - 1]), [3])}` +
        `M${corners(centre([n - 1, 0]), [0])} ${edge(i => [n - 1, i], [1, 2]).slice(1)}`;
    const black = edge(i => [i, 0], [5, 0]) + edge(i => [i, n - 1], [3, 2]);
    const low = -1.05,
        high = n + 0.05;
    /** @type {Point[]} */
    const rim = [
        [low, low],
        [high, low],
        [high, high],
        [low, high],
    ];
    return [
        path(`M${rim.map(centre).join(' ')}z`, 'plate rhombus'),
        path(white, 'edge rim'),
        path(white, 'edge light-edge'),
        path(black, 'edge dark-edge'),
        ...range(n).flatMap(i => [
            caption(centre([i, -1.08]), letter(i), 34),
            caption(centre([-1.02, i]), i + 1, 34),
        ]),
    ];
}

/** @param {View} view @returns {Scene} */
function draw({ fen, last, moving }) {
    const grid = readGrid(fen),
        n = grid.length;
    const cells = range(n * n).map(i => /** @type {Point} */ ([i % n, Math.floor(i / n)]));
    const lastCell = last && last.move !== 'swap' ? readCell(last.move) : null;
    /** @type {Element[]} */
    const art = [...drawFrame(n), path(cells.map(cell => hexagon(centre(cell))).join(''), 'cells')];
    for (const cell of cells.filter(([column, row]) => grid[row][column] !== '.')) {
        const ink = grid[cell[1]][cell[0]] === 'b' ? 'dark' : 'light';
        const isLast = String(cell) === String(lastCell);
        art.push(disc(centre(cell), 41, isLast && moving ? `${ink} dropped` : ink));
        if (isLast) {
            art.push(disc(centre(cell), 12, `on-${ink}`));
        }
    }
    const [right, bottom] = centre([n - 1, n - 1]);
    return {
        size: [right + 195, bottom + 135],
        art,
        spot: id => {
            const at = centre(readCell(id));
            return { at, radius: 48, label: id, outline: hexagon(at, RADIUS - 2) };
        },
    };
}

/** @param {string} fen @param {number} side @param {string} move */
function frames(fen, side, move) {
    const grid = readGrid(fen);
    if (move !== 'swap') {
        const [column, row] = readCell(move);
        grid[row][column] = 'bw'[side];
    }
    return [writeGrid(grid)];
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

/** @type {Game} */
export const hex = {
    title: 'Hex',
    blurb: 'Join your two edges',
    help:
        'Place a stone on any empty cell. Black joins the dark edges, top and bottom. ' +
        'White joins the light edges, left and right.',
    sample: '..b./.wb./wb.w/.... b',
    sides: ['Black', 'White'],
    inks: ['dark', 'light'],
    fields: [
        { name: 'Size', label: 'Board size', value: '11', range: [2, 19] },
        { name: 'Swap', label: 'White may swap the first stone', value: 'false' },
    ],
    draw,
    frames,
    clicks: (fen, side, move) => (move === 'swap' ? [] : [move]),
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
        is: line => /^path$/i.test(line.rules.Mode),
        setUp: setUpPath,
        route: (fen, moves) => moves,
    },
};
