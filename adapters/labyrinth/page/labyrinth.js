// How the page draws Labyrinth, and what it says about it.
import { range, svg } from '../../web/page/dom.js';
import {
    caption,
    cellsOf,
    disc,
    path,
    plate,
    readGrid,
    slide,
    square,
    writeGrid,
} from '../../web/page/shapes.js';

/** @type {Record<string, Point>} */
const STEPS = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0] };

/** @type {Record<string, string>} */
const ACTIONS = { m: 'step', j: 'jump', w: 'wall' };

/** @type {Record<string, string>} */
const WAYS = { n: 'up', e: 'right', s: 'down', w: 'left' };

/**
 * What is left of a cell when a traveller or the star is moved away from it.
 * @type {Record<string, Record<string, string>>}
 */
const LIFTED = {
    A: { A: '.', a: 'D' },
    B: { B: '.', b: 'D' },
    D: { D: '.', X: '#', a: 'A', b: 'B' },
};

/** @param {string[][]} grid @param {string} symbols @returns {Point | null} */
function find(grid, symbols) {
    for (const [y, row] of grid.entries()) {
        const x = Math.max(...[...symbols].map(symbol => row.indexOf(symbol)));
        if (x >= 0) {
            return [x, y];
        }
    }
    return null;
}

/** @param {string[][]} grid @param {number} side */
function traveller(grid, side) {
    return /** @type {Point} */ (find(grid, side ? 'Bb' : 'Aa'));
}

/**
 * @param {Point} from
 * @param {string} move
 * @param {number} sign -1 to go back
 * @returns {Point}
 */
function target([x, y], move, sign = 1) {
    const [dx, dy] = STEPS[move[1]];
    const distance = sign * (move[0] === 'j' ? 2 : 1);
    return [x + distance * dx, y + distance * dy];
}

/**
 * One path for each kind of cell keeps a 64x64 maze quick to draw.
 * @param {string[][]} grid
 * @param {string[][]} first as it was at the start
 * @param {(cell: Point) => Point} centre
 * @param {string} newest the wall to leave out
 */
function drawMaze(grid, first, centre, newest) {
    const [left, top] = centre([-0.5, -0.5]);
    const [right, bottom] = centre([grid[0].length - 0.5, grid.length - 0.5]);
    const layers = {
        floor: `M${left} ${top}H${right}V${bottom}H${left}z`,
        joints:
            grid.map((row, y) => `M${left} ${top + 100 * y}H${right}`).join('') +
            grid[0].map((symbol, x) => `M${left + 100 * x} ${top}V${bottom}`).join(''),
        wall: '',
        'wall built': '',
    };
    for (const [y, row] of grid.entries()) {
        for (const [x, symbol] of row.entries()) {
            if ('#X'.includes(symbol) && `${x},${y}` !== newest) {
                layers['#X'.includes(first[y][x]) ? 'wall' : 'wall built'] += square(
                    centre([x, y]),
                    94,
                );
            }
        }
    }
    return Object.entries(layers).map(([kind, d]) => path(d, kind));
}

/**
 * A good maze has a long way to go, and the same for both.
 * @param {string} fen
 */
function appeal(fen) {
    const grid = readGrid(fen);
    const [goalX, goalY] = /** @type {Point} */ (find(grid, 'DXab'));
    const ways = range(2)
        .map(side => traveller(grid, side))
        .filter(Boolean)
        .map(([x, y]) => Math.abs(x - goalX) + Math.abs(y - goalY));
    return 3 * Math.min(...ways) - 2 * Math.max(...ways);
}

/** @param {Point} at @param {number} side */
function drawTraveller(at, side) {
    const ink = game.inks[side];
    return svg('g', {}, disc(at, 40, `${ink} traveller`), caption(at, 'AB'[side], 48, `on-${ink}`));
}

/** @param {View} view @returns {Scene} */
function draw({ fen, start = fen, last, before }) {
    const grid = readGrid(fen);
    const columns = grid[0].length;
    const margin = 12 + 2.5 * Math.max(columns, grid.length);
    /** @type {Point} */
    const size = [100 * columns + 2 * margin, 100 * grid.length + 2 * margin];
    /** @type {(cell: Point) => Point} */
    const centre = ([x, y]) => [margin + 50 + 100 * x, margin + 50 + 100 * y];
    const acted = last && last.move !== 'pass' ? last : null;
    const walled =
        acted && target(traveller(grid, acted.side), acted.move, acted.move[0] === 'w' ? 1 : -1);
    /** @type {Element[]} */
    const art = [plate(size, margin), ...drawMaze(grid, readGrid(start), centre, String(walled))];
    if (walled) {
        art.push(
            path(square(centre(walled), 94), before ? 'wall built rising' : 'wall built'),
            path(square(centre(walled), 50), 'last newest'),
        );
    }
    const goal = centre(/** @type {Point} */ (find(grid, 'DXab')));
    art.push(disc(goal, 46, 'goal'), caption(goal, find(grid, 'X') ? '✕' : '★', 62, 'on-dark'));
    for (const side of range(2).filter(each => traveller(grid, each))) {
        const at = centre(traveller(grid, side));
        const figure = drawTraveller(at, side);
        const walks = before && acted && walled && acted.side === side && acted.move[0] !== 'w';
        art.push(walks ? slide(figure, centre(walled), at) : figure);
    }
    return {
        size,
        art,
        piece: id => drawTraveller([0, 0], Number(id !== String(traveller(grid, 0)))),
        spot: id => {
            const cell = /** @type {Point} */ (id.split(',').map(Number));
            const at = centre(cell);
            return {
                at,
                radius: 46,
                outline: square(at, 92),
                label: `row ${cell[1] + 1}, column ${cell[0] + 1}`,
            };
        },
    };
}

