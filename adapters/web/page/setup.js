// #new: choosing a game, its players and its rules.
import { ask } from './api.js';
import { card, fill, html, range, recall, remember, select, svg } from './dom.js';
import { GAMES } from './games.js';
import { complete, fromQuery, fromText, newLine, toQuery } from './line.js';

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
    solo: ['One-player problem', ''],
};

const THINKING_SECONDS = [0.1, 0.3, 1, 3, 10, 30, 60];
const BOARDS_DRAWN = 12;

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

/** @param {string} label @param {Element} control */
function field(label, control) {
    return html('label', { class: 'field' }, label, control);
}

/** @param {Field} rule @param {string} value */
function ruleField({ name, label, range: limits, choices }, value) {
    if (limits) {
        return field(
            label,
            html('input', {
                type: 'number',
                name,
                value,
                min: limits[0],
                max: limits[1],
                placeholder: 'random',
                required: name !== 'BoardSeed',
            }),
        );
    }
    return choices
        ? field(label, select(name, Object.entries(choices), value))
        : html(
              'label',
              { class: 'switch' },
              html('input', { type: 'checkbox', name, checked: value === 'true' }),
              label,
          );
}

/**
 * @param {string} name
 * @param {string} value
 * @param {string} chosen
 * @param {(Node | string)[]} content
 */
function option(name, value, chosen, ...content) {
    return html(
        'label',
        { 'data-choice': value },
        html('input', { type: 'radio', class: 'unseen', name, value, checked: value === chosen }),
        html('span', {}, ...content),
    );
}

/** @param {Game} game */
function thumbnail({ draw, sample: fen }) {
    const { size, art } = draw({
        fen,
        start: fen,
        before: fen,
        flipped: false,
        last: null,
        moving: false,
    });
    return svg('svg', { viewBox: `0 0 ${size.join(' ')}`, 'aria-hidden': 'true' }, ...art);
}

/**
 * Completes the line. If its board is left to chance, it is the most promising of a few.
 * @param {Line} line
 * @param {AbortSignal} signal
 */
async function drawLots(line, signal) {
    const { appeal } = GAMES[line.game];
    if (!appeal || line.rules.BoardSeed) {
        return complete(line, signal);
    }
    const lines = await Promise.all(
        range(line.start ? 1 : BOARDS_DRAWN).map(() => {
            const rules = { ...line.rules, BoardSeed: String(Math.floor(Math.random() * 1e6)) };
            return complete({ ...line, rules }, signal);
        }),
    );
    return lines.sort((a, b) => appeal(b.positions[0].fen) - appeal(a.positions[0].fen))[0];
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
            level1: '3',
            movetime: '1000',
            ...recall('choices'),
            position: '',
        };
        this.chosen.game = GAMES[this.chosen.game] ? this.chosen.game : Object.keys(GAMES)[0];
        if (visit.query.has('game')) {
            const { game, rules, start, moves } = fromQuery(visit.query);
            Object.assign(this.chosen, {
                game,
                mode: 'engine',
                position: `${start} moves ${moves.join(' ')}`,
            });
            GAMES[game].fields.forEach(({ name, value }) => {
                this.chosen[game + name] = rules[name] || value;
            });
        }
        this.modes = html('div', { class: 'modes', role: 'radiogroup', 'aria-label': 'Players' });
        this.fields = html('div');
        const games = Object.entries(GAMES).map(([name, game]) =>
            option(
                'game',
                name,
                this.chosen.game,
                thumbnail(game),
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
        const modes = Object.keys(MODES).filter(
            mode => mode !== 'solo' || GAMES[this.chosen.game].solo,
        );
        this.chosen.mode = modes.includes(this.chosen.mode) ? this.chosen.mode : modes[0];
        fill(
            this.modes,
            ...modes.map(mode => option('mode', mode, this.chosen.mode, MODES[mode][0])),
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

    drawFields() {
        const { chosen } = this;
        const rules = GAMES[chosen.game].fields.map(rule =>
            ruleField(rule, chosen[chosen.game + rule.name] || rule.value),
        );
        const position = html('input', {
            name: 'position',
            value: chosen.position,
            placeholder: 'FEN moves …',
            autocomplete: 'off',
        });
        fill(
            this.fields,
            html('div', { class: 'fields' }, ...this.playerFields()),
            html('div', { class: 'fields' }, ...rules),
            field('Position to start from, if not the usual one', position),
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
        const data = new FormData(this.form);
        const { game, mode } = this.chosen;
        const { fields, solo } = GAMES[game];
        const line = newLine({ game, ...fromText(String(data.get('position'))) });
        for (const { name, range: limits, choices } of fields) {
            line.rules[name] =
                !limits && !choices ? String(data.has(name)) : String(data.get(name));
        }
        if (mode === 'solo' && solo) {
            solo.setUp(line);
        }
        const { rules, start, moves } = Object.assign(
            line,
            await drawLots(line, this.visit.signal),
        );
        if (mode === 'board' || mode === 'solo') {
            remember('analyse #board', true);
            location.hash = `board?${toQuery(line)}`;
            return;
        }
        const { id, token } = await ask('games', {
            body: {
                game,
                rules,
                start,
                moves,
                players: this.players(data),
                movetime: Number(data.get('movetime') || 1000),
            },
        });
        remember(`fresh ${id}`, moves.length);
        remember('analyse #game', false);
        location.hash = `game?id=${id}&seat=${token}`;
    }
}

/** @param {Visit} visit */
export function showSetup(visit) {
    return new Setup(visit);
}
