// A game without a page module: the board is the engine's own `d` drawing, and moves are buttons.
import { capitalised } from './dom.js';
import { caption, plate } from './shapes.js';

const LETTER = { size: 40, width: 24.1, height: 48 };
const MARGIN = 40;
const LEAST_SIZE = [640, 420];

/** @param {View} view @returns {Scene} */
function draw({ fen, drawing = fen }) {
    const lines = drawing
        .replace(/\nFen: .*/, '')
        .trimEnd()
        .split('\n'); // the fen has its own place
    const width = LETTER.width * Math.max(...lines.map(line => line.length));
    const height = LETTER.height * lines.length;
    /** @type {Point} */
    const size = [
        Math.max(width + 2 * MARGIN, LEAST_SIZE[0]),
        Math.max(height + 2 * MARGIN, LEAST_SIZE[1]),
    ];
    const [left, top] = [(size[0] - width) / 2, (size[1] - height + LETTER.height) / 2];
    const text = lines.map((line, i) =>
        caption([left, top + i * LETTER.height], line, LETTER.size, 'drawing'),
    );
    return {
        size,
        art: [plate(size), ...text],
        spot: label => ({ at: [0, 0], radius: 0, label }),
    };
}

/** @param {string} name @param {EngineOption} option @returns {Field} */
function field(name, { value, range, choices }) {
    const named = choices.length
        ? Object.fromEntries(choices.map(each => [each, each]))
        : undefined;
    return { name: capitalised(name), label: name, value, range, choices: named };
}

/** @param {SiteGame} game @returns {Game} */
export function plainGame({ name, sides, rules, options }) {
    // The form has no field for a rule of free text.
    const fields = rules
        .filter(rule => options[rule])
        .map(rule => field(rule, options[rule]))
        .filter(({ value, range, choices }) => range || choices || /^(true|false)$/.test(value));
    return {
        title: capitalised(name),
        blurb: `From ply-${name}`,
        help: () => 'Choose one of the moves under the board, or type it.',
        sample: name,
        sides: sides.length === 2 ? sides : ['p1', 'p2'],
        inks: ['light', 'dark'],
        fields,
        plain: true,
        draw,
        clicks: () => [],
        frames: () => [],
    };
}
