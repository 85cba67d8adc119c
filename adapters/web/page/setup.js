// #new: choosing a game, its players and its rules.
import { explore, lineFromQuery, lineQuery } from './address.js';
import { card, choice, fill, html, range, recall, remember, select } from './dom.js';
import { openPasted } from './explore.js';
import { field, readRules, ruleField } from './fields.js';
import { gameNamed, GAMES } from './games.js';
import { drawLots } from './lots.js';
import { readPasted } from './record.js';
import { send } from './server.js';
import { thumbnail } from './shapes.js';
import { endOf, lineTo } from './tree.js';

/**
 * Each way to play, with the parts of the form that it needs.
 * @type {Record<string, [string, string]>}
 */
const MODES = {
    engine: ['Play the engine', 'side engine1 time name'],
    friend: ['Invite a friend', 'side name'],
    shared: ['Two at this screen', ''],
    engines: ['Watch two engines', 'engine0 engine1 time'],
    board: ['Analyse', ''],
    edit: ['Set up a board', ''],
    solo: ['One-player problem', ''],
};

const THINKING_SECONDS = [0.1, 0.3, 1, 3, 10, 30, 60];

const LEVELS = [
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
];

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
            level1: '3',
            movetime: '1000',
            ...recall('choices'),
            position: '',
        };
        this.chosen.game = GAMES[this.chosen.game] ? this.chosen.game : Object.keys(GAMES)[0];
        if (visit.query.has('game')) {
            const { game, rules, start, moves } = lineFromQuery(visit.query);
            Object.assign(this.chosen, {
                game,
                mode: 'engine',
                position: [start, moves.length && 'moves', ...moves].filter(Boolean).join(' '),
            });
            gameNamed(game).fields.forEach(({ name, value }) => {
                this.chosen[game + name] = rules[name] || value;
            });
        }
        this.modes = html('div', { class: 'modes', role: 'radiogroup', 'aria-label': 'Players' });
        this.fields = html('div');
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
        this.form = html(
            'form',
            {
                class: 'setup',
                onchange: event => this.change(event.target),
                onsubmit: event => this.start(event),
            },
            html('div', { class: 'gallery', role: 'radiogroup', 'aria-label': 'Game' }, ...games),
            card(this.modes, this.fields, html('button', { class: 'primary start' }, 'Start')),
        );
        fill(visit.root, this.form);
        this.drawModes();
    }

    /** @param {HTMLInputElement} input */
    change({ name, value, type, checked }) {
        this.chosen[/^[A-Z]/.test(name) ? this.chosen.game + name : name] =
            type === 'checkbox' ? String(checked) : value;
        remember('choices', this.chosen, true);
        if (name === 'name') {
            remember('name', value, true);
        } else if (name === 'game') {
            this.chosen.position = '';
            this.drawModes();
        } else if (name === 'mode' || name.startsWith('engine')) {
            this.drawFields();
        }
    }

    drawModes() {
        const { solo, editor } = GAMES[this.chosen.game];
        const modes = Object.keys(MODES).filter(
            mode => (mode !== 'solo' || solo) && (mode !== 'edit' || editor),
        );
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
                    select(
                        `level${side}`,
                        range(10).map(i => [`${i + 1}`, `${i + 1}: ${LEVELS[i]}`]),
                        chosen[`level${side}`],
                    ),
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
        const position = html(
            'textarea',
            {
                name: 'position',
                rows: 2,
                placeholder: 'A position, a list of moves, a record, SGF or a link',
            },
            chosen.position,
        );
        fill(
            this.fields,
            html('div', { class: 'fields' }, ...this.playerFields()),
            html('div', { class: 'fields' }, ...rules),
            field('Where to start from, if not the usual position', position),
        );
    }

    /** @param {FormData} data */
    players(data) {
        /** @type {(side: number) => object} */
        const engine = side => ({
            role: 'engine',
            level: Number(data.get(`level${side}`) || 10),
            ...(data.has(`engine${side}`) && { engine: Number(data.get(`engine${side}`)) }),
        });
        const owner = { role: 'owner', name: data.get('name') || '' };
        const { mode } = this.chosen;
        const other =
            mode === 'friend' ? { role: 'friend' } : mode === 'shared' ? owner : engine(1);
        return mode === 'engines'
            ? [engine(0), other]
            : data.get('side') === '1'
              ? [other, owner]
              : [owner, other];
    }

    /** @param {Event} event */
    async start(event) {
        event.preventDefault();
        const { signal } = this.visit;
        const data = new FormData(this.form);
        const { game, mode } = this.chosen;
        const { solo } = GAMES[game];
        const text = String(data.get('position'));
        const usual = { game, rules: readRules(this.ruleFields(), data), start: null, moves: [] };
        if (mode === 'board' && text.trim()) {
            await openPasted(text, usual, signal);
            return;
        }
        const { line } = text.trim() ? await readPasted(text, usual) : { line: usual };
        if (line.game !== game) {
            throw new Error(`that is a game of ${gameNamed(line.game).title}: choose it above`);
        }
        if (mode === 'solo' && solo) {
            solo.setUp(line);
        }
        const tree = await drawLots(
            line,
            mode === 'engine' ? Number(data.get('side')) : -1,
            signal,
        );
        const last = endOf(tree.root);
        if (mode === 'board' || mode === 'solo') {
            explore(tree, last, mode === 'board' ? 'analysis' : undefined);
        } else if (mode === 'edit') {
            location.hash = `edit?${lineQuery({ ...lineTo(tree, tree.root), start: last.position.fen })}`;
        } else {
            const movetime = Number(data.get('movetime') || 1000);
            const body = { ...lineTo(tree, last), players: this.players(data), movetime };
            const { id, token } = await (await send('games', { body })).json();
            remember(`fresh ${id}`, true);
            location.hash = `game?id=${id}&seat=${token}`;
        }
    }
}

/** @param {Visit} visit */
export function showSetup(visit) {
    return new Setup(visit);
}
