// A game's picture, with the legal moves laid over it for mouse, finger and keyboard.
import { button, fill, html, refill, svg } from './dom.js';
import { shortScore, worth } from './line.js';
import { caption, disc, path } from './shapes.js';

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * At the foot of its spot, so that a piece there still shows.
 * @param {Spot} spot
 * @param {Score} score
 * @param {boolean} isBest
 */
function drawValue({ at: [x, y], vacant }, score, isBest) {
    const kind = isBest ? 'best' : worth(score) < 0 ? 'bad' : 'good';
    const transform = vacant ? `translate(${x} ${y}) scale(1.3)` : `translate(${x} ${y + 29})`;
    const pill = svg('rect', { x: -33, y: -15, width: 66, height: 30, rx: 15 });
    return svg(
        'g',
        { class: `value ${kind}`, transform },
        pill,
        caption([0, 0], shortScore(score), 22, ''),
    );
}

export class Board {
    /** @param {(move: string) => unknown} onMove */
    constructor(onMove) {
        this.onMove = onMove;
        this.art = svg('g', { 'aria-hidden': 'true' });
        this.targets = svg('g');
        this.overlay = svg('g', { class: 'overlay', 'aria-hidden': 'true' });
        this.picture = svg(
            'svg',
            {
                class: 'board',
                tabindex: 0,
                role: 'application',
                'aria-label': 'The board. Arrow keys choose, Enter plays, Escape lets go.',
                onclick: event => this.choose(event.target.dataset.spot || ''),
                onkeydown: event => this.press(event),
            },
            this.art,
            this.targets,
            this.overlay,
        );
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
        /** @type {Advice} */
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
            this.onMove(found[0]);
        } else {
            this.drawTargets();
        }
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const arrow = ARROWS[event.key];
        if (
            !this.playable ||
            event.altKey ||
            !(arrow || ['Enter', ' ', 'Escape'].includes(event.key))
        ) {
            return;
        }
        event.preventDefault();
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

    /** @param {string} id @param {string} kind */
    outline(id, kind) {
        const { at, radius, outline } = this.scene.spot(id);
        return outline ? path(outline, kind) : disc(at, radius, kind);
    }

    drawTargets() {
        const next = this.playable ? [...this.nextClicks().keys()] : [];
        if (next.length) {
            this.cursor = next.includes(this.cursor) ? this.cursor : this.nearest([0, 0]);
            this.cursorAt = this.scene.spot(this.cursor).at;
        }
        // A piece in hand can be put back, or exchanged for another.
        const others = [...this.clicks.values()].filter(clicks => this.held && clicks[1]);
        fill(
            this.targets,
            ...[...new Set([...next, ...others.map(clicks => clicks[0])])].flatMap(id => {
                const { at, label, vacant } = this.scene.spot(id);
                const kind =
                    id === this.held
                        ? 'held'
                        : !next.includes(id)
                          ? 'other'
                          : vacant
                            ? 'dotted'
                            : 'open';
                const shape = this.outline(
                    id,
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
        this.advise(this.advice);
    }

    /** Buttons for moves that have no place on the board, or too small a one. */
    drawPad() {
        /** @type {(move: string, words: string, label: string) => Element} */
        const key = (move, words, label) =>
            button(words, () => this.onMove(move), {
                'data-move': move,
                'aria-label': label,
                disabled: !this.playable || !this.clicks.has(move),
            });
        fill(
            this.pad,
            ...(this.game.pad || []).map(([heading, keys]) =>
                html(
                    'span',
                    {},
                    html('small', {}, heading),
                    ...Object.entries(keys).map(([move, words]) =>
                        key(move, words, `${heading} ${words}`),
                    ),
                ),
            ),
            ...[...this.clicks]
                .filter(([, clicks]) => !clicks.length)
                .map(([move]) => key(move, move, move)),
        );
    }

    /** @param {Advice} advice */
    advise(advice) {
        this.advice = advice;
        const { scores = new Map(), best = '', route = [], origin } = advice;
        const advised = this.clicks.get(best) || [];
        const marks = this.drawArrow(!this.held || this.held === advised[0] ? advised : []);
        for (const [id, moves] of this.nextClicks()) {
            const known = moves.filter(move => scores.has(move)).map(move => scores.get(move));
            if (known.length) {
                const [score] = known.sort((a, b) => worth(b) - worth(a));
                marks.push(drawValue(this.scene.spot(id), score, moves.includes(best)));
            }
        }
        const stops = route.map(id => this.scene.spot(id).at);

        fill(
            this.overlay,
            ...marks,
            origin && path(`M${this.scene.spot(origin).at} ${stops}`, 'route'),
            ...stops.map((at, i) =>
                svg('g', { class: 'stop' }, disc(at, 27, ''), caption(at, i + 1, 30, '')),
            ),
        );
        for (const key of this.pad.querySelectorAll('button')) {
            key.classList.toggle('primary', key.dataset.move === best);
        }
    }

    /** @param {string[]} clicks @returns {Element[]} */
    drawArrow(clicks) {
        const marks = clicks.map(id => this.outline(id, 'advised'));
        if (clicks.length < 2) {
            return marks;
        }
        const [from, to] = clicks.map(id => this.scene.spot(id).at);
        const dx = to[0] - from[0];
        const dy = to[1] - from[1];
        const length = Math.hypot(dx, dy);
        return [
            ...marks,
            svg('path', {
                class: 'arrow',
                d: `M20 -7H${length - 34}v-13l30 20l-30 20v-13H20z`,
                transform: `translate(${from}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`,
            }),
        ];
    }
}
