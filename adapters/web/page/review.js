// Review: evaluates each position of the game, marks the mistakes, and lets a person try again.
import { analyse } from './backend.js';
import { attempt, button, html, refill } from './dom.js';
import { moveOf, notated } from './games.js';
import { isFeeble, isWorthALook, tally, worstMoves } from './mistakes.js';
import { isScore, judge, markOf, shortScore } from './score.js';
import { addLine, forkOf, lineTo, mainLine } from './tree.js';

const SEARCH_MS = 300;
const SECOND_LOOK_MS = 1000;

/** @param {GameNode} node */
function isSettled({ position, evaluation }) {
    return position.result !== 'none' || Boolean(evaluation && evaluation.best);
}

/** @param {GameNode} node */
function isProved(node) {
    return isSettled(node) && !(node.evaluation && typeof node.evaluation.score === 'number');
}

export class Review {
    /** @param {import('./stage.js').Stage} stage */
    constructor(stage) {
        this.stage = stage;
        /** @type {AbortController | null} */
        this.running = null;
        /**
         * The mistake that the person is trying to improve on.
         * @type {GameNode | null}
         */
        this.retrying = null;
        this.start = button('Review', () => (this.running ? this.stop() : this.run()));
        this.summary = html('div', { class: 'extra', id: 'tally' });
        this.comment = html('p', { id: 'comment', 'aria-live': 'polite' });
        this.retry = button('Try again', () => this.tryAgain(), { class: 'primary' });
        this.reveal = button('Play best', () => this.showBetter());
        this.next = button('Next mistake', () => this.toNextMistake());
        this.element = html(
            'div',
            { class: 'extra review' },
            html('div', { class: 'controls' }, this.next, this.retry, this.reveal),
            this.comment,
        );
        stage.visit.signal.addEventListener('abort', () => this.running && this.running.abort());
    }

    /** @param {GameNode} node @param {number} movetime @param {AbortSignal} signal */
    async evaluate(node, movetime, signal) {
        if (isProved(node)) {
            return;
        }
        const body = { ...lineTo(this.stage.tree, node), movetime };
        const { lines, best } = await analyse(body, signal);
        const score = lines.length ? lines[0].score : undefined;
        if (!isScore(score)) {
            throw new Error('the engine gives no score, so there can be no review');
        }
        node.evaluation = { score, best };
        this.stage.draw();
    }

    /** It has its own searches, so the person can look through the game meanwhile. */
    async run() {
        const running = (this.running = new AbortController());
        const { playback, game, you } = this.stage;
        const { shown } = playback;
        this.stage.draw();
        try {
            const line = mainLine(this.stage.tree);
            for (const node of line.filter(each => !isSettled(each))) {
                await this.evaluate(node, SEARCH_MS, running.signal);
            }
            await this.checkMarks(line, running.signal);
            // A player who has waited is taken to the move that mattered most.
            const [worst] = worstMoves(game, line, you);
            if (worst && playback.goal === shown) {
                playback.seek(worst.node);
            }
        } finally {
            this.running = this.running === running ? null : this.running;
            this.stage.draw();
        }
    }

    /**
     * A short search is noisy, so both ends of each marked move get a longer one.
     * @param {GameNode[]} line
     * @param {AbortSignal} signal
     */
    async checkMarks(line, signal) {
        const checked = new Set();
        /** @type {(node?: GameNode) => unknown} */
        const isMarked = node => node && markOf(this.stage.game, node);
        const nextToCheck = () =>
            line.find(
                node => !checked.has(node) && (isMarked(node) || isMarked(line[node.ply + 1])),
            );
        for (let node; (node = nextToCheck()); ) {
            checked.add(node);
            await this.evaluate(node, SECOND_LOOK_MS, signal);
        }
    }

    stop() {
        if (this.running) {
            this.running.abort();
            this.running = null;
            this.draw();
        }
    }

    /** The mistake under discussion: the one being tried again, or else the move just played. */
    get subject() {
        return this.retrying || this.stage.playback.shown;
    }

    toNextMistake() {
        const { tree, game, playback } = this.stage;
        const line = mainLine(tree);
        const { ply } = this.retrying || forkOf(playback.shown, line[line.length - 1]);
        const marked = line.filter(node => isWorthALook(game, node));
        this.retrying = null;
        playback.seek(marked.find(node => node.ply > ply) || marked[0]);
    }

    tryAgain() {
        this.retrying = this.subject;
        this.stage.playback.seek(this.retrying.parent || this.retrying);
    }

    /** Plays it, as a variation. */
    async showBetter() {
        const { tree, game, playback, visit } = this.stage;
        const judgement = judge(game, this.subject);
        if (judgement) {
            const { parent, best } = judgement;
            const node = await addLine(tree, [...lineTo(tree, parent).moves, best], visit.signal);
            this.retrying = null;
            playback.halt(parent);
            playback.playTo(node);
            await this.evaluate(node, SECOND_LOOK_MS, visit.signal);
        }
    }

