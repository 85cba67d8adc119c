// The games that this browser's user plays, wherever they run.
import { forget, recall, recallAll, remember } from './storage.js';

const DAY_MS = 24 * 3600 * 1000;

/** @param {string} id @returns {SavedGame | null} */
export function recallGame(id) {
    return recall(`game ${id}`);
}

/** @param {SavedGame} game */
export function saveGame(game) {
    return remember(`game ${game.id}`, { ...game, updated: Date.now() });
}

/** @param {SavedGame} game */
export function forgetGame({ id }) {
    forget(`game ${id}`);
    forget(`view ${id}`);
}

/**
 * The latest first. A game that nobody has moved in, or been invited to, is left out, and after a
 * day it is dropped.
 * @returns {SavedGame[]}
 */
export function savedGames() {
    const games = recallAll('game').filter(({ position }) => position);
    const untouched = games.filter(
        ({ moves, token, result }) => !moves.length && !token && result === 'none',
    );
    untouched.filter(({ updated }) => updated < Date.now() - DAY_MS).forEach(forgetGame);
    return games.filter(game => !untouched.includes(game));
}

/**
 * Only a game in a server's room has a token.
 * @param {SavedGame} game
 */
export function addressOf({ id, token }) {
    return `#${token ? 'game' : 'play'}?id=${id}`;
}

/** @param {Player} player */
export function playerName({ role, name, level }) {
    return role === 'engine' && level ? `${name} level ${level}` : name;
}
