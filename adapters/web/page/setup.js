// #new: choosing a game, its players and its rules.
import { boardAddress, lineFromQuery, lineQuery } from './address.js';
import { hasServer } from './backend.js';
import { card, choice, fill, fold, html, select } from './dom.js';
import { field, readRules, ruleField } from './fields.js';
import { openPasted, readPasted } from './files.js';
import { gameNamed, GAMES } from './games.js';
import { drawLots } from './lots.js';
import { enginePlayer, LEVELS, person, startGame, USUAL_LEVEL, USUAL_MOVETIME } from './play.js';
import { thumbnail } from './shapes.js';
import { recall, remember } from './storage.js';
import { endOf, lineTo, soloOf } from './tree.js';

/**
 * Each way to play, with the parts of the form that it needs.
 * @type {Record<string, [string, string]>}
 */
export const MODES = {
    engine: ['Play the engine', 'side engine1 time name'],
    friend: ['Invite a friend', 'side name'],
    shared: ['Two at this screen', ''],
    engines: ['Watch two engines', 'engine0 engine1 time'],
    board: ['Analyse', ''],
    edit: ['Set up a board', ''],
    solo: ['One-player problem', ''],
};

const THINKING_SECONDS = [0.1, 0.3, 1, 3, 10, 30, 60];

export function offeredModes() {
    return Object.keys(MODES).filter(mode => mode !== 'friend' || hasServer());
}

/** @param {Game} game @param {string} mode */
function suits({ solo, editor }, mode) {
    return Boolean((mode !== 'solo' || solo) && (mode !== 'edit' || editor));
}

class Setup {
    /** @param {Visit} visit */
    constructor(visit) {
        this.visit = visit;
        /**
         * The last choices, by field name; rules have their game in front.
         * @type {Record<string, string>}
         */
        this.chosen = {
            mode: 'engine',
            side: '0',
            level0: '5',
            level1: `${USUAL_LEVEL}`,
            movetime: `${USUAL_MOVETIME}`,
            ...recall('choices'),
            position: '',
        };
        const mode = offeredModes().find(each => each === visit.query.get('mode'));
        const suited = Object.keys(GAMES).filter(name => suits(GAMES[name], mode || ''));
        this.chosen.mode = mode || this.chosen.mode;
        this.chosen.game = suited.includes(this.chosen.game) ? this.chosen.game : suited[0];
        this.isStarting = false;
        if (visit.query.has('game')) {
            const { game, rules, start, moves } = lineFromQuery(visit.query);
            Object.assign(this.chosen, {
                game,
                mode: 'engine',
                side: visit.query.get('side') || this.chosen.side,
                position: [start, moves.length && 'moves', ...moves].filter(Boolean).join(' '),
            });
            gameNamed(game).fields.forEach(({ name, value }) => {
                this.chosen[game + name] = rules[name] || value;
            });
        }
        this.modes = html('div', { class: 'modes', role: 'radiogroup', 'aria-label': 'Players' });
        this.playing = html('div', { class: 'fields' });
        this.rules = html('div', { class: 'fields' });
        this.position = html(
            'textarea',
            {
                name: 'position',
                rows: 2,
                placeholder: 'A position, a list of moves, a record, SGF or a link',
            },
            this.chosen.position,
        );
        this.more = fold(
            'Rules and start position',
            this.rules,
            field('Where to start from, if not the usual position', this.position),
        );
        this.more.open = this.more.open || Boolean(this.chosen.position) || mode === 'engine';
        this.layOut();
    }

    layOut() {
        const games = Object.entries(GAMES).map(([name, game]) =>
            choice(
                'game',
                name,
                this.chosen.game,
                thumbnail(game.draw({ fen: game.sample })),
                html('b', {}, game.title),
                html('small', {}, game.blurb),
            ),
        );
        const form = html(
            'form',
            {
                class: 'setup',
                onchange: event => this.change(event.target),
                onsubmit: event => this.submit(event),
            },
            html('div', { class: 'gallery', role: 'radiogroup', 'aria-label': 'Game' }, ...games),
            card(this.modes, this.playing, html('button', { class: 'primary start' }, 'Start')),
            this.more,
        );
        // A browser cannot point at a wrong number that is folded away.
        form.addEventListener('invalid', () => (this.more.open = true), true);
        fill(this.visit.root, form);
        this.drawModes();
    }

    /** @param {HTMLInputElement} input */
    change({ name, value, type, checked }) {
        this.chosen[/^[A-Z]/.test(name) ? this.chosen.game + name : name] =
            type === 'checkbox' ? String(checked) : value;
        remember('choices', { ...this.chosen, position: '' });
        if (name === 'name') {
            remember('name', value);
        } else if (name === 'game') {
            this.drawModes();
        } else if (name === 'mode' || name.startsWith('engine')) {
            this.drawFields();
        }
    }

    drawModes() {
        const modes = offeredModes().filter(mode => suits(GAMES[this.chosen.game], mode));
        this.chosen.mode = modes.includes(this.chosen.mode) ? this.chosen.mode : modes[0];
        fill(
            this.modes,
            ...modes.map(mode => choice('mode', mode, this.chosen.mode, MODES[mode][0])),
        );
        this.drawFields();
    }

