// The types that the page's JSDoc comments share. This file is not served.

type Rules = Record<string, string>;
type Point = [number, number];

/** For the side to move: hundredths, or "mate N" with N in plies. */
type Score = number | string;

interface Position {
    fen: string;
    side: number;
    result: string;
    count: string;
    legal?: string[];
    /** The engine's own, in a game without a page module. */
    drawing?: string;
    /** Found by analysis. */
    score?: Score;
    /** Shown at once after a click, until the referee's own arrives. */
    guessed?: boolean;
}

/** A game with the keys of a record, but with a score for every move, the opening's too. */
interface Line {
    game: string;
    rules: Rules;
    start: string | null;
    moves: string[];
    /** One more than there are moves, once the line is complete. */
    positions: Position[];
    scores: (Score | null)[];
    names: string[];
    result: string;
    reason: string;
    detail: string;
}

/** A place on the board that a click can mean. */
interface Spot {
    at: Point;
    radius: number;
    label: string;
    /** No piece is ever there, so a dot marks it, and a value may fill it. */
    vacant?: boolean;
    /** A path; a circle if absent. */
    outline?: string;
}

interface View {
    fen: string;
    drawing?: string;
    start: string;
    flipped: boolean;
    /** The screen is narrow. */
    upright?: boolean;
    last: { move: string; side: number } | null;
    /** The last move is being made now. */
    moving: boolean;
    /** The fen of the frame before, while moving. */
    before: string;
}

interface Scene {
    size: Point;
    art: Element[];
    spot(id: string): Spot;
}

/** A rule on the form: a number if it has a range, a choice if it has choices, else a switch. */
interface Field {
    name: string;
    label: string;
    value: string;
    range?: Point;
    choices?: Record<string, string>;
}

/** All that the page knows of a game. The referee alone decides what is legal. */
interface Game {
    title: string;
    blurb: string;
    help: string;
    sample: string;
    sides: string[];
    /** The class of each side's pieces. */
    inks: string[];
    fields: Field[];
    /** Each side has its own end of the board. */
    turns?: boolean;
    draw(view: View): Scene;
    /** The spots to click for a move; none for one like `swap`. */
    clicks(fen: string, side: number, move: string): string[];
    /** The boards to show in turn while a move is made. */
    frames(fen: string, side: number, move: string): string[];
    /** Rows of buttons under the board: a heading, and each move with its caption. */
    pad?: [string, Record<string, string>][];
    /** Where start positions are drawn by chance: how good a game this one promises. */
    appeal?(fen: string): number;
    solo?: {
        help: string;
        agents: Record<string, string>;
        is(line: Line): boolean;
        setUp(line: Line): void;
        route(fen: string, moves: string[]): Advice;
    };
}

interface EngineOption {
    value: string;
    range?: Point;
    choices: string[];
}

/** What an engine says of its game. */
interface SiteGame {
    name: string;
    sides: string[];
    rules: string[];
    options: Record<string, EngineOption>;
}

interface Site {
    games: SiteGame[];
    assets: string[];
    engines: { game: string; name: string; levels: boolean }[];
    files: string[];
    seconds: number;
}

interface Report {
    lines: { depth: number; pv: string[]; score?: Score }[];
    nodes?: number;
    verdict?: string;
    best?: string;
    error?: string;
}

/** What analysis lays over the board. */
interface Advice {
    scores?: Map<string, Score>;
    best?: string;
    /** Spots to number in order. */
    route?: string[];
    /** If the route is walked, the spot that it is walked from. */
    origin?: string;
}

interface RoomState extends Omit<Line, 'positions' | 'names'> {
    version: number;
    position: Position | null;
    players: { role: string; name: string; level: number }[];
    you: string;
    running: boolean;
    joined: boolean;
    asker?: string;
    wanted?: number;
    invitation?: string;
}

interface Listing {
    count: number;
    problem: string;
    games: { number: number; p1: string; p2: string; result: string; reason: string }[];
    standings: {
        rank: number;
        name: string;
        points: number;
        wins: number;
        losses: number;
        draws: number;
    }[];
}

/** What a page is given. The signal fires when the person leaves it. */
interface Visit {
    root: HTMLElement;
    site: Site;
    query: URLSearchParams;
    signal: AbortSignal;
}
