// The first thing to read on a stage: whose move it is, or how the game ended.
import { button, html } from './dom.js';
import { outcome, winnerOf } from './outcome.js';
import { resultOf, soloOf } from './tree.js';

export class Headline {
    /** @param {import('./stage.js').Stage} stage */
    constructor(stage) {
        this.stage = stage;
        this.status = html('h1', { id: 'status', tabindex: -1 });
        this.why = html('p', { class: 'cause', id: 'why' });
        this.aim = html('p', { class: 'aim' });
        this.rules = html('p');
        const dialog = html(
            'dialog',
            { 'aria-label': 'How to play' },
            html(
                'form',
                { class: 'extra', method: 'dialog' },
                html('h2', {}, 'How to play'),
                this.rules,
                html('button', { class: 'primary' }, 'Close'),
            ),
        );
        this.element = html(
            'div',
            { class: 'headline' },
            button('Rules', () => /** @type {any} */ (dialog).showModal()),
            html('div', {}, this.status, this.why, stage.analyst.hinted, this.aim),
            dialog,
        );
    }

    /** Returns the outcome, if the game on the board is over. */
    draw() {
        const { tree, game, director, you, playback } = this.stage;
        const { shown, moving } = playback;
        const { side, count } = shown.position;
        const solo = soloOf(tree);
        const over = !moving && resultOf(shown) !== 'none' ? outcome(tree, shown, you) : null;
        const usual = solo ? `Cost so far: ${count}` : `${game.sides[side]} to move`;
        const text = over ? over.headline : (director.status && director.status()) || usual;
        this.status.textContent = text;
        this.status.classList.toggle('over', Boolean(over));
        this.why.textContent = over ? over.why : '';
        this.aim.textContent = over || solo ? '' : game.blurb;
        this.rules.textContent = solo ? solo.help : game.help(tree.rules);
        const isLost = you >= 0 && winnerOf(resultOf(shown)) === 1 - you;
        const thinks = director.thinking && director.thinking() >= 0;
        this.element.dataset.mood = over ? (isLost ? 'lost' : 'over') : thinks ? 'thinking' : '';
        document.title = `${text} · ${game.title}`;
        return over;
    }
}
