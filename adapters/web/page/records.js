// #records: the server's record files, followed as they grow, or a file from this computer.
import { ask } from './api.js';
import { attempt, button, fill, html, note, notify, recall, remember, row, sleep } from './dom.js';
import { complete, fromRecord, toQuery } from './line.js';
import { Stage } from './stage.js';

const LOOK_MS = 1000;
const GAMES_LISTED = 50;
const LINGER_MS = 2000;

/** @type {Record<string, string>} */
const RESULTS = { p1win: '1–0', p2win: '0–1', draw: '½–½' };

/**
 * The file that was last opened here.
 * @type {{name: string, records: any[], skipped: number} | null}
 */
let opened = recall('opened');

/** @param {File} file */
async function readRecords(file) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
    const text = new TextDecoder(encoding).decode(bytes);
    /** @type {(json: string) => any[]} */
    const parse = json => {
        try {
            return [JSON.parse(json)].filter(record => Array.isArray(record.moves));
        } catch (error) {
            return [];
        }
    };
    const lines = parse(text).length ? [text] : text.split(/[\r\n]+/).filter(line => line.trim());
    const records = lines.flatMap(parse);
    if (!records.length) {
        throw new Error(`there is no game record in ${file.name}`);
    }
    return { name: file.name, records, skipped: lines.length - records.length };
}

/** @param {Visit} visit */
function showChoice({ root, site }) {
    const onchange = async (/** @type {any} */ event) => {
        remember('opened', (opened = await readRecords(event.target.files[0])));
        location.hash = 'records?file=opened';
    };
    fill(
        root,
        html(
            'section',
            { class: 'card narrow' },
            html('h1', {}, 'Records'),
            html(
                'ul',
                {},
                ...site.files.map((name, i) =>
                    html('li', {}, html('a', { href: `#records?file=${i}` }, name)),
                ),
            ),
            html(
                'label',
                { class: 'field' },
                'Replay a record file, or a saved game',
                html('input', { type: 'file', onchange }),
            ),
            html(
                'p',
                { class: 'summary' },
                'To follow a match or a tournament with its standings, name the file ' +
                    'that it writes: plywood web games.jsonl',
            ),
        ),
    );
}

/** @param {Listing['standings']} rows */
function standingsTable(rows) {
    /** @type {(tag: 'th' | 'td', values: unknown[]) => Element} */
    const line = (tag, values) => html('tr', {}, ...values.map(value => html(tag, {}, `${value}`)));
    return html(
        'table',
        { class: 'standings' },
        line('th', ['#', 'Player', 'Points', 'Won', 'Drawn', 'Lost']),
        ...rows.map(({ rank, name, points, wins, draws, losses }) =>
            line('td', [rank, name, points, wins, draws, losses]),
        ),
    );
}

class RecordList {
    /** @param {Visit} visit @param {string} file */
    constructor(visit, file) {
        this.visit = visit;
        this.file = file;
        this.local = file === 'opened' ? opened : null;
        this.number = -1; // of the game on the board
        this.before = Infinity;
        this.drawn = '';
        this.restingSince = 0;
        /** @type {Stage | null} */
        this.stage = null;
        this.leaving = new AbortController();
        visit.signal.addEventListener('abort', () => this.leaving.abort());
        this.following = html('input', {
            type: 'checkbox',
            name: 'follow',
            checked: !this.local && !visit.query.has('game'),
        });
        this.body = html('div');
        const name = this.local ? this.local.name : visit.site.files[Number(file)];
        this.element = html(
            'section',
            { class: 'card' },
            html(
                'div',
                { class: 'row spread' },
                html('h2', {}, name),
                !this.local && html('label', { class: 'switch' }, this.following, 'Follow'),
            ),
            this.body,
        );
        fill(visit.root, html('div', { class: 'narrow' }, this.element));
    }

