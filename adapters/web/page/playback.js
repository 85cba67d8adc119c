// Which position is on the board, and the animation of the moves that lead to another.
import { sleep } from './dom.js';
import { MOVE_MS } from './shapes.js';
import { endOf, forkOf, nextOf, pathTo } from './tree.js';

const FRAME_MS = 130;
const LONGEST_MOVE_MS = 1800;
const WATCHING_PAUSE_MS = 400;
const CALM = matchMedia('(prefers-reduced-motion: reduce)');

export class Playback {
    /** @param {import('./stage.js').Stage} stage */
    constructor(stage) {
        this.stage = stage;
        /** @type {GameNode} */
        this.shown;
        /**
         * The node that the board is playing towards.
         * @type {GameNode}
         */
        this.goal;
        this.moving = false;
        this.motion = Promise.resolve(); // ends when the board comes to rest
        this.halts = 0; // an animation ends when this changes
    }

    /** @param {GameNode} node */
    halt(node) {
        this.halts++;
        this.moving = false;
        this.shown = this.goal = node;
    }

    /** @param {GameNode} node */
    seek(node) {
        this.halt(node);
        this.stage.draw();
    }

    /** The node that the move in motion leads to, or else the one that is shown. */
    get arriving() {
        return (this.moving && pathTo(this.goal)[this.shown.ply + 1]) || this.shown;
    }

    back() {
        this.seek(this.shown.parent || this.shown);
    }

    forward() {
        this.halt(this.arriving);
        this.playTo(nextOf(this.shown) || this.shown);
    }

    replay() {
        if (this.moving) {
            this.seek(this.shown);
            return;
        }
        const end = endOf(this.shown);
        this.halt(this.shown === end ? this.stage.tree.root : this.shown);
        this.playTo(end, true);
    }

    /** @param {GameNode} goal @param {boolean} slowly with a pause after each move */
    playTo(goal, slowly = this.stage.watching) {
        const fork = forkOf(this.arriving, goal);
        if (fork !== this.arriving) {
            this.halt(forkOf(this.shown, goal));
        }
        this.goal = goal;
        if (!this.moving) {
            this.motion = this.run(slowly);
        }
    }

    /** @param {boolean} slowly */
    async run(slowly) {
        const { halts } = this;
        while (this.shown !== this.goal && !document.hidden) {
            this.moving = true;
            const next = this.arriving;
            this.stage.drawPanels();
            await this.animate(next, halts);
            if (slowly && next !== this.goal && halts === this.halts) {
                this.stage.drawBoard(next);
                await sleep(WATCHING_PAUSE_MS);
            }
            if (halts !== this.halts) {
                return;
            }
            this.shown = next;
        }
        this.seek(this.goal);
    }

    /** @param {GameNode} next @param {number} halts */
    async animate(next, halts) {
        const { game, spoken, board } = this.stage;
        const { fen, side } = this.shown.position;
        const frames = CALM.matches || board.wasDropped ? [] : game.frames(fen, side, next.move);
        board.wasDropped = false; // the piece is there already
        spoken.textContent = `${game.sides[side]} plays ${game.describe ? game.describe(next.move) : next.move}`;
        for (let i = 0; i < frames.length && halts === this.halts; i++) {
            this.stage.drawBoard(next, { fen: frames[i], before: frames[i - 1] || fen });
            await sleep(
                frames.length > 1 ? Math.min(FRAME_MS, LONGEST_MOVE_MS / frames.length) : MOVE_MS,
            );
        }
    }
}
