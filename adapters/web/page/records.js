// #records: a record file, followed as it grows, beside the board that replays its games.
import { explore } from './address.js';
import { ask, askText } from './backend.js';
import { attempt, button, fill, html, note, row, sleep } from './dom.js';
import { GameList } from './listing.js';
import { importGames, keepFile, treeFromRecord } from './record.js';
import { Stage } from './stage.js';
import { endOf } from './tree.js';

const LOOK_MS = 1000;
const LINGER_MS = 2000;

/**
 * Opens several games as records, and one on the analysis board.
 * @param {File} chosen
 * @param {AbortSignal} signal
 */
async function openFile(chosen, signal) {
    const { record, file } = await importGames(chosen, { name: chosen.name });
    if (file) {
        location.hash = `records?file=${file}`;
        return;
    }
    const tree = await treeFromRecord(record, signal);
    await keepFile(tree, chosen, chosen.name);
    explore(tree, endOf(tree.root));
}

/** @param {Visit} visit */
function showChoice({ root, site, signal }) {
    const picker = html('input', {
        type: 'file',
        // It is emptied, so that the same file can be chosen again once it is mended.
        onchange: event =>
            openFile(event.target.files[0], signal).finally(() => (event.target.value = '')),
    });
    const links = site.files.map((name, i) =>
        html('li', {}, html('a', { href: `#records?file=${i}` }, name)),
    );
    fill(
        root,
        html(
            'section',
            { class: 'card narrow' },
            html('h1', {}, 'Records'),
            html('ul', {}, ...links),
            html('label', { class: 'field' }, 'Open a record file, a saved game or SGF', picker),
            note(
                'To follow a match or a tournament as it is played, ' +
                    'name the file that it writes: plywood web games.jsonl',
            ),
        ),
    );
}

class RecordsPage {
    /** @param {Visit} visit @param {string} file */
    constructor(visit, file) {
        const { query } = visit;
        this.signal = visit.signal;
        this.file = file;
        this.address = location.hash;
        this.number = -1; // of the game on the board
        this.wanted = query.get('game'); // the game to show first
        this.edition = -1;
        this.restingSince = 0;
        this.looks = 0;
        const board = html('div');
        /** @type {Stage} */
        this.stage = new Stage({ ...visit, root: board }, this);
        const { stage } = this;
        stage.watching = true;
        stage.analyst.toggle.checked = query.has('analysis');
        fill(
            stage.actions,
            row(
                button('Review', () => explore(stage.tree, stage.playback.shown, 'review')),
                button('Explore', () => explore(stage.tree, stage.playback.shown)),
            ),
        );
        this.list = new GameList(
            query,
            () => this.refresh(),
            number => this.choose(number),
        );
        const grows = /^\d{1,9}$/.test(file); // it is on the server's command line
        this.following = html('input', {
            type: 'checkbox',
            name: 'follow',
            checked: grows && !query.has('game'),
        });
        this.title = html('h2');
        const follow = grows && html('label', { class: 'switch' }, this.following, 'Follow');
        const panel = html(
            'section',
            { class: 'card' },
            html('div', { class: 'row spread' }, this.title, follow),
            ...this.list.parts,
        );
        fill(visit.root, html('div', { class: 'records' }, panel, board));
    }

    mayMove() {
        return false;
    }

    move() {}

    draw() {}

    /** @param {number} number @param {boolean} playing from its start */
    async open(number, playing) {
        const { stage, signal } = this;
        this.number = number;
        this.list.mark(number);
        const text = await askText('records', { query: { file: this.file, game: `${number}` }, signal });
        const tree = await treeFromRecord(text, signal);
        if (number === this.number) {
            stage.horizon = playing ? 0 : Infinity;
            stage.load(tree, playing ? tree.root : endOf(tree.root));
            stage.playback.playTo(endOf(tree.root));
            this.writeAddress();
        }
    }

    /** @param {number} number */
    async choose(number) {
        this.following.checked = false;
        await this.open(number, false);
        this.stage.board.picture.scrollIntoView({ block: 'nearest' });
    }

    writeAddress() {
        const query = new URLSearchParams({ file: this.file, ...this.list.query });
        const game = this.number < 0 ? this.wanted : `${this.number}`;
        if (game && !this.following.checked) {
            query.set('game', game);
        }
        if (this.stage.analyst.toggle.checked) {
            query.set('analysis', 'on');
        }
        // The person may have just left for another address.
        if (
            !this.signal.aborted &&
            location.hash === this.address &&
            location.hash !== `#records?${query}`
        ) {
            history.replaceState(null, '', `#records?${query}`);
            this.address = location.hash;
        }
    }

    async refresh() {
        const look = ++this.looks;
        const query = { file: this.file, ...this.list.query };
        /** @type {Listing} */
        const listing = await ask('records', { query, signal: this.signal });
        if (look !== this.looks) {
            return;
        }
        if (this.edition >= 0 && listing.edition !== this.edition) {
            this.number = -1;
            this.wanted = null;
            this.stage.element.remove();
        }
        this.edition = listing.edition;
        this.title.textContent = listing.name;
        this.list.draw(listing);
        this.list.mark(this.number);
        this.writeAddress();
    }

    /** When following, the newest game comes on once the last has been played out. */
    async keepUp() {
        const { shown } = this.stage.playback;
        if (shown && shown !== endOf(shown)) {
            this.restingSince = Date.now();
        }
        const [newest = -1] = this.list.entries.keys();
        const follows = this.following.checked;
        if (newest >= 0 && this.number < 0) {
            await this.open(Number(this.wanted || newest), follows);
        } else if (follows && newest > this.number && Date.now() - this.restingSince > LINGER_MS) {
            await this.open(newest, true);
        }
    }
}

/** @param {Visit} visit */
export async function showRecords(visit) {
    const file = (visit.query.get('file') || '').replace(/\W/g, '');
    if (!file) {
        showChoice(visit);
        return;
    }
    const page = new RecordsPage(visit, file);
    await page.refresh(); // a file that the server does not have ends the page
    while (!visit.signal.aborted) {
        await attempt(() => page.keepUp());
        await sleep(LOOK_MS);
        await attempt(() => page.refresh());
    }
}
