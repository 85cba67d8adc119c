// A game without a page module: the board is the engine's own `d` drawing, and moves are buttons.
import { caption, plate } from './shapes.js';

const LETTER = { size: 40, width: 24.1, height: 48 };
const MARGIN = 40;
const LEAST_SIZE = [640, 420];

/** @param {View} view @returns {Scene} */
function draw({ fen, drawing = fen }) {
    const lines = drawing.trimEnd().split('\n');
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

/** @param {SiteGame} game @returns {Game} */
export function plainGame({ name, sides, rules }) {
    return {
        title: name.charAt(0).toUpperCase() + name.slice(1),
        blurb: `From ply-${name}`,
        help: 'Choose one of the moves under the board, or type it.',
        sample: name,
        sides,
        inks: ['light', 'dark'],
        fields: rules.map(rule => ({ ...rule, label: rule.name })),
        draw,
        clicks: () => [],
        frames: () => [],
    };
}
