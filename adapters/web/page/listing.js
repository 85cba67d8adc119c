// The standings and the games of a record file, with a filter by player and by outcome. Rows are
// kept from one listing to the next, so that a new game moves neither the scroll nor the focus.
import { arrange, button, fill, html, note, row, select } from './dom.js';
import { reasonText } from './outcome.js';

const OUTCOMES = [
    ['', 'All games'],
    ['lost', 'Lost'],
    ['forfeited', 'Forfeited'],
    ['drawn', 'Drawn'],
    ['won', 'Won'],
];

/**
 * The columns of counts, each with the filter that lists its games.
 * @type {[string, 'wins' | 'draws' | 'losses' | 'forfeits', string][]}
 */
const COUNTS = [
    ['Won', 'wins', 'won'],
    ['Drawn', 'draws', 'drawn'],
    ['Lost', 'losses', 'lost'],
    ['Forfeited', 'forfeits', 'forfeited'],
];

export class GameList {
    /**
     * @param {URLSearchParams} query
     * @param {() => unknown} onChange of the filter or the page
     * @param {(number: number) => unknown} onChoice of a game
     */
    constructor(query, onChange, onChoice) {
        this.onChange = onChange;
        this.onChoice = onChoice;
        this.before = query.get('before') || '';
        /** @type {Listing | null} */
        this.listing = null;
        /** @type {Map<string, HTMLElement>} */
        this.rows = new Map();
        /** @type {Map<number, HTMLElement>} */
        this.entries = new Map();
        const player = query.get('player') || '';
        this.anyone = html('option', { value: '' }, 'All players');
        this.player = select('player', player ? [[player, player]] : [], player);
        this.player.prepend(this.anyone);
        this.outcome = select('outcome', OUTCOMES, query.get('outcome') || '');
        this.player.setAttribute('aria-label', 'Player');
        this.outcome.setAttribute('aria-label', 'Outcome');
        this.problem = note('');
        this.tally = note('');
        this.standings = html('tbody');
        this.games = html('ol', { class: 'games' });
        this.later = button('Later', () => this.turnTo(this.listing && this.listing.later));
        this.earlier = button('Earlier', () => this.turnTo(this.listing && this.listing.earlier));
        const initials = COUNTS.map(([title]) => html('abbr', { title }, title[0]));
        const head = html(
            'thead',
            {},
            html(
                'tr',
                {},
                ...['#', 'Player', 'Points', ...initials].map(heading => html('th', {}, heading)),
            ),
        );
        this.table = html(
            'div',
            { class: 'scroll' },
            html('table', { class: 'standings' }, head, this.standings),
        );
        this.later.hidden = this.earlier.hidden = true;
        this.parts = [
            this.problem,
            this.table,
            html(
                'div',
                { class: 'row filter', onchange: () => this.turnTo(null) },
                this.player,
                this.outcome,
            ),
            this.games,
            html('div', { class: 'row spread' }, this.tally, row(this.later, this.earlier)),
        ];
    }

    /** The filter and the page, for the server and the address alike. */
    get query() {
        const all = { player: this.player.value, outcome: this.outcome.value, before: this.before };
        return Object.fromEntries(Object.entries(all).filter(([, value]) => value));
    }

    /** @param {number | null | undefined} before */
    async turnTo(before) {
        const isNewest = !before || !this.listing || before >= this.listing.count;
        this.before = isNewest ? '' : String(before);
        await this.onChange();
        this.games.scrollTop = 0;
    }

    /** @param {string} name @param {string} outcome @param {string} text */
    filterButton(name, outcome, text) {
        return button(text, () => {
            this.player.value = name;
            this.outcome.value = outcome;
            return this.turnTo(null);
        });
    }

