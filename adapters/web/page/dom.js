// Builds elements. Children that are strings become text, so nobody's name is ever markup.
import { recall, remember } from './storage.js';

const SECOND_THOUGHT_MS = 4000;

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | ((event: any) => unknown)>} Attributes */

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
    element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * Like `fill`, but keeps the children that are already right, so that less is painted again.
 * @param {Element} element
 * @param {Element[]} children
 */
export function refill(element, children) {
    const old = [...element.children];
    children.forEach((child, i) => {
        if (!old[i]) {
            element.append(child);
        } else if (!old[i].isEqualNode(child) || child.hasAttribute('data-moving')) {
            old[i].replaceWith(child);
        }
    });
    old.slice(children.length).forEach(child => child.remove());
}

/**
 * Makes these the children, and moves as few as it can: a child that is moved loses the focus.
 * @param {Element} element
 * @param {Element[]} children
 */
export function arrange(element, children) {
    const wanted = new Set(children);
    [...element.children].filter(child => !wanted.has(child)).forEach(child => child.remove());
    let next = element.firstElementChild;
    for (const child of children) {
        if (child === next) {
            next = child.nextElementSibling;
        } else {
            element.insertBefore(child, next);
        }
    }
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === 'function') {
            element.addEventListener(name.slice('on'.length), event => attempt(() => value(event)));
        } else if (value !== false) {
            element.setAttribute(name, value === true ? '' : String(value));
        }
    }
    fill(element, ...children);
    return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
    return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
    return build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @param {string} caption @param {() => unknown} onclick @param {Attributes} attributes */
export function button(caption, onclick, attributes = {}) {
    return html('button', { type: 'button', onclick, ...attributes }, caption);
}

/**
 * A button that changes the game, and so ignores the second click of a double click.
 * @param {string} caption
 * @param {() => unknown} act
 * @param {Attributes} attributes
 */
export function action(caption, act, attributes = {}) {
    return html(
        'button',
        { type: 'button', onclick: event => event.detail < 2 && act(), ...attributes },
        caption,
    );
}

/**
 * A button for what cannot be undone, which asks once.
 * @param {string} caption
 * @param {string} question its caption while it waits for the second click
 * @param {() => unknown} act
 */
export function cautious(caption, question, act) {
    let timer = 0;
    /** @param {boolean} asking */
    const set = asking => {
        clearTimeout(timer);
        timer = asking ? setTimeout(() => set(false), SECOND_THOUGHT_MS) : 0;
        element.textContent = asking ? question : caption;
        element.classList.toggle('asking', asking);
    };
    const element = action(caption, () => {
        const isSure = Boolean(timer);
        set(!isSure);
        return isSure && act();
    });
    return element;
}

/**
 * One of a group of radio buttons, shown by its content alone.
 * @param {string} name
 * @param {string} value
 * @param {string} chosen
 * @param {Child[]} content
 */
export function choice(name, value, chosen, ...content) {
    return html(
        'label',
        { 'data-choice': value },
        html('input', { type: 'radio', class: 'unseen', name, value, checked: value === chosen }),
        html('span', {}, ...content),
    );
}

/**
 * A card that opens and closes, and stays as the person left it.
 * @param {string} title
 * @param {Child[]} children
 */
export function fold(title, ...children) {
    const key = `fold ${title}`;
    const ontoggle = (/** @type {any} */ event) =>
        event.target.open !== Boolean(recall(key)) && remember(key, event.target.open);
    return html(
        'details',
        { class: 'card', open: Boolean(recall(key)), ontoggle },
        html('summary', {}, title),
        ...children,
    );
}

/** @param {string} name @param {string[][]} choices @param {string} chosen */
export function select(name, choices, chosen) {
    return html(
        'select',
        { name },
        ...choices.map(([value, caption]) =>
            html('option', { value, selected: value === chosen }, caption),
        ),
    );
}

/** @param {Child[]} children */
export function card(...children) {
    return html('section', { class: 'card' }, ...children);
}

/** @param {Child[]} children */
export function row(...children) {
    return html('div', { class: 'row' }, ...children);
}

/** @param {string} text */
export function note(text) {
    return html('p', { class: 'summary' }, text);
}

/** @param {number} count */
export function range(count) {
    return [...Array(count).keys()];
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
    return new Promise(resolve => setTimeout(resolve, milliseconds));
}

/** @param {AbortSignal} signal */
export function aborted(signal) {
    return new Promise(resolve =>
        signal.aborted ? resolve(null) : signal.addEventListener('abort', resolve),
    );
}

/** @param {string} text */
export function capitalised(text) {
    return text.charAt(0).toUpperCase() + text.slice(1);
}

let noticeTimer = 0;

/**
 * Shows a message for a while; or with '', removes it.
 * @param {string} text
 */
export function notify(text) {
    const notice = /** @type {HTMLElement} */ (document.getElementById('notice'));
    notice.textContent = capitalised(text);
    notice.hidden = !text;
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => {
        notice.hidden = true;
    }, 7000);
}

/**
 * Shows a message on the page that comes next.
 * @param {string} text
 */
export function notifyNext(text) {
    addEventListener('hashchange', () => text && notify(text), { once: true });
}

/**
 * Runs it, and tells the person if it fails.
 * @param {() => unknown} work
 */
export async function attempt(work) {
    try {
        await work();
    } catch (error) {
        if (/** @type {Error} */ (error).name !== 'AbortError') {
            notify(/** @type {Error} */ (error).message);
        }
    }
}
