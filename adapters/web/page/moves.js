// The numbered list of moves. A variation follows the move that it replaces.
import { arrange, button, html } from './dom.js';
import { moveOf } from './games.js';
import { markOf } from './score.js';
import { nextOf } from './tree.js';

export class MoveList {
    /** @param {import('./stage.js').Stage} stage */
    constructor(stage) {
        this.stage = stage;
        this.element = html('ol', { class: 'moves', 'aria-label': 'Moves' });
        /**
         * Items are kept, so that a long game is quick to draw and the focus stays where it is.
         * @type {WeakMap<GameNode, HTMLElement>}
         */
        this.items = new WeakMap();
        /** @type {WeakMap<GameNode, HTMLElement>} */
        this.variations = new WeakMap();
        /** @type {HTMLElement | undefined} */
        this.current;
    }

    /** @param {GameNode} node @param {GameNode} parent */
    item(node, parent) {
        const { game, playback } = this.stage;
        const item =
            this.items.get(node) ||
            html(
                'li',
                {},
                button(moveOf(game, node), () => playback.seek(node), {
                    class: game.inks[parent.position.side],
                    tabindex: -1,
                    'data-number': node.ply,
                    'data-move': node.move,
                }),
            );
        this.items.set(node, item);
        const { name = node.isGiven ? 'given' : '', sign = '' } = markOf(game, node) || {};
        const [key] = item.children;
        item.className = name;
        key.setAttribute('data-sign', sign);
        key.setAttribute('title', `${node.move}${node.isGiven ? ', given as the opening' : ''}`);
        key.classList.toggle('remarked', Boolean(node.comment));
        return item;
    }

    /** @param {GameNode} first @param {GameNode} parent */
    variation(first, parent) {
        const item = this.variations.get(first) || html('li', { class: 'variation' }, html('ol'));
        this.variations.set(first, item);
        arrange(item.children[0], [this.item(first, parent), ...this.itemsAfter(first)]);
        return item;
    }

    /** @param {GameNode} first @returns {HTMLElement[]} */
    itemsAfter(first) {
        const items = [];
        /** @type {GameNode | undefined} */
        let node = first;
        for (; node && node.ply < this.stage.horizon; node = nextOf(node)) {
            for (const child of node.children) {
                const goesOn = child === nextOf(node);
                items.push(goesOn ? this.item(child, node) : this.variation(child, node));
            }
        }
        return items;
    }

    draw() {
        const { element, stage } = this;
        arrange(element, this.itemsAfter(stage.tree.root));
        const current = this.items.get(stage.playback.shown);
        if (current === this.current) {
            return;
        }
        if (this.current) {
            this.current.removeAttribute('aria-current');
        }
        this.current = current;
        if (current) {
            current.setAttribute('aria-current', 'step');
        }
        requestAnimationFrame(() => {
            element.scrollTop = current ? current.offsetTop - element.clientHeight / 2 : 0;
        });
    }
}
