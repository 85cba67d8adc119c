// How the page draws Gobblet, and what it says about it.
import { range, svg } from '../../web/page/dom.js';
import { caption, disc, path, plate, slide, square } from '../../web/page/shapes.js';

const CELLS = range(16).map(i => `${(i >> 2) + 1}${(i % 4) + 1}`);
const LINES = [
    ...range(4).map(row => range(4).map(i => CELLS[4 * row + i])),
    ...range(4).map(column => range(4).map(i => CELLS[4 * i + column])),
    range(4).map(i => CELLS[5 * i]),
    range(4).map(i => CELLS[3 * i + 3]),
];

/**
 * Every pile from the bottom up, by its two digits. Rows 5 and 6 are the reserves.
 * @param {string} fen
 */
function readPiles(fen) {
    const [board, ...reserves] = fen.split(' ');
    /** @type {Record<string, string>} */
    const piles = {};
    board.split(/[,/]/).forEach((pile, i) => {
        piles[CELLS[i]] = pile.replace('-', '');
    });
    ['ABCD', 'abcd'].forEach((pieces, side) =>
        range(3).forEach(stack => {
            piles[`${5 + side}${stack + 1}`] = pieces.slice(0, Number(reserves[side][stack]));
        }),
    );
    return piles;
}

/** @param {string} id */
function placeName(id) {
    return id < '5' ? `row ${id[0]}, column ${id[1]}` : `reserve ${id[1]}`;
}

/** @param {string} piece */
function readPiece(piece) {
    const size = ('ABCDabcd'.indexOf(piece) % 4) + 1;
    return { size, radius: 11 + 8 * size, ink: piece < 'a' ? 'light' : 'dark' };
}

/**
 * The top piece with its size, and a ring inside it for each that it covers.
 * @param {Point} at
 * @param {string} pile
 */
function drawPile(at, pile) {
    const [top, ...covered] = [...pile].reverse().map(readPiece);
    /** @type {(piece: typeof top) => Element} */
    const ring = ({ radius, ink }) =>
        disc(at, radius - 1, ink === top.ink ? 'nested' : `nested ${ink}-ring`);
    return svg(
        'g',
        {},
        disc(at, top.radius, top.ink),
        ...covered.map(ring),
        caption(at, top.size, 22, `on-${top.ink}`),
    );
}

/** @param {View} view @returns {Scene} */
function draw({ fen, flipped = false, last, before }) {
    const piles = readPiles(fen);
    /** @type {(id: string) => Point} */
    const centre = id => {
        const [row, column] = [...id].map(Number);
        return row <= 4
            ? [100 * column - 10, 100 * row + 90]
            : [100 * column + 40, (row === 5) === flipped ? 64 : 616];
    };
    /** @type {Element[]} */
    const art = [
        plate([480, 680]),
        ...[14, 566].map(y =>
            svg('rect', { class: 'tray', x: 80, y, width: 320, height: 100, rx: 50 }),
        ),
        ...range(4).map(i => caption([90 + 100 * i, 128], i + 1, 17)),
        ...['11', '21', '31', '41', '51', '61'].map(id => caption([21, centre(id)[1]], id[0], 17)),
    ];
    for (const id of CELLS) {
        art.push(
            path(
                square(centre(id), 100),
                (Number(id[0]) + Number(id[1])) % 2 ? 'tile' : 'tile odd',
            ),
        );
    }
    const [from, to] = last ? [last.move.slice(0, 2), last.move.slice(2)] : [];
    if (from && to) {
        art.push(
            path(square(centre(to), 94), 'last'),
            from < '5' ? path(square(centre(from), 94), 'last') : disc(centre(from), 47, 'last'),
        );
    }
    art.push(
        ...Object.entries(piles)
            .filter(([id, pile]) => pile && id !== to)
            .map(([id, pile]) => drawPile(centre(id), pile)),
    );
    if (from && to && piles[to]) {
        const pile = drawPile(centre(to), piles[to]);
        art.push(before ? slide(pile, centre(from), centre(to)) : pile);
    }
    return {
        size: [480, 680],
        art,
        piece: id => drawPile([0, 0], piles[id].slice(-1)),
        spot: id => ({
            at: centre(id),
            radius: 47,
            outline: id < '5' ? square(centre(id), 94) : undefined,
            label: placeName(id) + (piles[id] && `, size ${readPiece(piles[id].slice(-1)).size}`),
        }),
    };
}

/** @param {string} fen @param {number} side @param {string} move */
function frames(fen, side, move) {
    const piles = readPiles(fen);
    const from = move.slice(0, 2);
    piles[move.slice(2)] += piles[from].slice(-1);
    piles[from] = piles[from].slice(0, -1);
    const all = Object.values(piles);
    const heights = all
        .slice(16)
        .map(pile => pile.length)
        .join('');
    return [`${all.slice(0, 16)} ${heights.slice(0, 3)} ${heights.slice(3)}`];
}

