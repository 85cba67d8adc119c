// Starting a game, and opening one. The page runs it, unless it needs the server: for a friend, or
// for an engine that is not ours.
import { lineFromQuery } from './address.js';
import { gameNamed } from './games.js';
import { LocalHost, newLocalGame } from './local_host.js';
import { drawLots } from './lots.js';
import { Room } from './room.js';
import { recallGame } from './saved.js';
import { newServerGame, ServerHost } from './server_host.js';
import { recall } from './storage.js';
import { endOf, lineTo, soloOf } from './tree.js';

export const USUAL_LEVEL = 3;
export const USUAL_MOVETIME = 1000;

export const LEVELS = [
    'a child can win',
    'beginner',
    'casual',
    'steady',
    'keen',
    'sharp',
    'strong',
    'very strong',
    'hard to beat',
    'full strength',
].map((words, i) => [`${i + 1}`, `${i + 1}: ${words}`]);

/** @returns {Player} */
export function person() {
    return { role: 'owner', name: recall('name') || 'Player', level: 0 };
}

/** @param {Site} site @param {number} engine @param {number} level @returns {Player} */
export function enginePlayer({ engines }, engine, level) {
    const { name, levels } = engines[engine];
    return { role: 'engine', name, level: levels ? level : 0, engine };
}

/**
 * Returns the new game's address.
 * @param {Visit} visit
 * @param {Line} given
 * @param {Player[]} players
 * @param {number} movetime
 */
export async function startGame({ site, signal }, given, players, movetime) {
    const roles = players.map(({ role }) => role);
    const tree = await drawLots(
        given,
        roles.includes('engine') ? roles.indexOf('owner') : -1,
        signal,
    );
    const last = endOf(tree.root);
    const solo = soloOf(tree);
    if (solo) {
        throw new Error(`that is a one-player problem, and no game for two: ${solo.sign}`);
    }
    if (last.position.result !== 'none') {
        throw new Error('that game is over, so there is nothing to play; choose Analyse to see it');
    }
    const line = lineTo(tree, last);
    const isOthers = players.some(
        ({ engine }) => engine !== undefined && site.engines[engine].other,
    );
    return isOthers || roles.includes('friend')
        ? newServerGame(site, line, players, Math.min(movetime, 1000 * site.seconds))
        : newLocalGame(line, players, movetime);
}

/**
 * A link such as #play?game=hex&Size=7&level=3&side=1 starts a game against our engine.
 * @param {Visit} visit
 */
async function playAtOnce(visit) {
    const { query, site } = visit;
    const line = lineFromQuery(query);
    const usual = gameNamed(line.game).fields.flatMap(({ name, value }) =>
        value ? [[name, value]] : [],
    );
    const level = query.get('level') || String(USUAL_LEVEL);
    if (!LEVELS.some(([known]) => known === level)) {
        throw new Error(`a level is from 1 to ${LEVELS.length}, not '${level}'`);
    }
    const engine = site.engines.findIndex(({ game, other }) => game === line.game && !other);
    const players = [person(), enginePlayer(site, engine, Number(level))];
    const seated = query.get('side') === '1' ? players.reverse() : players;
    const rules = { ...Object.fromEntries(usual), ...line.rules };
    const address = await startGame(visit, { ...line, rules }, seated, USUAL_MOVETIME);
    if (!visit.signal.aborted) {
        location.replace(address);
    }
}

/** @param {Visit} visit @param {Host} host */
function attend(visit, host) {
    const room = new Room(visit, host);
    return host.follow(state => room.show(state));
}

/** @param {Visit} visit */
export function showLocalGame(visit) {
    if (!visit.query.has('id')) {
        return playAtOnce(visit);
    }
    const saved = recallGame(String(visit.query.get('id')));
    if (!saved) {
        throw new Error(
            'this browser does not have that game. ' +
                'To send a game to someone, choose Explore and copy that address',
        );
    }
    return attend(visit, new LocalHost(visit, saved));
}

/** @param {Visit} visit */
export function showServerGame(visit) {
    const host = new ServerHost(visit);
    const token = visit.query.get('seat');
    if (token) {
        host.takeSeat(token);
    }
    return attend(visit, host);
}
