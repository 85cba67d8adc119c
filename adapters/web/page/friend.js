// What a game between two people adds: the invitation, the friend's name, and requests.
import { action, button, card, fill, fold, html, note, notify, row } from './dom.js';
import { recall, remember } from './storage.js';

const LINGER_MS = 3000;
const LOCAL_ONLY =
    'It works on this computer only. For another, run plywood web --host 0.0.0.0, ' +
    'and open this page by the computer’s address.';

/** @param {string} address */
function invitation(address) {
    const field = html('input', { readonly: true, value: address, 'aria-label': 'Invitation' });
    field.addEventListener('focus', () => field.select());
    const copy = async () => {
        field.select();
        await (navigator.clipboard
            ? navigator.clipboard.writeText(address)
            : document.execCommand('copy'));
        notify('The link is copied.');
    };
    return [
        html('p', {}, 'Send your friend this link. Whoever has it takes the other seat.'),
        html('div', { class: 'row link' }, field, button('Copy', copy)),
        /^(localhost|127\.|\[::1\])/.test(location.hostname) && note(LOCAL_ONLY),
    ];
}

/** @param {RoomState} state with a request */
function requested({ wanted, moves }) {
    if (wanted === undefined || wanted === moves.length) {
        return wanted === undefined ? 'play again' : 'play on';
    }
    const isOne = wanted + 1 === moves.length;
    return `take back ${isOne ? 'move' : `moves ${wanted + 1} to`} ${moves.length}`;
}

export class FriendPanels {
    /**
     * @param {import('./stage.js').Stage} stage
     * @param {Host} host
     */
    constructor(stage, host) {
        this.stage = stage;
        this.host = host;
        this.question = html('p');
        this.accept = action('Accept', () => host.act('accept'), { class: 'primary' });
        this.decline = action('', () => host.act('decline'));
        this.request = html(
            'section',
            { class: 'card request', role: 'alert' },
            this.question,
            row(this.accept, this.decline),
        );
        this.naming = this.nameForm();
        this.inviting = card();
        this.reinviting = fold('Invitation');
        /** @type {RoomState | null} */
        this.state = null;
        this.request.hidden = true;
        this.lingering = 0;
        fill(stage.urgent, this.naming, this.inviting);
        stage.actions.append(this.request);
        fill(stage.extra, this.reinviting);
    }

    nameForm() {
        const name = html('input', {
            name: 'name',
            placeholder: 'Your name',
            'aria-label': 'Your name',
            maxlength: 20,
            required: true,
        });
        const onsubmit = (/** @type {Event} */ event) => {
            event.preventDefault();
            remember('name', name.value);
            return this.host.act('join', { name: name.value });
        };
        return html(
            'form',
            { class: 'card', onsubmit },
            html('div', { class: 'row link' }, name, html('button', {}, 'Save')),
        );
    }

    /**
     * A request that ends by the other's doing stays a moment, so a late click hits nothing else.
     * @param {RoomState} state
     */
    showRequest(state) {
        const { you, asker } = state;
        const wasOpen = !this.request.hidden && !this.decline.disabled;
        this.accept.disabled = !asker || asker === you;
        this.decline.disabled = !asker;
        if (asker && you !== 'watcher') {
            clearTimeout(this.lingering);
            this.request.hidden = false;
            const who = asker === you ? 'You have asked' : 'Your opponent asks';
            this.question.textContent = `${who} to ${requested(state)}.`;
            this.decline.textContent = asker === you ? 'Withdraw' : 'Decline';
        } else if (wasOpen) {
            const isDeclined = state.declined === you;
            this.question.textContent = isDeclined
                ? 'Your opponent has declined.'
                : 'The request is closed.';
            this.lingering = setTimeout(() => (this.request.hidden = true), LINGER_MS);
        }
    }

    /** @param {RoomState} state */
    async show(state) {
        const { you, joined, players } = state;
        const before = this.state;
        this.state = state;
        if (!before && state.invitation) {
            const address = `${location.href.split('#')[0]}#game?id=${this.host.id}&seat=${state.invitation}`;
            fill(this.inviting, ...invitation(address));
            this.reinviting.append(html('div', { class: 'extra' }, ...invitation(address)));
        }
        this.inviting.hidden = !state.invitation || joined;
        this.reinviting.hidden = !state.invitation || !joined;
        this.naming.hidden =
            you !== 'friend' || players.some(({ role, name }) => role === you && name !== 'Friend');
        this.showRequest(state);
        if (you === 'friend' && !joined) {
            await this.host.act('join', { name: recall('name') || '' });
        }
    }
}