    /** @param {Standing} standing */
    standingRow(standing) {
        const { table, name, rank, points, elo, failure } = standing;
        const key = JSON.stringify([table, name]);
        const element =
            this.rows.get(key) ||
            html(
                'tr',
                {},
                html('td'),
                html('td', {}, this.filterButton(name, '', name), html('small')),
                html('td'),
                ...COUNTS.map(([, , outcome]) =>
                    html('td', {}, this.filterButton(name, outcome, '')),
                ),
            );
        this.rows.set(key, element);
        const [ranking, naming, scoring, ...counts] = element.children;
        ranking.textContent = `${rank}`;
        naming.children[1].textContent = failure || (elo && `Elo ${elo}`);
        scoring.textContent = `${points}`;
        counts.forEach((cell, i) => (cell.children[0].textContent = `${standing[COUNTS[i][1]]}`));
        element.classList.toggle('chosen', name === this.player.value);
        return element;
    }

    /** @param {string} title of one game's table, in a file that has several */
    titleRow(title) {
        const heading = html('th', { colspan: 3 + COUNTS.length, scope: 'rowgroup' }, title);
        const element = this.rows.get(title) || html('tr', { class: 'title' }, heading);
        this.rows.set(title, element);
        return element;
    }

    /** @param {ListedGame} game */
    entry(game) {
        const { number, p1, p2, result, plies, halves } = game;
        const why = reasonText(game, [p1, p2]);
        const tables = new Set(
            (this.listing ? this.listing.standings : []).map(({ table }) => table),
        );
        const prefix = tables.size > 1 && game.game ? `${game.game}: ` : '';
        const played = `${result === 'none' ? 'Unfinished after' : 'Played out in'} ${plies} moves`;
        const element =
            this.entries.get(number) ||
            html(
                'li',
                {},
                html(
                    'button',
                    { onclick: () => this.onChoice(number) },
                    html('small', {}, `${number + 1}`),
                    ...[p1, p2].flatMap((name, side) => [
                        html('bdi', {}, name),
                        html('b', {}, '0½1'[halves[side]]),
                    ]),
                    html(
                        'small',
                        { class: why ? 'why fault' : 'why' },
                        `${prefix}${why || played}`,
                    ),
                ),
            );
        return /** @type {[number, HTMLElement]} */ ([number, element]);
    }

    /** @param {string[]} names */
    drawPlayers(names) {
        const chosen = this.player.value;
        const all = [...new Set([...names, chosen])].filter(Boolean).sort();
        if (String(all) !== String([...this.player.options].slice(1).map(({ value }) => value))) {
            fill(this.player, this.anyone, ...all.map(value => html('option', { value }, value)));
            this.player.value = chosen;
        }
    }

    /** @param {Listing} listing */
    draw(listing) {
        const { count, matching, games, standings, problem, edition } = listing;
        if (this.listing && this.listing.edition !== edition) {
            this.entries.clear();
        }
        this.listing = listing;
        this.drawPlayers(standings.map(({ name }) => name));
        const tables = [...new Set(standings.map(({ table }) => table))];
        const rows = tables.flatMap(title => [
            ...(tables.length > 1 ? [this.titleRow(title)] : []),
            ...standings.filter(({ table }) => table === title).map(each => this.standingRow(each)),
        ]);
        arrange(this.standings, rows);
        this.entries = new Map(games.map(game => this.entry(game)));
        arrange(this.games, [...this.entries.values()]);
        this.table.hidden = !standings.length;
        this.problem.textContent = problem;
        const share = matching === count ? `${count}` : `${matching} of ${count}`;
        this.tally.textContent = count
            ? `${share} ${count === 1 ? 'game' : 'games'}`
            : 'Waiting for the first game to finish…';
        this.later.disabled = listing.later === undefined;
        this.earlier.disabled = listing.earlier === undefined;
        this.later.hidden = this.earlier.hidden = this.later.disabled && this.earlier.disabled;
    }

    /** @param {number} shown */
    mark(shown) {
        this.entries.forEach((element, number) =>
            element.setAttribute('aria-current', String(number === shown)),
        );
    }
}
