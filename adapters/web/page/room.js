// #play and #game: a game between people and engines. Its host may be ahead of the board, but the
// tree holds only the moves that have been shown, and every button follows the tree.
import { explore } from './address.js';
import { action, arrange, attempt, button, cautious, fill, html, row, sleep } from './dom.js';
import { FriendPanels } from './friend.js';
import { drawLots } from './lots.js';
import { setClaims, setSource, toRecord } from './record.js';
import { Refusal } from './refusal.js';
import { playerName } from './saved.js';
import { Stage } from './stage.js';
import { recall, remember } from './storage.js';
import {
    addChild,
    addGuess,
    endOf,
    lineTo,
    mainLine,
    newTree,
    remove,
    resultOf,
    setEnding,
    setOpening,
    trace,
} from './tree.js';

const THINKING_MS = 600; // at least, so that a quick reply is not taken for part of one's own move

export class Room {
    /** @param {Visit} visit @param {Host} host */
    constructor(visit, host) {
        this.visit = visit;
        this.host = host;
        /** @type {RoomState} */
        this.state;
        /** @type {RoomView} */
        this.view = recall(`view ${host.id}`) || {};
        /** @type {Stage} */
        this.stage = new Stage(visit, this);
        /** @type {FriendPanels | null} */
        this.friend = null;
        this.catchingUp = new AbortController();
        this.pausing = Promise.resolve();
        this.restingSince = 0;
        const { stage } = this;
        stage.element.classList.add('room');
        stage.analyst.toggle.checked = Boolean(this.view.analysis);
        // There are three places, and their number never changes, so nothing moves under a finger.
        this.hint = button('Hint', () => stage.analyst.hint());
        this.pause = action('Pause', () => this.stop());
        this.resume = action('Go on', () => this.goOn(), { class: 'primary' });
        this.again = action('Play again', () => this.playAgain(), { class: 'primary' });
        this.back = action('Take back', () => this.takeBack());
        this.resign = cautious('Resign', 'Yes, resign', () => this.giveUp());
        this.review = action('Review', () => explore(stage, { review: 'on' }));
        this.explore = button('Explore', () => explore(stage));
        this.controls = html('div', { class: 'controls' });
        fill(stage.actions, this.controls);
    }

    get last() {
        return endOf(this.stage.tree.root);
    }

    get isCaughtUp() {
        return this.last.ply >= this.state.moves.length;
    }

    /** By the person, or by an engine that failed. */
    get isPaused() {
        const { running, result } = this.state;
        return 'pausedAt' in this.view || (!running && result === 'none' && this.isCaughtUp);
    }

    /** @param {number} side */
    isMine(side) {
        return this.state.players[side].role === this.state.you;
    }

    /** @param {RoomView} view */
    keepView(view) {
        if (JSON.stringify(view) !== JSON.stringify(this.view)) {
            remember(`view ${this.host.id}`, view);
        }
        this.view = JSON.parse(JSON.stringify(view)); // without what is undefined
    }

    /** How many moves a take-back keeps, or -1. After a resignation, it takes back only that. */
    get takeBackPly() {
        const { ending, ply } = this.last;
        if (ending && ending.reason === 'resign') {
            return ply;
        }
        const movers = mainLine(this.stage.tree).slice(0, -1);
        const own = movers.map(({ position }) => this.isMine(position.side)).lastIndexOf(true);
        return own < this.state.opening ? -1 : own;
    }

    takeBack() {
        this.stage.board.picture.focus({ preventScroll: true });
        return this.host.act('back', { plies: this.takeBackPly });
    }

    giveUp() {
        const { ply, position } = this.last;
        const { you } = this.stage;
        return this.host.act('resign', { plies: ply, side: you < 0 ? position.side : you });
    }

    /** @param {GameNode} node */
    mayMove(node) {
        const isNow = this.state.running && node === this.last && this.isCaughtUp;
        return isNow && this.isMine(node.position.side);
    }

