// The games that the server offers. Each is drawn by the module in its own folder, if it has one.
import { html } from './dom.js';
import { plainGame } from './plain.js';

/** @type {Record<string, Game>} */
export const GAMES = Object.create(null);

/** @param {string} name */
export function gameNamed(name) {
    if (!GAMES[name]) {
        throw new Error(`this server has no game '${name}'`);
    }
    return GAMES[name];
}

/** @param {Game} game @param {string} move */
export function moveInWords({ describe }, move) {
    const words = describe && describe(move);
    return words ? `${move} (${words})` : move;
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
