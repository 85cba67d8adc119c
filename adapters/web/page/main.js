// Shows the page that the address names.
import { ask, chooseBackend } from './backend.js';
import { attempt, fill, html, notify } from './dom.js';
import { showEditor } from './editor.js';
import { showAnalysisBoard } from './explore.js';
import { loadGames } from './games.js';
import { showHome } from './home.js';
import { showLocalGame, showServerGame } from './play.js';
import { showRecords } from './records.js';
import { showSetup } from './setup.js';

/** @type {[string, (visit: Visit) => unknown][]} */
const PAGES = [
    ['#home', showHome],
    ['#new', showSetup],
    ['#play', showLocalGame],
    ['#game', showServerGame],
    ['#board', showAnalysisBoard],
    ['#edit', showEditor],
    ['#records', showRecords],
];

let leaving = new AbortController();

/** @param {Site} site */
async function navigate(site) {
    leaving.abort();
    leaving = new AbortController();
    const { signal } = leaving;
    const root = /** @type {HTMLElement} */ (document.querySelector('main'));
    const first = site.files.length ? '#records?file=0' : '#home';
    const [name, query] = (location.hash || first).split('?');
    const [, show] = PAGES.find(([known]) => known === name) || PAGES[0];
    document.title = 'Plywood';
    notify('');
    fill(root);
    scrollTo(0, 0);
    try {
        await show({ root, site, query: new URLSearchParams(query), signal });
    } catch (error) {
        if (!signal.aborted) {
            fill(
                root,
                html(
                    'section',
                    { class: 'card narrow' },
                    html('h1', {}, 'This cannot be shown'),
                    html('p', { class: 'cause' }, /** @type {Error} */ (error).message),
                    html('a', { href: '#home' }, 'Start a new game'),
                ),
            );
        }
    }
}

attempt(async () => {
    await chooseBackend();
    const site = await ask('site');
    await loadGames(site);
    addEventListener('hashchange', () => navigate(site));
    await navigate(site);
});