    /** @param {GameNode} parent @param {string} move */
    async move(parent, move) {
        const { tree, playback } = this.stage;
        const node = addGuess(tree, parent, move);
        playback.playTo(node);
        try {
            await this.host.act('move', { ply: parent.ply, move });
        } catch (error) {
            if (node.position.guessed && node === this.last) {
                remove(node);
                playback.seek(parent);
            }
            throw error;
        }
    }

    stop() {
        const plies = this.last.ply;
        this.catchingUp.abort();
        this.keepView({ ...this.view, pausedAt: plies });
        this.stage.playback.seek(this.last);
        if (this.state.you === 'owner') {
            this.pausing = this.host.act('pause', { plies });
        }
        return this.pausing;
    }

    async goOn() {
        const { isPaused, state } = this;
        this.keepView({ ...this.view, pausedAt: undefined });
        this.stage.playback.seek(this.last);
        attempt(() => this.catchUp());
        await this.pausing.catch(() => null);
        if (isPaused && state.result === 'none' && state.you !== 'watcher') {
            await this.host.act('back');
        }
    }

    /** From a given position, it is the same again. Else sides change, and a maze is drawn anew. */
    async playAgain() {
        const { game, rules, start, moves, opening, players } = this.state;
        const { signal } = this.visit;
        const usual = { game, rules, start: null, moves: [] };
        if (opening > 0 || (await trace(usual, 0, signal))[0].fen !== start) {
            return this.host.act('again', { game, rules, start, moves: moves.slice(0, opening) });
        }
        const side = players.some(({ role }) => role === 'owner')
            ? players.findIndex(({ role }) => role === 'engine')
            : -1;
        const tree = await drawLots({ ...usual, rules: { ...rules, BoardSeed: '' } }, side, signal);
        return this.host.act('again', { ...lineTo(tree, tree.root), swap: true });
    }

    /** The side of an engine that the board is waiting for, or -1. */
    thinking() {
        const { shown, moving } = this.stage.playback;
        const { side, guessed } = shown.position;
        const goesOn = (this.state.running || !this.isCaughtUp) && !this.isPaused;
        const waits = goesOn && shown === this.last && !moving && !guessed;
        return waits && this.state.players[side].role === 'engine' ? side : -1;
    }

    status() {
        const { game, playback } = this.stage;
        const { shown, goal, moving } = playback;
        const mover = game.sides[shown.position.side];
        if (goal !== this.last) {
            return `Looking back: move ${shown.ply} of ${this.last.ply}`;
        }
        if (this.isPaused) {
            return `Paused: ${mover} to move`;
        }
        if (this.thinking() >= 0) {
            return `${mover} is thinking…`;
        }
        const isMine = this.mayMove(shown) && !moving && !shown.position.guessed;
        return isMine ? `Your move, ${mover}` : '';
    }

    draw() {
        const { stage, state, last, isPaused } = this;
        const { shown, goal, moving } = stage.playback;
        const seated = !stage.watching;
        const finished = resultOf(last) !== 'none' && !(moving && goal === last);
        const first = seated ? this.hint : this.pause;
        stage.live = seated && !finished;
        stage.analyst.element.hidden = Boolean(this.friend && state.running);
        if (isPaused && !finished) {
            stage.headline.why.textContent = state.detail;
        }
        arrange(this.controls, [
            finished ? this.again : isPaused || goal !== last ? this.resume : first,
            seated ? this.back : this.explore,
            seated && !finished ? this.resign : this.review,
        ]);
        this.resume.textContent = isPaused ? 'Go on' : 'To the game';
        this.again.disabled = state.you === 'watcher' || state.asker === state.you;
        this.hint.disabled = Boolean(this.friend) || !this.mayMove(shown);
        this.back.disabled = this.takeBackPly < 0;
        this.resign.disabled = !state.running;
        this.review.disabled = !finished;
        this.explore.disabled = Boolean(this.friend && state.running);
        this.keepView({
            ...this.view,
            analysis: stage.analyst.toggle.checked || undefined,
            turned: stage.flipped !== (stage.you === 1) || undefined,
        });
    }

