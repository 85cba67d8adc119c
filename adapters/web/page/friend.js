// What a game between two people adds: the invitation, the friend's name, and requests.
import {
    action,
    button,
    card,
    fill,
    fold,
    html,
    note,
    notify,
    recall,
    remember,
    row,
} from './dom.js';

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

export class FriendPanels {
    /**
     * @param {import('./stage.js').Stage} stage
     * @param {import('./connection.js').Connection} connection
     */
    constructor(stage, connection) {
        this.stage = stage;
        this.connection = connection;
        this.question = html('p');
        this.accept = action('Accept', () => connection.act('accept'), { class: 'primary' });
        this.decline = action('', () => connection.act('decline'));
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
        fill(stage.urgent, this.request, this.naming, this.inviting);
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
            remember('name', name.value, true);
            return this.connection.act('join', { name: name.value });
        };
        return html(
            'form',
            { class: 'card', onsubmit },
            html('div', { class: 'row link' }, name, html('button', {}, 'Save')),
        );
    }

    /** @param {RoomState} state */
    async show(state) {
        const { you, asker, wanted, joined, players } = state;
        const before = this.state;
        this.state = state;
        if (!before && state.invitation) {
            const address = `${location.href.split('#')[0]}#game?id=${this.connection.id}&seat=${state.invitation}`;
            fill(this.inviting, ...invitation(address));
            this.reinviting.append(html('div', { class: 'extra' }, ...invitation(address)));
        }
        this.inviting.hidden = !state.invitation || joined;
        this.reinviting.hidden = !state.invitation || !joined;
        this.naming.hidden =
            you !== 'friend' || players.some(({ role, name }) => role === you && name !== 'Friend');
        this.request.hidden = !asker || you === 'watcher';
        const what = wanted === undefined ? 'play again' : `go back to move ${wanted + 1}`;
        this.question.textContent =
            asker === you ? `You have asked to ${what}.` : `Your opponent asks to ${what}.`;
        this.accept.hidden = asker === you;
        this.decline.textContent = asker === you ? 'Withdraw' : 'Decline';
        if (before && before.asker === you && state.declined === you) {
            notify('Your opponent has declined.');
        }
        if (you === 'friend' && !joined) {
            await this.connection.act('join', { name: recall('name') || '' });
        }
    }
}
