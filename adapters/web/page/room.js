// #game: a game that the server holds, between people and engines. The server may be many moves
// ahead of the board, and every button follows the board.
import { explore, treeQuery } from './address.js';
import { Refusal } from './refusal.js';
import { Connection } from './connection.js';
import { action, button, fill, notify, recall, remember, row, sleep } from './dom.js';
import { FriendPanels } from './friend.js';
import { drawLots } from './lots.js';
import { setClaims, toRecord } from './record.js';
import { Stage } from './stage.js';
import {
    addGuess,
    addLine,
    endOf,
    lineTo,
    mainLine,
    newTree,
    pathTo,
    remove,
    resultOf,
    setEnding,
    trace,
} from './tree.js';

class Room {
    /** @param {Visit} visit @param {Connection} connection */
    constructor(visit, connection) {
        this.visit = visit;
        this.connection = connection;
        /** @type {RoomState} */
        this.state;
        /** @type {Stage} */
        this.stage = new Stage(visit, this);
        /** @type {FriendPanels | null} */
        this.friend = null;
        /**
         * A request to pause, which the state may not show yet.
         * @type {Promise<unknown> | null}
         */
        this.pausing = null;
        const { stage } = this;
        const { playback, analyst } = stage;
        analyst.toggle.checked = Boolean(recall(`analysis ${connection.id}`));
        // No button takes the place of another, so a hasty second click cannot hit the wrong one.
        this.hint = button('Hint', () => analyst.hint());
        this.back = action('Take back', () => connection.act('back', { plies: this.lastOwnPly() }));
        this.resign = action('Resign', () => connection.act('resign'));
        this.pause = action('Pause', () => (this.isPaused ? this.goOn() : this.stop()));
        this.resume = action('Go on', () => this.goOn(), { class: 'primary' });
        this.again = action('Play again', () => this.playAgain(), { class: 'primary' });
        this.review = button('Review', () => explore(stage.tree, playback.shown, 'review'));
        this.explore = button('Explore', () => explore(stage.tree, playback.shown));
        this.seatButtons = row(this.hint, this.back, this.resign);
        const others = row(this.pause, this.resume, this.again, this.review, this.explore);
        fill(stage.actions, this.seatButtons, others);
    }

    get last() {
        return endOf(this.stage.tree.root);
    }

    /** The game has no result, and the server has stopped it: a pause, or an engine that failed. */
    get isStopped() {
        return !this.state.running && this.state.result === 'none';
    }

    get isPaused() {
        return this.isStopped || this.stage.playback.goal !== this.last;
    }

    /** @param {number} side */
    isMine(side) {
        return this.state.players[side].role === this.state.you;
    }

    /** The ply from which this person last moved, or -1. */
    lastOwnPly() {
        const movers = mainLine(this.stage.tree).slice(0, -1);
        const ply = movers.map(({ position }) => this.isMine(position.side)).lastIndexOf(true);
        return ply < this.state.opening ? -1 : ply;
    }

    /** @param {GameNode} node */
    mayMove(node) {
        return this.state.running && node === this.last && this.isMine(node.position.side);
    }

    /** @param {GameNode} parent @param {string} move */
    async move(parent, move) {
        const { tree, playback } = this.stage;
        const node = addGuess(tree, parent, move);
        playback.playTo(node);
        try {
            await this.connection.act('move', { ply: parent.ply, move });
        } catch (error) {
            if (node.position.guessed && node === this.last) {
                remove(node);
                playback.seek(parent);
            }
            throw error;
        }
    }

    stop() {
        this.stage.playback.seek(this.stage.playback.arriving);
        if (this.state.running && this.state.you === 'owner') {
            this.pausing = this.connection.act('pause');
        }
        return this.pausing;
    }

    async goOn() {
        const { pausing } = this;
        this.pausing = null;
        this.stage.playback.playTo(this.last);
        await pausing;
        if (
            (pausing || this.isStopped) &&
            this.state.result === 'none' &&
            this.state.you !== 'watcher'
        ) {
            await this.connection.act('back');
        }
    }

    /** From a given position, it is the same again. Else sides change, and a maze is drawn anew. */
    async playAgain() {
        const { game, rules, start, moves, opening, players } = this.state;
        const { signal } = this.visit;
        const usual = { game, rules, start: null, moves: [] };
        if (opening > 0 || (await trace(usual, 0, signal))[0].fen !== start) {
            return this.connection.act('again', {
                game,
                rules,
                start,
                moves: moves.slice(0, opening),
            });
        }
        const side = players.some(({ role }) => role === 'owner')
            ? players.findIndex(({ role }) => role === 'engine')
            : -1;
        const tree = await drawLots({ ...usual, rules: { ...rules, BoardSeed: '' } }, side, signal);
        return this.connection.act('again', { ...lineTo(tree, tree.root), swap: true });
    }

    /** The side of an engine that the board is waiting for, or -1. */
    get thinking() {
        const { shown, moving } = this.stage.playback;
        const { side, guessed } = shown.position;
        const waits = this.state.running && shown === this.last && !moving && !guessed;
        return waits && this.state.players[side].role === 'engine' ? side : -1;
    }

