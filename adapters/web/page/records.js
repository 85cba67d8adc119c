// #records: a record file, followed as it grows, beside the board that replays its games.
import { explore } from './address.js';
import { hasServer } from './backend.js';
import { attempt, button, fill, html, note, notify, row, sleep } from './dom.js';
import { save } from './download.js';
import { openedFiles, openFile } from './files.js';
import { GameList } from './listing.js';
import { treeFromRecord } from './record.js';
import { RecordFile } from './record_file.js';
import { Stage } from './stage.js';
import { endOf } from './tree.js';

const LOOK_MS = 1000;
const LINGER_MS = 2000;
const FOLLOWING =
    'To follow a match or a tournament as it is played, name the file that it writes: ' +
    'plywood web games.jsonl';

/** @param {Visit} visit */
function showChoice({ root, site, signal }) {
    const picker = html('input', {
        type: 'file',
        // It is emptied, so that the same file can be chosen again once it is mended.
        onchange: event =>
            openFile(event.target.files[0], signal).finally(() => (event.target.value = '')),
    });
    const named = site.files.map((name, i) => ({ name, address: `#records?file=${i}` }));
    const links = [...named, ...openedFiles()].map(({ name, address }) =>
        html('li', {}, html('a', { href: address }, name)),
    );
    fill(
        root,
        html(
            'section',
            { class: 'card narrow' },
            html('h1', {}, 'Records'),
            html('ul', {}, ...links),
            html('label', { class: 'field' }, 'Open a record file, a saved game or SGF', picker),
            hasServer() && note(FOLLOWING),
        ),
    );
}

class RecordsPage {
    /** @param {Visit} visit @param {RecordFile} file */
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
        stage.flipped = query.has('turned');
        stage.analyst.toggle.checked = query.has('analysis');
        fill(
            stage.actions,
            html(
                'div',
                { class: 'controls' },
                button('Review', () => explore(stage, { review: 'on' })),
                button('Explore', () => explore(stage)),
            ),
        );
        this.list = new GameList(
            query,
            () => this.refresh(),
            number => this.choose(number),
        );
        const grows = file.isOnServer;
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
            row(button('Save the whole file', () => this.saveFile())),
        );
        fill(visit.root, html('div', { class: 'records' }, panel, board));
    }

    mayMove() {
        return false;
    }

    move() {}

    draw() {
        this.writeAddress();
    }

    async saveFile() {
        const { name, bytes } = await this.file.whole();
        save(name, bytes);
    }

    /** @param {number} number @param {boolean} playing from its start */
    async open(number, playing) {
        const { stage, signal } = this;
        this.number = number;
        this.list.mark(number);
        const { tree, last, problem } = await treeFromRecord(await this.file.game(number), signal);
        if (number === this.number) {
            stage.horizon = playing ? 0 : Infinity;
            stage.load(tree, playing ? tree.root : last);
            stage.playback.playTo(last);
            if (problem) {
                notify(problem);
            }
        }
    }

    /** @param {number} number */
    async choose(number) {
        this.following.checked = false;
        await this.open(number, false);
        this.stage.board.picture.scrollIntoView({ block: 'nearest' });
    }

    writeAddress() {
        const query = new URLSearchParams({ file: this.file.key, ...this.list.query });
        const game = this.number < 0 ? this.wanted : `${this.number}`;
        if (game && !this.following.checked) {
            query.set('game', game);
        }
        if (this.stage.analyst.toggle.checked) {
            query.set('analysis', 'on');
        }
        if (this.stage.flipped) {
            query.set('turned', 'on');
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
        const listing = await this.file.listing(this.list.query);
        if (look !== this.looks) {
            return;
        }
        if (this.file.isOnServer && this.edition >= 0 && listing.edition !== this.edition) {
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
    const page = new RecordsPage(visit, new RecordFile(file, visit.signal));
    await page.refresh(); // a file that the server does not have ends the page
    await attempt(() => page.keepUp());
    while (page.file.isOnServer && !visit.signal.aborted) {
        await sleep(LOOK_MS);
        await attempt(() => page.refresh());
        await attempt(() => page.keepUp());
    }
}
