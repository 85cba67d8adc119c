// Dragging a piece, with a mouse or a finger. A press that does not travel is left to be a click.
import { fill, svg } from './dom.js';
import { disc } from './shapes.js';

const SLACK = 8; // pixels that a click may travel
const REACH = 1.25; // times a spot's radius

export class Drag {
    /** @param {import('./board.js').Board} board */
    constructor(board) {
        this.board = board;
        this.layer = svg('g', { class: 'overlay', 'aria-hidden': 'true' });
        this.ghost = svg('g', { class: 'ghost' });
        /** @type {{from: string, at: Point, isUnderWay: boolean} | null} */
        this.grip = null;
        /**
         * For each spot that a piece can be dragged from, the move that each drop makes.
         * @type {Map<string, Map<string, string>>}
         */
        this.moves = new Map();
        const { picture } = board;
        picture.addEventListener('pointerdown', event => this.press(event));
        picture.addEventListener('pointermove', event => this.travel(event));
        picture.addEventListener('pointerup', event => this.drop(event));
        picture.addEventListener('pointercancel', () => this.letGo());
        // Only a finger that is on a piece keeps the page from scrolling.
        picture.addEventListener('touchmove', event => this.grip && event.preventDefault(), {
            passive: false,
        });
    }

    /** @param {Position | null} position in which the person may move */
    offer(position) {
        const { game, scene } = this.board;
        this.moves = new Map();
        if (position && scene.piece) {
            for (const move of position.legal || []) {
                const [from, to] = (game.drags || game.clicks)(position.fen, position.side, move);
                if (to) {
                    this.moves.set(from, (this.moves.get(from) || new Map()).set(to, move));
                }
            }
        }
        if (this.grip && !this.moves.has(this.grip.from)) {
            this.letGo();
        }
    }

    /** @param {PointerEvent} event @returns {Point} in the board's units */
    place({ clientX, clientY }) {
        const toScreen = /** @type {DOMMatrix} */ (this.board.picture.getScreenCTM());
        const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
        return [x, y];
    }

    /**
     * The nearest of these spots that is within reach, or ''.
     * @param {PointerEvent} event
     * @param {Iterable<string>} ids
     */
    spotUnder(event, ids) {
        const [x, y] = this.place(event);
        const [nearest] = [...ids]
            .map(id => {
                const { at, radius } = this.board.scene.spot(id);
                return { id, distance: Math.hypot(at[0] - x, at[1] - y) / radius };
            })
            .sort((a, b) => a.distance - b.distance);
        return nearest && nearest.distance < REACH ? nearest.id : '';
    }

    /** @param {PointerEvent} event */
    press(event) {
        const from = event.button === 0 && this.spotUnder(event, this.moves.keys());
        this.letGo();
        this.grip = from ? { from, at: [event.clientX, event.clientY], isUnderWay: false } : null;
    }

    /** @param {PointerEvent} event */
    travel(event) {
        const { grip } = this;
        if (!grip || !event.buttons) {
            return;
        }
        const { scene, picture } = this.board;
        const travelled = Math.hypot(event.clientX - grip.at[0], event.clientY - grip.at[1]);
        if (!grip.isUnderWay && travelled > SLACK && scene.piece) {
            grip.isUnderWay = true;
            picture.setPointerCapture(event.pointerId);
            picture.classList.add('dragging');
            const drops = [...(this.moves.get(grip.from) || [])].map(([id]) => scene.spot(id).at);
            const lifted = disc(scene.spot(grip.from).at, 44, 'lifted');
            fill(this.ghost, scene.piece(grip.from));
            fill(this.layer, lifted, ...drops.map(at => disc(at, 12, 'dot')), this.ghost);
        }
        this.ghost.setAttribute('transform', `translate(${this.place(event)})`);
    }

    /** @param {PointerEvent} event */
    drop(event) {
        const { grip } = this;
        const drops = grip && grip.isUnderWay && this.moves.get(grip.from);
        const move = drops && drops.get(this.spotUnder(event, drops.keys()));
        this.letGo();
        if (move) {
            this.board.play(move, true);
        }
    }

    letGo() {
        this.grip = null;
        this.board.picture.classList.remove('dragging');
        fill(this.layer);
    }
}