    /**
     * Judges a move that was just played, if it is another try.
     * @param {GameNode} node
     */
    notice(node) {
        if (this.retrying && node.parent === this.retrying.parent && !isSettled(node)) {
            attempt(() => this.evaluate(node, SECOND_LOOK_MS, this.stage.visit.signal));
        }
    }

    /** @param {GameNode} node */
    commentOn(node) {
        const { game } = this.stage;
        const judgement = judge(game, node);
        if (this.retrying && node === this.retrying.parent) {
            return `Find a better move than ${moveOf(game, this.retrying)} for ${game.sides[node.position.side]}.`;
        }
        if (node.isGiven) {
            return `${node.ply}. ${moveOf(game, node)} was given as the opening, and is not judged.`;
        }
        if (!judgement) {
            return this.retrying
                ? 'Looking at your move…'
                : this.running
                  ? 'Reviewing…'
                  : 'Step through the game, or go to the next mistake.';
        }
        const { mark, side, best, parent } = judgement;
        const [choice] = notated(game, parent.position, [best]);
        const [before, after] = [judgement.before, judgement.after].map(score =>
            typeof score === 'string' ? `a ${shortScore(game, score)}` : shortScore(game, score),
        );
        const move = `${node.ply}. ${moveOf(game, node)}`;
        if (isFeeble(game, node)) {
            const advice = this.retrying ? 'another move' : choice;
            return `${move}: ${game.sides[side]} was far behind, but ${advice} holds out better.`;
        }
        if (!mark) {
            const fair = this.retrying ? 'a good move' : `no mistake; the engine prefers ${choice}`;
            return `${move} is ${node.move === best ? 'the engine’s choice' : fair}.`;
        }
        const better = this.retrying ? '' : ` Better was ${choice}.`;
        const article = mark.name === 'inaccuracy' ? 'an' : 'a';
        return `${move} is ${article} ${mark.name}: ${game.sides[side]} goes from ${before} to ${after}.${better}`;
    }

    /** @param {GameNode[]} line @param {number} side */
    verdictOn(line, side) {
        const { game, playback, you } = this.stage;
        const worst = you === 1 - side ? [] : worstMoves(game, line, side); // not the opponent's
        const named = worst.map(({ node, parent, best, mark }) =>
            button(
                `${node.ply}. ${moveOf(game, node)}${mark ? mark.sign : ''} Better: ${notated(game, parent.position, [best])}`,
                () => playback.seek(mainLine(this.stage.tree)[node.ply]),
                { class: `worst ${mark ? mark.name : ''}` },
            ),
        );
        return [html('p', {}, `${game.sides[side]}: ${tally(game, line, side)}`), ...named];
    }

    /** @param {GameNode[]} line @param {number} settled */
    drawSummary(line, settled) {
        const isWhole = settled === line.length;
        const doing = isWhole
            ? 'Taking a longer look at the mistakes…'
            : `Reviewing: ${settled} of ${line.length} positions…`;
        const sides = this.stage.you === 1 ? [1, 0] : [0, 1];
        const parts = this.running
            ? [html('p', {}, doing), html('progress', { value: settled, max: line.length })]
            : sides.flatMap(side => this.verdictOn(line, side));
        const rest = this.running || isWhole ? '' : 'Not every move is reviewed.';
        refill(this.summary, [...parts, html('p', {}, rest)]);
    }

    draw() {
        const { tree, game, board, analyst, playback } = this.stage;
        const { shown, moving } = playback;
        if (this.retrying && ![shown, shown.parent].includes(this.retrying.parent)) {
            this.retrying = null;
        }
        analyst.muted = Boolean(this.retrying);
        const line = mainLine(tree);
        const settled = line.filter(isSettled).length;
        this.start.textContent = this.running ? 'Stop' : 'Review';
        this.start.disabled = !this.running && (line.length < 2 || settled === line.length);
        this.element.hidden = this.summary.hidden =
            !this.running && !line.some(node => judge(game, node));
        this.drawSummary(line, settled);
        this.comment.textContent = this.commentOn(shown);
        const judgement = moving ? null : judge(game, shown);
        const marked = judgement && isWorthALook(game, shown) ? judgement : null;
        this.next.disabled = !line.some(node => isWorthALook(game, node));
        this.retry.disabled = !marked;
        this.reveal.disabled = !this.retrying && !(judgement && judgement.best !== shown.move);
        board.advice.review =
            marked && !this.retrying
                ? { suggested: game.clicks(marked.parent.position.fen, marked.side, marked.best) }
                : {};
    }
}
