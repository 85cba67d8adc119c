// The games that the server offers. Each is drawn by the module in its own folder, if it has one.
import { html } from './dom.js';
import { plainGame } from './plain.js';

/** @type {Record<string, Game>} */
export const GAMES = Object.create(null);

/** @param {Site} site */
export async function loadGames({ games, assets }) {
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
    games.forEach(({ name }, i) => (GAMES[name] = loaded[i]));
}