/**
 * Puts a piece on a cell, in place of any that it could not cover. Each reserve is what is left.
 * @param {string} board
 * @param {string} cell
 * @param {string} piece
 */
function paint(board, cell, piece) {
    const piles = readPiles(board);
    const covered = [...piles[cell]].filter(each => readPiece(each).size < readPiece(piece).size);
    piles[cell] = piece === '.' ? '' : covered.join('') + piece;
    const cells = CELLS.map(id => piles[id] || '-');
    /** @type {(each: string) => number} */
    const spare = each => 3 - cells.filter(pile => pile.includes(each)).length;
    const reserves = ['ABCD', 'abcd'].map(pieces =>
        range(3)
            .map(stack => [...pieces].filter(each => spare(each) > stack).length)
            .join(''),
    );
    const rows = range(4).map(row => cells.slice(4 * row, 4 * row + 4));
    return [rows.join('/'), ...reserves].join(' ');
}

/**
 * The size of each piece that moves, the cell that it leaves if it is on the board, and its goal.
 * @param {string[]} moves
 * @param {string} start
 */
function notate(moves, start) {
    let fen = start;
    return moves.map(move => {
        const { size } = readPiece(readPiles(fen)[move.slice(0, 2)].slice(-1));
        [fen] = frames(fen, 0, move);
        const from = move < '5' ? ` ${move[0]},${move[1]}` : '';
        return `${'①②③④'[size - 1]}${from} → ${move[2]},${move[3]}`;
    });
}

/**
 * Why the reserves cannot hold the pieces that are not on the board, or ''.
 * @param {string} board
 */
function fault(board) {
    /** @type {(piece: string) => number} */
    const count = piece => board.split(' ')[0].split(piece).length - 1;
    const faults = [...'DCBAdcba'].map((piece, i, pieces) => {
        const { size } = readPiece(piece);
        const side = game.sides[i >> 2];
        if (count(piece) > 3) {
            return `${side} has only three pieces of size ${size}.`;
        }
        return size < 4 && count(piece) > count(pieces[i - 1])
            ? `${side} needs another ${size + 1} on the board: a ${size} leaves its reserve only after the ${size + 1} that covers it.`
            : '';
    });
    return faults.find(Boolean) || '';
}

/** @param {string} fen @param {number} winner */
function explain(fen, winner) {
    if (winner < 0) {
        return { why: 'The same position has come up three times.' };
    }
    const piles = readPiles(fen);
    const spots = LINES.find(line =>
        line.every(id => piles[id] && readPiece(piles[id].slice(-1)).ink === game.inks[winner]),
    );
    return spots
        ? { why: `${game.sides[winner]} has four in a line.`, spots }
        : { why: `${game.sides[1 - winner]} uncovered a line of four, or has no move.` };
}

/** @type {Game} */
export const game = {
    title: 'Gobblet',
    blurb: 'Cover pieces, line up four',
    help: ({ Reveal, Repetition }) =>
        'Choose a piece on the board or in your reserve, then where it goes. A piece covers ' +
        'any smaller one, but from the reserve only one of three enemy pieces in a line. ' +
        'Rings show what a piece covers. Four in a line win, and uncovering your opponent’s ' +
        (Reveal === 'instant'
            ? 'four loses at once. '
            : 'four loses unless you cover them again. ') +
        (Repetition === 'ignore' ? '' : 'A third repetition is a draw. ') +
        'To type a move, give row and column, from and to, as in 5123. ' +
        'Rows 5 and 6 are the reserves.',
    sample: 'D,-,-,c/-,Cd,-,-/-,bD,B,-/d,-,-,- 144 134 w',
    sides: ['White', 'Black'],
    inks: ['light', 'dark'],
    turns: true,
    fields: [
        {
            name: 'Reveal',
            label: 'Uncovering a line',
            value: 'cover',
            choices: { cover: 'May be covered again', instant: 'Loses at once' },
        },
        {
            name: 'Repetition',
            label: 'Third repetition',
            value: 'draw',
            choices: { draw: 'Is a draw', ignore: 'Is ignored' },
        },
    ],
    draw,
    frames,
    clicks: (fen, side, move) => [move.slice(0, 2), move.slice(2)],
    describe: move => `from ${placeName(move.slice(0, 2))} to ${placeName(move.slice(2))}`,
    notate,
    explain,
    editor: {
        brushes: {
            ...Object.fromEntries(
                [...'DCBAdcba'].map(piece => [
                    piece,
                    `${piece < 'a' ? 'White' : 'Black'} ${readPiece(piece).size}`,
                ]),
            ),
            '.': 'Empty',
        },
        sides: ['w', 'b'],
        spots: () => CELLS,
        paint,
        fault,
    },
};
