// A game's picture, with the legal moves laid over it for mouse, finger and keyboard.
import { drawMove, drawOutline, drawRoute, drawValue, drawWinning } from './advice.js';
import { button, capitalised, fill, html, refill, svg } from './dom.js';
import { Drag } from './drag.js';
import { worth } from './score.js';
import { disc } from './shapes.js';

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
    /** @param {(move: string) => unknown} onMove */
    constructor(onMove) {
        this.onMove = onMove;
        this.art = svg('g', { 'aria-hidden': 'true' });
        this.targets = svg('g');
        this.overlay = svg('g', { class: 'overlay', 'aria-hidden': 'true' });
        /** @type {SVGSVGElement} */
        this.picture = svg(
            'svg',
            {
                class: 'board',
                tabindex: 0,
                role: 'application',
                'aria-label': 'The board. Arrow keys choose, Enter plays, Escape lets go.',
                onclick: event => this.click(event),
                onmousedown: () => (this.clicked = true),
                onpointerdown: () => this.picture.classList.remove('keyed'),
                onkeyup: () => this.picture.classList.add('keyed'), // a Tab has led here
                onblur: () => (this.clicked = false),
            },
            this.art,
            this.targets,
            this.overlay,
        );
        this.drag = new Drag(this);
        this.picture.append(this.drag.layer);
        this.pad = html('div', { class: 'pad' });
        /** @type {Game} */
        this.game;
        /** @type {Scene} */
        this.scene;
        /**
         * The clicks of each move that is legal here.
         * @type {Map<string, string[]>}
         */
        this.clicks = new Map();
        this.playable = false;
        this.held = ''; // the first of two clicks
        this.cursor = '';
        this.hadClick = false;
        this.wasDropped = false; // the last move was made by dragging
        this.clicked = false; // it has the focus from a mouse, and not from the keyboard
        /**
         * By who gives it, so that one does not wipe another's.
         * @type {Record<string, Advice>}
         */
        this.advice = {};
    }

    /** @param {Game} game @param {View} view */
    draw(game, view) {
        this.game = game;
        this.scene = game.draw(view);
        this.picture.setAttribute('viewBox', `0 0 ${this.scene.size.join(' ')}`);
        this.picture.dataset.fen = view.fen;
        refill(this.art, this.scene.art);
    }

    /** @param {Position | null} position @param {boolean} playable */
    offer(position, playable) {
        this.clicks = new Map(
            position &&
                (position.legal || []).map(move => [
                    move,
                    this.game.clicks(position.fen, position.side, move),
                ]),
        );
        this.playable = playable && this.clicks.size > 0;
        this.held = [...this.clicks.values()].some(([first]) => first === this.held)
            ? this.held
            : '';
        this.drag.offer(this.playable ? position : null);
        this.drawTargets();
    }

    /** The moves that each spot would begin or finish now. */
    nextClicks() {
        /** @type {Map<string, string[]>} */
        const spots = new Map();
        for (const [move, clicks] of this.clicks) {
            const id = this.held ? clicks[0] === this.held && clicks[1] : clicks[0];
            if (id) {
                spots.set(id, [...(spots.get(id) || []), move]);
            }
        }
        return spots;
    }

    /**
     * The second half of a double click that opened this page is no move.
     * @param {MouseEvent} event
     */
    click({ detail, target }) {
        this.hadClick = this.hadClick || detail < 2;
        if (this.hadClick) {
            this.choose(/** @type {SVGElement} */ (target).dataset.spot || '');
        }
    }

    /** @param {string} move @param {boolean} isDropped */
    play(move, isDropped = false) {
        this.held = '';
        this.wasDropped = isDropped;
        this.onMove(move);
    }

    /** @param {string} id */
    choose(id) {
        if (!this.playable) {
            return;
        }
        const wanted = String(this.held ? [this.held, id] : [id]);
        const found = [...this.clicks].find(([, clicks]) => id && String(clicks) === wanted);
        const starts = [...this.clicks.values()].some(clicks => clicks[0] === id && clicks[1]);
        this.held = !found && starts && id !== this.held ? id : '';
        this.cursor = id || this.cursor;
        if (found) {
            this.play(found[0]);
        } else {
            this.drawTargets();
        }
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const arrow = ARROWS[event.key];
        if (event.altKey || !(arrow || ['Enter', ' ', 'Escape'].includes(event.key))) {
            return;
        }
        event.preventDefault();
        if (!this.playable) {
            return;
        }
        this.picture.classList.add('keyed');
        if (arrow) {
            this.cursor = this.nearest(arrow) || this.cursor;
            this.drawTargets();
        } else {
            this.choose(event.key === 'Escape' ? '' : this.cursor);
        }
    }

    /**
     * The spot nearest the cursor that way, or with [0, 0] any way.
     * @param {Point} direction
     */
    nearest([dx, dy]) {
        const [x, y] = this.cursorAt || [0, 0];
        const ranked = [...this.nextClicks().keys()]
            .map(id => {
                const [across, down] = this.scene
                    .spot(id)
                    .at.map((value, i) => value - (i ? y : x));
                const aside = Math.abs(across * dy - down * dx);
                return {
                    id,
                    ahead: across * dx + down * dy,
                    cost: Math.hypot(across, down) + 2 * aside,
                };
            })
            .filter(({ ahead }) => ahead > 1 || !(dx || dy))
            .sort((a, b) => a.cost - b.cost);
        return ranked.length ? ranked[0].id : '';
    }

    drawTargets() {
        const next = this.playable ? [...this.nextClicks().keys()] : [];
        if (next.length) {
            this.cursor = next.includes(this.cursor) ? this.cursor : this.nearest([0, 0]);
            this.cursorAt = this.scene.spot(this.cursor).at;
        }
        // A piece in hand can be put back, or exchanged for another.
        const others = [...this.clicks.values()].filter(clicks => this.held && clicks[1]);
        // Shapes that stay the same are kept, or a click that spans a redrawing would be lost.
        refill(
            this.targets,
            [...new Set([...next, ...others.map(clicks => clicks[0])])].flatMap(id => {
                const spot = this.scene.spot(id);
                const { at, label, vacant } = spot;
                const kind =
                    id === this.held
                        ? 'held'
                        : !next.includes(id)
                          ? 'other'
                          : vacant
                            ? 'dotted'
                            : 'open';
                const shape = drawOutline(
                    spot,
                    `spot ${kind}${id === this.cursor ? ' cursor' : ''}`,
                );
                shape.id = `spot-${id}`;
                shape.dataset.spot = id;
                shape.setAttribute('role', 'button');
                shape.setAttribute('aria-label', label);
                const dotted = kind === 'dotted' || (kind === 'open' && this.held);
                return dotted ? [shape, disc(at, this.held ? 12 : 7, 'dot')] : [shape];
            }),
        );
        this.picture.setAttribute(
            'aria-activedescendant',
            next.length ? `spot-${this.cursor}` : '',
        );
        this.drawPad();
        this.drawAdvice();
    }

    /** Buttons for moves that have no place on the board, or too small a one. */
    drawPad() {
        const { describe } = this.game;
        /** @type {(move: string) => string} */
        const words = move => (describe ? capitalised(describe(move)) : move);
        /** @type {(move: string, caption: string, label: string) => Element} */
        const key = (move, caption, label) =>
            button(caption, () => this.play(move), {
                'data-move': move,
                'aria-label': label,
                disabled: !this.playable || !this.clicks.has(move),
            });
        refill(this.pad, [
            ...(this.game.pad || []).map(([heading, keys]) =>
                html(
                    'span',
                    {},
                    html('small', {}, heading),
                    ...Object.entries(keys).map(([move, arrow]) =>
                        key(move, arrow, `${heading} ${arrow}`),
                    ),
                ),
            ),
            ...[...this.clicks]
                .filter(([move, clicks]) => !clicks.length || move === 'swap')
                .map(([move]) => key(move, words(move), move)),
        ]);
    }

    /** @param {string} source @param {Advice} advice */
    advise(source, advice) {
        this.advice[source] = advice;
        this.drawAdvice();
    }

    drawAdvice() {
        const { game, scene } = this;
        /** @type {Advice} */
        const advice = Object.assign({}, ...Object.values(this.advice));
        const { scores = new Map(), best = '', suggested = [], winning = [] } = advice;
        const advised = this.clicks.get(best) || [];
        const values = [...this.nextClicks()].map(([id, moves]) => {
            const known = moves.filter(move => scores.has(move)).map(move => scores.get(move));
            const [score] = known.sort((a, b) => worth(b) - worth(a));
            return known.length > 0 && drawValue(game, scene.spot(id), score, moves.includes(best));
        });
        fill(
            this.overlay,
            ...drawWinning(scene, winning),
            ...drawMove(scene, !this.held || this.held === advised[0] ? advised : [], 'advised'),
            ...drawMove(scene, suggested, 'suggested'),
            ...values,
            ...drawRoute(scene, advice),
        );
        for (const key of this.pad.querySelectorAll('button')) {
            key.classList.toggle('primary', key.dataset.move === best);
        }
    }
}