    /** @returns {Promise<Listing>} */
    async list() {
        if (!this.local) {
            return ask(`records?file=${Number(this.file)}&before=${this.before}`, {
                signal: this.visit.signal,
            });
        }
        const { records, skipped } = this.local;
        const games = records
            .map((record, number) => ({ ...record, number }))
            .slice(0, this.before);
        return {
            count: records.length,
            standings: [],
            games: games.slice(-GAMES_LISTED).reverse(),
            problem: skipped ? `Lines that are not records: ${skipped}` : '',
        };
    }

    /** @param {number} number @param {boolean} playing */
    async open(number, playing) {
        this.number = number;
        const { signal } = this.visit;
        const record = this.local
            ? this.local.records[number]
            : await ask(`records?file=${Number(this.file)}&game=${number}`, { signal });
        const line = await complete(fromRecord(record || {}), signal);
        if (number !== this.number) {
            return;
        }
        this.leaving.abort();
        this.leaving = new AbortController();
        const stage = (this.stage = new Stage(
            { ...this.visit, signal: this.leaving.signal },
            line,
            { mayMove: () => false, move: () => {} },
        ));
        stage.watching = true;
        fill(
            stage.actions,
            button('Explore', () => {
                location.hash = `board?${toQuery(line, stage.shown)}`;
            }),
        );
        fill(stage.extra, this.element);
        stage.seek(playing ? 0 : Infinity);
        stage.playTo(line.moves.length);
        history.replaceState(
            null,
            '',
            `#records?file=${this.file}${playing ? '' : `&game=${number}`}`,
        );
    }

    /** @param {Listing} listing */
    draw({ count, games, standings, problem }) {
        const key = JSON.stringify([count, this.before, this.number, problem, standings]);
        if (key === this.drawn) {
            return;
        }
        this.drawn = key;
        const oldest = games.length ? games[games.length - 1].number : 0;
        const old = this.body.querySelector('ol');
        const top = old ? old.scrollTop : 0;
        const list = html('ol', { class: 'games' }, ...games.map(game => this.entry(game)));
        fill(
            this.body,
            problem && note(problem),
            count === 0 && html('p', {}, 'Waiting for the first game to finish…'),
            standings.length > 0 && html('div', { class: 'scroll' }, standingsTable(standings)),
            list,
            row(
                this.before < count && button('Latest', () => this.turnTo(Infinity)),
                oldest > 0 && button('Earlier', () => this.turnTo(oldest)),
            ),
        );
        list.scrollTop = top;
    }

    /** @param {number} before */
    async turnTo(before) {
        this.before = before;
        this.draw(await this.list());
    }

    /** @param {Listing['games'][0]} game */
    entry({ number, p1, p2, result }) {
        const onclick = async () => {
            this.following.checked = false;
            await this.open(number, false);
            await this.turnTo(this.before);
        };
        const choice = html(
            'button',
            { 'aria-current': String(number === this.number), onclick },
            html('small', {}, `${number + 1}`),
            html('bdi', {}, `${p1}`),
            html('b', {}, RESULTS[result] || '…'),
            html('bdi', {}, `${p2}`),
        );
        return html('li', {}, choice);
    }

    /** When following, the newest game comes on once the last has been played out. */
    async look() {
        const listing = await this.list();
        const newest = listing.count - 1;
        const { stage } = this;
        if (stage && (stage.moving || stage.shown < stage.line.moves.length)) {
            this.restingSince = Date.now();
        }
        try {
            if (newest >= 0 && this.number < 0) {
                await this.open(
                    Number(this.visit.query.get('game') || newest),
                    this.following.checked,
                );
            } else if (
                this.following.checked &&
                newest > this.number &&
                Date.now() - this.restingSince > LINGER_MS
            ) {
                await this.open(newest, true);
            }
        } finally {
            this.draw(listing);
        }
    }
}

/** @param {Visit} visit */
export async function showRecords(visit) {
    const file = visit.query.get('file');
    if (!file || !(file === 'opened' ? opened : visit.site.files[Number(file)])) {
        showChoice(visit);
        notify(file ? 'That file is no longer open.' : '');
        return;
    }
    const list = new RecordList(visit, file);
    do {
        await attempt(() => list.look());
        await sleep(LOOK_MS);
    } while (!list.local && !visit.signal.aborted);
}
