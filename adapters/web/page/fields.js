// The controls of a form, and a game's rules as such controls.
import { html, select } from './dom.js';

/** @param {string} label @param {Element} control */
export function field(label, control) {
    return html('label', { class: 'field' }, label, control);
}

/** @param {Field} rule @param {string} value */
export function ruleField({ name, label, range, choices, value: usual }, value) {
    if (range) {
        // A number without a usual value may be left to chance.
        const [min, max] = range;
        const required = usual !== '';
        return field(
            label,
            html('input', {
                type: 'number',
                name,
                value,
                min,
                max,
                required,
                placeholder: !required && 'random',
            }),
        );
    }
    if (choices) {
        return field(label, select(name, Object.entries(choices), value));
    }
    return html(
        'label',
        { class: 'switch' },
        html('input', { type: 'checkbox', name, checked: value === 'true' }),
        label,
    );
}

/** @param {Field[]} fields @param {FormData} data @returns {Rules} */
export function readRules(fields, data) {
    const rules = fields.map(({ name, range, choices }) => [
        name,
        String(range || choices ? data.get(name) : data.has(name)),
    ]);
    return Object.fromEntries(rules.filter(([, value]) => value));
}
