// Games as the page holds them, and their forms in an address, a record and pasted text.
import { ask } from './api.js';
import { GAMES } from './games.js';

const MOVES_PER_REQUEST = 400;

/** @param {Partial<Line>} parts @returns {Line} */
export function newLine(parts) {
    if (!GAMES[String(parts.game)]) {
        throw new Error(`there is no board for the game '${parts.game}'`);
    }
    return {
        game: '',
        rules: {},
        start: null,
        moves: [],
        positions: [],
        scores: [],
        names: ['', ''],
        result: 'none',
        reason: 'rules',
        detail: '',
        ...parts,
    };
}

/**
 * What the server needs to reach a position.
 * @param {Line} line
 * @param {number} ply
 */
export function upTo({ game, rules, start, moves }, ply) {
    return { game, rules, start, moves: moves.slice(0, ply) };
}

/** @param {Line} a @param {Line} b */
export function sharedPlies(a, b) {
    const parting = a.moves.findIndex((move, ply) => move !== b.moves[ply]);
    return parting < 0 ? a.moves.length : parting;
}

/**
 * Asks the referee for the positions that the line lacks.
 * @param {Line} line
 * @param {AbortSignal} signal
 */
export async function complete(line, signal) {
    line.positions = line.positions.filter(position => !position.guessed);
    while (line.positions.length <= line.moves.length) {
        const from = line.positions.length;
        const body = { ...upTo(line, from + MOVES_PER_REQUEST), from };
        line.positions.push(...(await ask('trace', { body, signal })).positions);
    }
    line.start = line.positions[0].fen;
    line.moves = line.moves.map(move => move.toLowerCase());
    return line;
}

/**
 * The line cut at a ply and played on, with a guess at the new position.
 * @param {Line} line
 * @param {number} ply
 * @param {string} move
 * @returns {Line}
 */
export function playedOn(line, ply, move) {
    const { fen, side, count, drawing } = line.positions[ply];
    const [after = fen] = GAMES[line.game].frames(fen, side, move).slice(-1);
    return {
        ...line,
        result: 'none',
        reason: 'rules',
        detail: '',
        moves: [...line.moves.slice(0, ply), move],
        scores: line.scores.slice(0, ply),
        positions: [
            ...line.positions.slice(0, ply + 1),
            { fen: after, side, count, drawing, result: 'none', guessed: true },
        ],
    };
}

/**
 * The game's one-player problem, if the line is one.
 * @param {Line} line
 */
export function soloOf(line) {
    const { solo } = GAMES[line.game];
    return solo && solo.is(line) ? solo : null;
}

/** @param {Line} line */
export function resultOf(line) {
    return line.result === 'none' ? line.positions[line.moves.length].result : line.result;
}

/**
 * Rules are the keys with a capital.
 * @param {Line} line
 * @param {number} ply
 */
export function toQuery(line, ply = line.moves.length) {
    return String(
        new URLSearchParams({
            game: line.game,
            ...line.rules,
            start: line.start || '',
            moves: line.moves.slice(0, ply).join(' '),
        }),
    );
}

/** @param {URLSearchParams} query */
export function fromQuery(query) {
    return newLine({
        game: query.get('game') || '',
        rules: Object.fromEntries([...query].filter(([key]) => /^[A-Z]/.test(key))),
        start: query.get('start') || null,
        moves: (query.get('moves') || '').split(' ').filter(Boolean),
    });
}

/**
 * Takes a fen, `startpos` or nothing, and then perhaps `moves`; so also a `position` command.
 * @param {string} text
 */
export function fromText(text) {
    const words = text.split(/\s+/).filter(Boolean);
    const split = [...words, 'moves'].indexOf('moves');
    const fen = words
        .slice(0, split)
        .filter(word => !['position', 'fen', 'startpos'].includes(word));
    return { start: fen.join(' ') || null, moves: words.slice(split + 1) };
}

/** @param {any} record */
export function fromRecord(record) {
    const moves = Array.isArray(record.moves) ? record.moves : [];
    const opening = Math.min(Math.max(Math.floor(record.opening) || 0, 0), moves.length);
    return newLine({
        game: record.game,
        start: record.start || null,
        moves,
        rules: Object.fromEntries(
            Object.entries(record.rules || {}).map(([name, value]) => [
                name.charAt(0).toUpperCase() + name.slice(1),
                String(value),
            ]),
        ),
        scores: Array(opening)
            .fill(null)
            .concat(record.scores || []),
        names: [String(record.p1 || ''), String(record.p2 || '')],
        result: String(record.result || 'none'),
        reason: String(record.reason || 'rules'),
        detail: String(record.detail || ''),
    });
}

/** @param {Line} line */
export function toRecord(line) {
    const { game, rules, start, moves, reason, detail } = line;
    const [p1, p2] = line.names.map((name, side) =>
        line.names[0] === line.names[1] ? `${name} ${GAMES[game].sides[side]}`.trim() : name,
    );
    const scores = moves.map((move, ply) => scoreAt(line, ply));
    return {
        format: 1,
        match: `web-${Date.now().toString(16)}`,
        index: 0,
        game,
        p1,
        p2,
        rules,
        start,
        moves,
        result: resultOf(line),
        reason,
        ...(detail && { detail }),
        opening: 0,
        scores,
    };
}

/** @param {Line} line @param {number} ply @returns {Score | null} */
export function scoreAt(line, ply) {
    const known = [line.positions[ply].score, line.scores[ply]].filter(
        score => typeof score === 'number' || /^mate -?\d+$/.test(String(score)),
    );
    return known.length ? /** @type {Score} */ (known[0]) : null;
}

/**
 * Orders scores: any proved win above any estimate, and a quicker one higher.
 * @param {Score} score
 */
export function worth(score) {
    if (typeof score === 'number') {
        return score;
    }
    const plies = Number(score.split(' ')[1]);
    return (plies > 0 ? 1e6 : -1e6) - plies;
}

/** @param {Score} score */
export function shortScore(score) {
    if (typeof score === 'string') {
        return worth(score) > 0 ? 'win' : 'loss';
    }
    const size = Math.abs(score / 100).toFixed(Math.abs(score) < 995 ? 1 : 0);
    return Number(size) === 0 ? '0' : (score > 0 ? '+' : '−') + size;
}