/** @param {string} fen @param {number} side @param {string} move */
function frames(fen, side, move) {
    const grid = readGrid(fen);
    const from = traveller(grid, side);
    if (move !== 'pass') {
        const [x, y] = target(from, move);
        const builds = move[0] === 'w';
        grid[y][x] = (builds ? '#X' : ['Aa', 'Bb'][side])[Number(grid[y][x] === 'D')];
        grid[from[1]][from[0]] = builds ? grid[from[1]][from[0]] : '#';
    }
    return [writeGrid(grid)];
}

/** @param {string} fen @param {number} side @param {string} move */
function clicks(fen, side, move) {
    const from = traveller(readGrid(fen), side);
    return move === 'pass'
        ? []
        : [...(move[0] === 'w' ? [from] : []), target(from, move)].map(String);
}

/**
 * A traveller that is dragged goes there, and builds nothing.
 * @param {string} fen
 * @param {number} side
 * @param {string} move
 */
function drags(fen, side, move) {
    const from = traveller(readGrid(fen), side);
    return 'mj'.includes(move[0]) ? [from, target(from, move)].map(String) : [];
}

/** @param {string} move */
function describe(move) {
    return move === 'pass' ? move : `${ACTIONS[move[0]]} ${WAYS[move[1]]}`;
}

/** @param {string} fen @param {string[]} moves */
function route(fen, moves) {
    const cells = [traveller(readGrid(fen), 0)];
    for (const move of moves.filter(each => 'mj'.includes(each[0]))) {
        cells.push(target(cells[cells.length - 1], move));
    }
    return { origin: String(cells[0]), route: cells.slice(1).map(String) };
}

/**
 * A and the star move to the cell. A wall or B goes there, or comes off if it is there already.
 * Free takes off either.
 * @param {string} board
 * @param {string} spot
 * @param {string} brush
 */
function paint(board, spot, brush) {
    const [x, y] = spot.split(',').map(Number);
    const old = readGrid(board)[y][x];
    if ('AaDXb'.includes(old) || (old === 'B' && !'B.'.includes(brush))) {
        return board;
    }
    const grid = readGrid(board).map(row =>
        row.map(symbol => (LIFTED[brush] || {})[symbol] || symbol),
    );
    grid[y][x] = old === brush ? '.' : brush;
    return writeGrid(grid);
}

/** @param {string} fen @param {number} winner */
function explain(fen, winner) {
    const grid = readGrid(fen);
    if (winner < 0) {
        return { why: 'Both have passed.' };
    }
    const arrived = Boolean(find(grid, 'ab'));
    const side = arrived ? winner : 1 - winner;
    const why = arrived ? 'has reached the star' : 'is trapped: it cannot step, jump or build';
    return { why: `${game.sides[side]} ${why}.`, spots: [String(traveller(grid, side))] };
}

/** @type {Field[]} */
const MAZE = [
    { name: 'Size', label: 'Board size', value: '12', range: [3, 64] },
    { name: 'BoardSeed', label: 'Maze number', value: '', range: [0, 999999] },
];

const NOTATION = 'A move is typed as m (step), j (jump) or w (wall), then n, e, s or w.';

/** @type {Game} */
export const game = {
    title: 'Labyrinth',
    blurb: 'Race to the star as walls rise',
    help: ({ Wait }) =>
        'Step one cell, or jump two over anything; the cell that you leave becomes a wall. ' +
        'To build a wall instead, choose your traveller and then a cell beside it. ' +
        'Reach the star to win. ' +
        (Wait === 'true'
            ? 'You may pass, and two passes in a row are a draw. '
            : 'Whoever cannot act loses. ') +
        NOTATION,
    sample: 'A..#./.#.../..D.#/#..../..#.B A',
    sides: ['A', 'B'],
    inks: ['light', 'dark'],
    fields: [...MAZE, { name: 'Wait', label: 'Passing is allowed', value: 'false' }],
    draw,
    frames,
    clicks,
    drags,
    describe,
    notate: moves => moves.map(describe),
    variant: ({ BoardSeed }) => (BoardSeed ? `Maze ${BoardSeed}` : ''),
    measure: fen => {
        const grid = readGrid(fen);
        return { Size: grid.length === grid[0].length ? grid.length : NaN };
    },
    explain,
    appeal,
    editor: {
        brushes: { '#': 'Wall', '.': 'Free', A: 'Traveller A', B: 'Traveller B', D: 'Star' },
        sides: ['A', 'B'],
        spots: board => cellsOf(readGrid(board)).map(String),
        paint,
    },
    pad: [
        ['Step', 'm'],
        ['Jump', 'j'],
        ['Wall', 'w'],
    ].map(([heading, kind]) => [
        heading,
        { [`${kind}w`]: '←', [`${kind}n`]: '↑', [`${kind}s`]: '↓', [`${kind}e`]: '→' },
    ]),
    solo: {
        help: `Reach the star as cheaply as you can. A step costs 1, a jump 2 and a wall 3. ${NOTATION}`,
        agents: { astar: 'A*', dfs: 'Depth first' },
        fields: MAZE,
        is: (rules, fen) => !/b/i.test(fen.split(' ')[0]),
        sign: 'the maze has no traveller B',
        lack: 'the maze has a second traveller, B',
        instance: fen =>
            readGrid(fen)
                .map(row => row.join(' '))
                .join('\n'),
        setUp: line => {
            line.rules.Travellers = '1';
        },
        route,
    },
};
