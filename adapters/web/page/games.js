// The games that the server offers. Each is drawn by the module in its own folder, if it has one.
import { html } from './dom.js';
import { plainGame } from './plain.js';

/** @type {Record<string, Game>} */
export const GAMES = Object.create(null);

/** @param {string} name */
export function gameNamed(name) {
    if (!GAMES[name]) {
        throw new Error(`there is no game '${name}'`);
    }
    return GAMES[name];
}

/**
 * A line of moves as people read them.
 * @param {Game} game
 * @param {Position} position from which it is played
 * @param {string[]} moves
 */
export function notated({ notate }, { fen }, moves) {
    return notate ? notate(moves, fen) : moves;
}

/** @param {Game} game @param {GameNode} node after the move */
export function moveOf(game, { parent, move }) {
    return parent ? notated(game, parent.position, [move])[0] : '';
}

/** @param {Site} site */
export async function loadGames({ games, marks, assets }) {
    /** @type {(game: SiteGame) => Promise<Game>} */
    const load = async game => {
        const path = `/${game.name}/page/${game.name}`;
        if (assets.includes(`${path}.css`)) {
            document.head.append(html('link', { rel: 'stylesheet', href: `.${path}.css` }));
        }
        return assets.includes(`${path}.js`)
            ? (await import(`../..${path}.js`)).game
            : plainGame(game);
    };
    const loaded = await Promise.all(games.map(load));
    games.forEach(({ name, scale, sgf }, i) => {
        GAMES[name] = { ...loaded[i], scale, sgf, marks };
    });
}
