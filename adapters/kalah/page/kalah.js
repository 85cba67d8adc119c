// How the page draws Kalah, and what it says about it.
import { range, svg } from '../../web/page/dom.js';
import { caption, disc, plate } from '../../web/page/shapes.js';

const GOLDEN_ANGLE = 2.39996;
const MOST_PEBBLES = 72;

/**
 * Each side's holes and then its store.
 * @param {string} fen
 */
function readPits(fen) {
    const numbers = fen.split(' ')[0].split(/[,/]/).map(Number);
    return [numbers.slice(0, numbers.length / 2), numbers.slice(numbers.length / 2)];
}

/**
 * The side and the pit of a spot like n3. The store comes after the last hole.
 * @param {string} id
 */
function readSpot(id) {
    return ['sn'.indexOf(id[0]), Number(id.slice(1)) - 1];
}

/**
 * A sunflower's spiral, so that a new stone leaves the others in place.
 * @param {Point} centre
 * @param {number} count
 * @param {number} seed
 * @param {number} stretch
 */
function pebbles([x, y], count, seed, stretch) {
    const shown = Math.min(count, MOST_PEBBLES);
    const spacing = Math.min(10, 33 / Math.sqrt(shown / stretch));
    return range(shown).map(i => {
        const distance = spacing * Math.sqrt((i + 0.3) / stretch);
        const angle = seed + i * GOLDEN_ANGLE;
        return disc(
            [x + distance * Math.cos(angle), y + stretch * distance * Math.sin(angle)],
            Math.max(6, 0.85 * spacing),
            `pebble shade${(i + seed) % 4}`,
        );
    });
}

/** @param {View} view @returns {Scene} */
function draw({ fen, flipped = false, last, before = fen }) {
    const pits = readPits(fen);
    const earlier = readPits(before);
    const holes = pits[0].length - 1;
    /** @type {Point} */
    const size = [100 * holes + 250, 380];
    /** @type {(side: number, pit: number) => Point} */
    const centre = (side, pit) => {
        const [x, y] = pit < holes ? [175 + 100 * pit, 250] : [size[0] - 68, 190];
        return Boolean(side) === flipped ? [x, y] : [size[0] - x, size[1] - y];
    };
    /** @type {Element[]} */
    const art = [plate(size, 60)];
    pits.forEach((row, side) =>
        row.forEach((count, pit) => {
            const [x, y] = centre(side, pit);
            const outward = Boolean(side) === flipped ? 1 : -1;
            const changed = count !== earlier[side][pit] ? ' changed' : '';
            if (pit < holes) {
                art.push(
                    disc([x, y], 45, `pit${changed}`),
                    svg('g', {}, ...pebbles([x, y], count, pit, 1)),
                    caption([x, y + 70 * outward], count, 32, 'count'),
                    caption([x, y + 106 * outward], `#${pit + 1}`, 17),
                );
            } else {
                art.push(
                    svg('rect', {
                        class: `pit${changed}`,
                        x: x - 46,
                        y: 85,
                        width: 92,
                        height: 210,
                        rx: 46,
                    }),
                    svg('g', {}, ...pebbles([x, y], count, side, 2.5)),
                    caption([x, y + 133 * outward], count, 40, 'count'),
                    caption([x, y - 124 * outward], game.sides[side], 20),
                );
            }
        }),
    );
    if (last && last.move !== 'swap') {
        art.push(disc(centre(last.side, Number(last.move) - 1), 38, 'last sown'));
    }
    /** @type {Scene['spot']} */
    const spot = id => {
        const [side, pit] = readSpot(id);
        const name = pit < holes ? `hole ${pit + 1}` : 'store';
        return {
            at: centre(side, pit),
            radius: 47,
            label: `${game.sides[side]}’s ${name}, ${pits[side][pit]} stones`,
        };
    };
    return { size, art, spot };
}

/**
 * One stone a frame. Captures appear when the referee's position does.
 * @param {string} fen
 * @param {number} side
 * @param {string} move
 */
function frames(fen, side, move) {
    if (move === 'swap') {
        return [fen];
    }
    const pits = readPits(fen);
    const holes = pits[0].length - 1;
    const hole = Number(move) - 1;
    const stones = pits[side][hole];
    pits[side][hole] = 0;
    const boards = [pits.join()];
    for (let sown = 1; sown <= stones; sown++) {
        const place = (hole + sown) % (2 * holes + 1);
        pits[place <= holes ? side : 1 - side][place % (holes + 1)]++;
        boards.push(pits.join());
    }
    return boards;
}

/** @param {string} board @param {string} spot @param {string} brush */
function paint(board, spot, brush) {
    const pits = readPits(board);
    const [side, pit] = readSpot(spot);
    pits[side][pit] = brush === '.' ? 0 : Math.max(pits[side][pit] + Number(brush), 0);
    return pits.map(row => `${row.slice(0, -1)}/${row.slice(-1)}`).join('/');
}

/** @param {string} fen */
function explain(fen) {
    const pits = readPits(fen);
    const [south, north] = pits.map(row => row[row.length - 1]);
    const early = pits.every(row => row.slice(0, -1).some(Boolean));
    const cause = early ? 'A store holds over half of the stones.' : 'A row has run out.';
    return { why: `${cause} South has banked ${south} stones, and North ${north}.` };
}

/** @param {Rules} rules */
function help({ Capture, Majority, Pie }) {
    return [
        'Choose one of your holes to sow its stones anticlockwise, skipping the other store.',
        'Ending in your own store earns another turn.',
        'Ending in an empty hole of yours banks that stone and those opposite',
        Capture === 'empty' ? '(even if there are none).' : '(if there are any).',
        'When either row is empty the game ends: each side banks its own row,',
        'and the fuller store wins.',
        Majority === 'true' && 'It also ends once a store holds over half of the stones.',
        Pie === 'true' && 'Swap: North may answer the first move by taking over South’s stones.',
    ]
        .filter(Boolean)
        .join(' ');
}

/** @type {Game} */
export const game = {
    title: 'Kalah',
    blurb: 'Sow stones, fill your store',
    help,
    sample: '5,0,7,3/9/2,6,1,4/11 s',
    sides: ['South', 'North'],
    inks: ['light', 'dark'],
    turns: true,
    margin: true,
    fields: [
        { name: 'Holes', label: 'Holes', value: '6', range: [1, 16] },
        { name: 'Stones', label: 'Stones in each', value: '6', range: [1, 16] },
        {
            name: 'Capture',
            label: 'Capture',
            value: 'standard',
            choices: { standard: 'Only facing stones', empty: 'Facing an empty hole too' },
        },
        { name: 'Pie', label: 'North may swap sides', value: 'false' },
        { name: 'Majority', label: 'End once a store has over half', value: 'false' },
    ],
    draw,
    frames,
    clicks: (fen, side, move) => (move === 'swap' ? [] : ['sn'[side] + move]),
    describe: move => (move === 'swap' ? 'swap: take over South’s side' : `sow hole #${move}`),
    notate: moves => moves.map(move => (move === 'swap' ? move : `#${move}`)),
    measure: fen => {
        const pits = readPits(fen);
        const holes = pits[0].length - 1;
        return { Holes: holes, Stones: pits.flat().reduce((a, b) => a + b) / (2 * holes) };
    },
    explain,
    editor: {
        brushes: { '+1': 'Add a stone', '+5': 'Add five', '-1': 'Take one', '.': 'Empty' },
        sides: ['s', 'n'],
        spots: board =>
            readPits(board).flatMap((row, side) =>
                row.map((count, pit) => `${'sn'[side]}${pit + 1}`),
            ),
        paint,
    },
};