    /** @param {number} side */
    engineFields(side) {
        const { chosen } = this;
        const whose = chosen.mode === 'engines' ? `${GAMES[chosen.game].sides[side]}’s ` : '';
        const engines = [...this.visit.site.engines.entries()].filter(
            ([, { game }]) => game === chosen.game,
        );
        const picker = select(
            `engine${side}`,
            engines.map(([i, { name }]) => [`${i}`, name]),
            chosen[`engine${side}`],
        );
        const { levels } = this.visit.site.engines[Number(picker.value)];
        return [
            engines.length > 1 && field(whose ? `${whose}engine` : 'Engine', picker),
            levels &&
                field(
                    whose ? `${whose}level` : 'Level',
                    select(`level${side}`, LEVELS, chosen[`level${side}`]),
                ),
        ];
    }

    playerFields() {
        const { chosen } = this;
        const needs = MODES[chosen.mode][1].split(' ');
        const sides = GAMES[chosen.game].sides.map((name, i) => [
            `${i}`,
            `${name}, ${i ? 'second' : 'first'}`,
        ]);
        const times = THINKING_SECONDS.filter(seconds => seconds <= this.visit.site.seconds).map(
            seconds => [`${1000 * seconds}`, `up to ${seconds} s`],
        );
        const name = {
            name: 'name',
            value: recall('name') || '',
            placeholder: 'Player',
            maxlength: 20,
        };
        return [
            needs.includes('side') && field('Your side', select('side', sides, chosen.side)),
            ...[0, 1].flatMap(side =>
                needs.includes(`engine${side}`) ? this.engineFields(side) : [],
            ),
            needs.includes('time') &&
                field('Time for a move', select('movetime', times, chosen.movetime)),
            needs.includes('name') && field('Your name', html('input', name)),
        ];
    }

    ruleFields() {
        const { fields, solo } = GAMES[this.chosen.game];
        return solo && this.chosen.mode === 'solo' ? solo.fields : fields;
    }

    drawFields() {
        const { chosen } = this;
        const rules = this.ruleFields().map(rule =>
            ruleField(rule, chosen[chosen.game + rule.name] || rule.value),
        );
        fill(this.playing, ...this.playerFields());
        fill(this.rules, ...rules);
    }

    /** @param {FormData} data @param {string} game */
    players(data, game) {
        const { site } = this.visit;
        const { mode } = this.chosen;
        const own = site.engines.findIndex(each => each.game === game && !each.other);
        /** @type {(side: number) => Player} */
        const engine = side => {
            const chosen = data.get(`engine${side}`);
            const fits = chosen && site.engines[Number(chosen)].game === game;
            return enginePlayer(
                site,
                fits ? Number(chosen) : own,
                Number(data.get(`level${side}`) || 10),
            );
        };
        if (mode === 'engines') {
            return [engine(0), engine(1)];
        }
        const friend = { role: 'friend', name: '', level: 0 };
        const other = mode === 'friend' ? friend : mode === 'shared' ? person() : engine(1);
        return data.get('side') === '1' ? [other, person()] : [person(), other];
    }

    /**
     * The address of a board that nobody plays on.
     * @param {Line} line
     */
    async boardFor(line) {
        const { mode } = this.chosen;
        const game = gameNamed(line.game);
        if (!suits(game, mode)) {
            throw new Error(`that is a game of ${game.title}, which has no “${MODES[mode][0]}”`);
        }
        if (mode === 'solo' && game.solo) {
            game.solo.setUp(line);
        }
        const tree = await drawLots(line, -1, this.visit.signal);
        const last = endOf(tree.root);
        if (mode === 'solo' && game.solo && !soloOf(tree)) {
            throw new Error(`that is a game for two, and no one-player problem: ${game.solo.lack}`);
        }
        return mode === 'edit'
            ? `#edit?${lineQuery({ ...lineTo(tree, tree.root), start: last.position.fen })}`
            : boardAddress(tree, last, { analysis: mode === 'board' && 'on' });
    }

    /**
     * What is pasted may be of another game than the chosen one, and then that game is played.
     * @param {FormData} data
     */
    async start(data) {
        const { game, mode } = this.chosen;
        const text = this.position.value.trim() && this.position.value;
        const usual = { game, rules: readRules(this.ruleFields(), data), start: null, moves: [] };
        if (mode === 'board' && text) {
            return openPasted(text, usual, this.visit.signal);
        }
        const { line } = text ? await readPasted(text, usual) : { line: usual };
        const movetime = Number(data.get('movetime') || USUAL_MOVETIME);
        location.hash = await (['board', 'edit', 'solo'].includes(mode)
            ? this.boardFor(line)
            : startGame(this.visit, line, this.players(data, line.game), movetime));
    }

    /** @param {Event} event */
    async submit(event) {
        event.preventDefault();
        if (this.isStarting) {
            return;
        }
        this.isStarting = true;
        await this.start(new FormData(/** @type {HTMLFormElement} */ (event.target))).catch(
            error => {
                this.isStarting = false;
                throw error;
            },
        );
    }
}

/** @param {Visit} visit */
export function showSetup(visit) {
    return new Setup(visit);
}