    status() {
        const { game, playback, watching } = this.stage;
        const { shown, goal, moving } = playback;
        const mover = game.sides[shown.position.side];
        if (goal !== this.last && !watching) {
            return `Looking back: move ${shown.ply} of ${this.last.ply}`;
        }
        if (this.isPaused) {
            return `Paused: ${mover} to move`;
        }
        if (this.thinking >= 0) {
            return `${mover} is thinking…`;
        }
        return this.mayMove(shown) && !moving && !shown.position.guessed
            ? `Your move, ${mover}`
            : '';
    }

    draw() {
        const { stage, state, last } = this;
        const { shown, moving } = stage.playback;
        const seated = !stage.watching;
        const finished =
            resultOf(last) !== 'none' &&
            stage.horizon >= last.ply &&
            !(moving && stage.playback.goal === last);
        const mayAdvise = !(this.friend && state.running);
        stage.live = seated && !finished;
        stage.analyst.element.hidden = !mayAdvise;
        stage.players.forEach((player, side) =>
            player.classList.toggle('thinking', side === this.thinking),
        );
        stage.why.textContent = this.isStopped ? state.detail : stage.why.textContent;
        this.seatButtons.hidden = !seated;
        this.hint.hidden = Boolean(this.friend);
        this.hint.disabled = !this.mayMove(shown);
        this.back.disabled = this.lastOwnPly() < 0;
        this.resign.disabled = !state.running;
        this.pause.hidden = seated;
        this.pause.disabled = finished && !this.isPaused;
        this.pause.textContent = this.isPaused ? 'Go on' : 'Pause';
        this.resume.hidden = !seated || finished || !this.isPaused;
        this.resume.textContent = this.isStopped ? 'Go on' : 'Back to the game';
        this.again.hidden = !finished || state.you === 'watcher';
        this.again.disabled = state.asker === state.you;
        this.review.hidden = !finished;
        this.explore.hidden = !finished && !(this.isPaused && (!seated || this.isStopped));
        remember(`analysis ${this.connection.id}`, stage.analyst.toggle.checked);
    }

    /**
     * Brings the tree in line with the server, and returns its last node.
     * @param {Tree} tree
     * @param {RoomState} state
     */
    async adopt(tree, state) {
        const last = await addLine(
            tree,
            state.moves,
            this.visit.signal,
            state.position || undefined,
        );
        pathTo(last).forEach((node, ply, path) => {
            node.children = path.slice(ply + 1, ply + 2);
            delete node.ending;
        });
        setEnding(last, state);
        setClaims(tree, { scores: state.scores });
        tree.names = state.players.map(({ role, name, level }) =>
            role === 'engine' && level ? `${name} level ${level}` : name,
        );
        remember(`moves ${this.connection.id}`, String(treeQuery(tree, last)));
        tree.source = state.running
            ? undefined
            : { record: toRecord(tree, `${this.connection.id} ${state.round}`) };
        this.state = state;
        return last;
    }

    /**
     * A game that was just made is shown from its start, however quick the engines were.
     * @param {RoomState} state
     */
    async begin(state) {
        const { stage, connection } = this;
        const fresh = Boolean(this.state || recall(`fresh ${connection.id}`));
        const tree = await newTree(state, this.visit.signal);
        const last = await this.adopt(tree, state);
        const mine = [0, 1].filter(side => this.isMine(side));
        remember(`fresh ${connection.id}`, false);
        if (!this.friend && state.players.some(({ role }) => role === 'friend')) {
            this.friend = new FriendPanels(stage, connection);
        }
        stage.you = mine.length === 1 ? mine[0] : -1;
        stage.flipped = stage.you === 1;
        stage.watching = !mine.length;
        stage.horizon = stage.watching ? 0 : Infinity;
        stage.load(tree, fresh ? pathTo(last)[state.opening] : last);
        (stage.watching ? stage.status : stage.board.picture).focus({ preventScroll: true });
        stage.playback.playTo(last);
    }

    /** @param {RoomState} state */
    async show(state) {
        if (!state.position) {
            throw new Refusal(state.detail, 400);
        }
        const { stage } = this;
        const { playback } = stage;
        if (!this.state || state.round !== this.state.round) {
            await this.begin(state);
        } else {
            const before = this.last;
            const last = await this.adopt(stage.tree, state);
            const lost = pathTo(last)[playback.goal.ply] !== playback.goal;
            if (!stage.watching || playback.goal === before || lost) {
                playback.playTo(last);
            }
            stage.draw();
        }
        if (this.friend) {
            await this.friend.show(state);
        }
    }
}

/** @param {Visit} visit */
export async function showRoom(visit) {
    const connection = new Connection(visit);
    const room = new Room(visit, connection);
    const token = visit.query.get('seat');
    try {
        if (token) {
            await connection.takeSeat(token);
        }
        await connection.follow(state => room.show(state));
    } catch (error) {
        const moves = recall(`moves ${connection.id}`);
        if (!moves || visit.signal.aborted) {
            throw error;
        }
        location.replace(`#board?${moves}`);
        await sleep(100);
        notify('The server no longer has that game. Choose “Play from here” to go on with it.');
    }
}