    /**
     * Drops what the host no longer has. Returns the last node that the referee has ruled on.
     * @param {string[]} moves
     */
    prune(moves) {
        const { tree, playback } = this.stage;
        const line = mainLine(tree);
        const gone = line.find(({ ply, move }) => ply > 0 && move !== moves[ply - 1]);
        line.forEach(node => delete node.ending);
        if (gone) {
            remove(gone);
            playback.halt(playback.goal.ply < gone.ply ? playback.goal : this.last);
        }
        return this.last.position.guessed ? this.last.parent || this.last : this.last;
    }

    async letThink() {
        const { playback } = this.stage;
        if (playback.moving) {
            await playback.motion;
            this.restingSince = Date.now();
        }
        if (!document.hidden) {
            await sleep(this.restingSince + THINKING_MS - Date.now());
        }
    }

    /** Says all else that the state says, once the tree has its moves. */
    annotate() {
        const { state, stage, last } = this;
        const { tree } = stage;
        const isWhole = last.ply === state.moves.length && !last.position.guessed;
        setEnding(last, isWhole ? state : {});
        setClaims(tree, { scores: state.scores });
        setOpening(tree, state.opening);
        tree.names = state.players.map(playerName);
        tree.source = undefined;
        if (resultOf(last) !== 'none') {
            setSource(tree, { record: toRecord(tree, `${this.host.id} ${state.round}`) });
        }
    }

    /** Shows the host's new moves one at a time. A later call takes over from an earlier one. */
    async catchUp() {
        this.catchingUp.abort();
        const { signal } = (this.catchingUp = new AbortController());
        const { state, stage } = this;
        const { tree, playback } = stage;
        const moves = state.moves.slice(0, this.view.pausedAt);
        let node = this.prune(moves);
        this.annotate();
        stage.draw();
        while (node.ply < moves.length) {
            const line = { ...lineTo(tree, node), moves: moves.slice(0, node.ply + 1) };
            const isLatest = line.moves.length === state.moves.length && state.position;
            const [position] = isLatest
                ? [isLatest]
                : await trace(line, node.ply + 1, this.visit.signal);
            if (state.players[node.position.side].role === 'engine') {
                await this.letThink();
            }
            if (signal.aborted) {
                return;
            }
            const follows = !stage.watching || playback.goal === node;
            node = addChild(node, moves[node.ply], position);
            this.restingSince = Date.now();
            this.annotate();
            if (follows) {
                playback.playTo(node);
            }
            stage.draw();
        }
    }

    /**
     * A game that was just made is shown from its start, however quick the engines were.
     * @param {RoomState} state
     */
    async begin(state) {
        const { stage, view } = this;
        const plies = this.state || view.isNew ? state.opening : view.pausedAt;
        const moves = state.moves.slice(0, plies);
        const tree = await newTree({ ...state, moves }, this.visit.signal);
        this.state = state;
        this.restingSince = Date.now();
        this.keepView({ ...view, isNew: undefined });
        if (!this.friend && state.players.some(({ role }) => role === 'friend')) {
            this.friend = new FriendPanels(stage, this.host);
        }
        const mine = [0, 1].filter(side => this.isMine(side));
        stage.you = mine.length === 1 ? mine[0] : -1;
        stage.flipped = (stage.you === 1) !== Boolean(view.turned);
        stage.watching = !mine.length;
        fill(stage.underMoves, !stage.watching && row(this.explore));
        stage.load(tree, endOf(tree.root));
        (stage.watching ? stage.headline.status : stage.board.picture).focus({
            preventScroll: true,
        });
    }

    /** @param {RoomState} state */
    async show(state) {
        if (!state.position) {
            throw new Refusal(state.detail, 400);
        }
        if (!this.state || state.round !== this.state.round) {
            await this.begin(state);
        }
        this.state = state;
        if (this.friend) {
            await this.friend.show(state);
        }
        await this.catchUp();
    }
}
