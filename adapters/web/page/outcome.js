// How a game ended, in words.
import { GAMES } from './games.js';
import { endingOf, resultOf, soloOf } from './tree.js';

/**
 * By a record's `reason`: what the loser did, and a heading for the record's own `detail`.
 * @type {Record<string, string[]>}
 */
const FAULTS = {
    time: ['ran out of time', 'Out of time'],
    illegal: ['made an illegal move', 'Illegal move'],
    crash: ['crashed', 'Crash'],
    memory: ['ran out of memory', 'Out of memory'],
    resign: ['resigned'],
};

/** @type {Record<string, string>} */
const RULINGS = {
    maxmoves: 'The move limit was reached',
    adjudication: 'Adjudicated',
    credited: 'Awarded without play',
};

/**
 * The side, or -1.
 * @param {string} result
 */
export function winnerOf(result) {
    return ['p1win', 'p2win'].indexOf(result);
}

/**
 * Why a game ended, if not by its rules; else ''.
 * @param {Ending} ending
 * @param {string[]} names what to call the two players
 */
export function reasonText({ result, reason, detail }, names) {
    const loser = names[1 - winnerOf(result)];
    const [deed, heading] = (loser && FAULTS[reason]) || [];
    if (heading && detail && detail.startsWith(`${loser} `)) {
        return `${heading}: ${detail}`;
    }
    const brief = deed ? `${loser} ${deed}` : RULINGS[reason] || (reason === 'rules' ? '' : reason);
    return [brief, reason !== 'resign' && detail].filter(Boolean).join(': ');
}

/**
 * For a node at which the game is over.
 * @param {Tree} tree
 * @param {GameNode} node
 * @param {number} you the person's side, or -1
 * @returns {{headline: string, why: string, spots?: string[]}}
 */
export function outcome(tree, node, you) {
    const { sides, explain, margin } = GAMES[tree.game];
    const { fen, count } = node.position;
    const winner = winnerOf(resultOf(node));
    if (soloOf(tree)) {
        const arrived = winner === tree.root.position.side;
        return {
            headline: arrived ? `Arrived, at a cost of ${count}` : 'There is no way on',
            why: '',
        };
    }
    const ending = endingOf(node);
    const by = margin && !ending ? ` by ${Math.abs(Number(count))}` : '';
    const yours = you < 0 ? '' : `: you ${you === winner ? 'won' : 'lost'}`;
    const noWinner = resultOf(node) === 'bothlose' ? 'Both lose' : 'Drawn';
    const headline = winner < 0 ? noWinner : `${sides[winner]} wins${by}${yours}`;
    if (ending) {
        return { headline, why: reasonText(ending, sides) || 'As recorded' };
    }
    return { headline, why: '', ...(explain && explain(fen, winner)) };
}
