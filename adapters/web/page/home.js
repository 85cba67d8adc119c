// #home: one click starts a game. Below are the games and files that this browser keeps.
import { cautious, fill, fold, html, select } from './dom.js';
import { field } from './fields.js';
import { forgetFile, openedFiles } from './files.js';
import { GAMES } from './games.js';
import { winnerOf } from './outcome.js';
import { LEVELS, USUAL_LEVEL } from './play.js';
import { addressOf, forgetGame, playerName, savedGames } from './saved.js';
import { offeredModes, MODES } from './setup.js';
import { thumbnail } from './shapes.js';
import { recall, remember } from './storage.js';

/** @param {string} level */
function gameLinks(level) {
    return Object.entries(GAMES).map(([name, game]) =>
        html(
            'a',
            { href: `#play?${new URLSearchParams({ game: name, level })}`, 'data-choice': name },
            thumbnail(game.draw({ fen: game.sample })),
            html('b', {}, game.title),
            html('small', {}, game.blurb),
        ),
    );
}

function quickStart() {
    const level = select('level', LEVELS, (recall('choices') || {}).level1 || `${USUAL_LEVEL}`);
    const gallery = html('div', { class: 'gallery' }, ...gameLinks(level.value));
    level.addEventListener('change', () => {
        remember('choices', { ...recall('choices'), level1: level.value });
        fill(gallery, ...gameLinks(level.value));
    });
    return [
        html(
            'div',
            { class: 'row spread' },
            html('h1', {}, 'Play the engine'),
            field('Level', level),
        ),
        gallery,
    ];
}

function otherWays() {
    const links = offeredModes().map(mode =>
        html(
            'a',
            { href: `#new?mode=${mode}` },
            mode === 'engine' ? 'Other rules' : MODES[mode][0],
        ),
    );
    return html('div', { class: 'modes' }, ...links);
}

/** @param {SavedGame} saved */
function progress({ game, players, position, result, running, you }) {
    const { sides } = GAMES[game];
    const mine = players.map(({ role }) => role === you);
    const isAlone = mine[0] !== mine[1];
    const winner = winnerOf(result);
    const { side } = /** @type {Position} */ (position);
    if (result === 'none') {
        const turn = isAlone && mine[side] ? 'Your move' : `${sides[side]} to move`;
        return running ? turn : 'Paused';
    }
    const won = isAlone ? `You ${mine[winner] ? 'won' : 'lost'}` : `${sides[winner]} won`;
    return winner < 0 ? 'Drawn' : won;
}

/**
 * @param {string} href
 * @param {() => unknown} drop
 * @param {import('./dom.js').Child[]} content
 */
function entry(href, drop, ...content) {
    const remove = cautious('Remove', 'Yes, remove', async () => {
        await drop();
        item.remove();
    });
    /** @type {HTMLElement} */
    const item = html('li', {}, html('a', { href }, ...content), remove);
    return item;
}

/** @param {SavedGame} saved */
function gameEntry(saved) {
    const game = GAMES[saved.game];
    const { fen, drawing } = /** @type {Position} */ (saved.position);
    const count = saved.moves.length;
    return entry(
        addressOf(saved),
        () => forgetGame(saved),
        thumbnail(game.draw({ fen, drawing })),
        html(
            'span',
            {},
            html('b', {}, `${game.title}: ${progress(saved)}`),
            html('small', {}, saved.players.map(playerName).join(' – ')),
            html('small', {}, `${count} ${count === 1 ? 'move' : 'moves'}`),
        ),
    );
}

/** @param {OpenedFile} file */
function fileEntry(file) {
    return entry(file.address, () => forgetFile(file), html('b', {}, file.name));
}

/** @param {Element[]} entries */
function list(entries) {
    return html('ul', { class: 'kept' }, ...entries);
}

/** @param {Visit} visit */
export function showHome({ root }) {
    const games = savedGames().filter(({ game }) => GAMES[game]);
    const going = games.filter(({ result }) => result === 'none');
    const finished = games.filter(({ result }) => result !== 'none');
    const files = openedFiles();
    fill(
        root,
        html(
            'div',
            { class: 'setup home' },
            ...quickStart(),
            going.length > 0 &&
                html(
                    'section',
                    { class: 'card', id: 'going' },
                    html('h2', {}, 'Games in progress'),
                    list(going.map(gameEntry)),
                ),
            otherWays(),
            finished.length > 0 && fold('Finished games', list(finished.map(gameEntry))),
            files.length > 0 && fold('Opened files', list(files.map(fileEntry))),
        ),
    );
}
