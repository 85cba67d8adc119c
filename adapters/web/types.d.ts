// The types that the page's JSDoc comments share. This file is not served.

type Rules = Record<string, string>;
type Point = [number, number];

/** For the side to move: the engine's `cp`, or "mate N" with N in plies. */
type Score = number | string;

interface Position {
    fen: string;
    side: number;
    result: string;
    /** The engine's `query score`: a margin, or the cost so far. */
    count: string;
    legal?: string[];
    /** The engine's own, in a game without a page module. */
    drawing?: string;
    /** Shown at once after a click, until the referee's own arrives. */
    guessed?: boolean;
}

/** How a game ended, as in a record. */
interface Ending {
    result: string;
    reason: string;
    detail: string;
}

/** A position in the tree, and the move that led to it. */
interface GameNode {
    move: string;
    ply: number;
    parent: GameNode | null;
    /** The first goes on with the line, and the others are variations. */
    children: GameNode[];
    position: Position;
    /** The game was given up, forfeited or stopped here. */
    ending?: Ending;
    /** The main line goes on through that ending. */
    isPlayedOn?: boolean;
    /** The move was imposed, as an opening. */
    isGiven?: boolean;
    /** From an SGF. */
    comment?: string;
    /** The player's own score, from a record. */
    claim?: Score | null;
    /** Our engine's. Only a review gives `best`. */
    evaluation?: { score: Score; best?: string };
}

/** What the referee needs to reach a position. A null start is the usual one. */
interface Line {
    game: string;
    rules: Rules;
    start: string | null;
    moves: string[];
}

/** A game with its variations. */
interface Tree {
    game: string;
    rules: Rules;
    root: GameNode;
    names: string[];
    source?: Source;
}

interface KeptFile {
    name: string;
    bytes: Uint8Array;
    /** Of a bare position that was pasted. */
    game?: string;
}

/** On the home screen. Its content is stored under the key. */
interface OpenedFile {
    key: string;
    name: string;
    address: string;
}

/** What an SGF has beyond its record: see FoundGame in core/records/game_format.h. */
interface Notes {
    lines: ((Line & { comments?: Record<number, string> }) | null)[];
    text?: string;
}

/** A game as it came in. */
interface Arrival {
    /** The record's line of JSON. */
    record: string;
    notes?: Notes;
    /** If it holds this game alone. */
    file?: KeptFile;
}

/** Where a tree came from, so that it can go out unchanged. */
interface Source extends Arrival {
    key: string;
    /** The moves of its main line then. */
    main: string;
}

/** The answer of the route `import`. */
interface Import {
    record: string;
    notes?: Notes;
    position: boolean;
    problem: string;
    file?: string;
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
    /** The fen at the start of the game. */
    start?: string;
    /** From there to here. */
    moves?: string[];
    flipped?: boolean;
    /** The screen is narrow. */
    upright?: boolean;
    last?: { move: string; side: number } | null;
    /** While the last move is being made: the fen of the frame before. */
    before?: string;
}

interface Scene {
    size: Point;
    art: Element[];
    spot(id: string): Spot;
    /** The piece on a spot, drawn around [0, 0], in a game whose pieces can be dragged. */
    piece?(id: string): Element;
}

/** A rule on the form: a number if it has a range, a choice if it has choices, else a switch. */
interface Field {
    name: string;
    label: string;
    value: string;
    range?: Point;
    choices?: Record<string, string>;
}

/** How a board is set up by clicking. A board is a fen without the side to move. */
interface Editor {
    /** What a click can do, each with its caption. The brush `.` empties a spot. */
    brushes: Record<string, string>;
    /** How a fen names the two sides. */
    sides: string[];
    spots(board: string): string[];
    paint(board: string, spot: string, brush: string): string;
    /** Why the referee refuses a board, in the editor's terms; or ''. */
    fault?(board: string): string;
}

/** A game's one-player problem. */
interface Solo {
    help: string;
    /** Values of the option Agent, each with its caption. */
    agents: Record<string, string>;
    fields: Field[];
    is(rules: Rules, fen: string): boolean;
    /** Why a board is such a problem, and why one is not. */
    sign: string;
    lack: string;
    /** The board as `plywood sim` reads it. */
    instance(fen: string): string;
    /** Makes a problem of a line, with a random board if it has none. */
    setUp(line: Line): void;
    route(fen: string, moves: string[]): Advice;
}

/** A game's page module. The referee alone decides what is legal. */
interface Game {
    title: string;
    blurb: string;
    /** The rules, in a few sentences. */
    help(rules: Rules): string;
    /** A fen, for the picture on the form. */
    sample: string;
    sides: string[];
    /** The class of each side's pieces. */
    inks: string[];
    fields: Field[];
    /** Each side has its own end of the board. */
    turns?: boolean;
    /** A score is a margin in hundredths, and not a winning chance. */
    margin?: boolean;
    /** From the engine: the score at which the odds are ten to one. */
    scale?: number;
    marks?: Mark[];
    /** From the server: whether it can write the game as SGF. */
    sgf?: boolean;
    /** There is no module, and moves keep their letter case. */
    plain?: boolean;
    draw(view: View): Scene;
    /** The spots to click for a move; none for one like `pass`. */
    clicks(fen: string, side: number, move: string): string[];
    /** The two spots between which a piece is dragged, if they are not the clicks. */
    drags?(fen: string, side: number, move: string): string[];
    /** The boards to show in turn while a move is made. */
    frames(fen: string, side: number, move: string): string[];
    /** A move in words, to be spoken or put on a button. */
    describe?(move: string): string;
    /** A line of moves from a fen, each short and easy to read. */
    notate?(moves: string[], fen: string): string[];
    /** The rules that a board implies, such as its size. */
    measure?(fen: string): Record<string, number>;
    /** What to show of the rules beside the players. */
    variant?(rules: Rules): string;
    /** Why the game is over, and the spots that show it. The winner of a draw is -1. */
    explain?(fen: string, winner: number): { why: string; spots?: string[] };
    /** Rows of buttons under the board: a heading, and each move with its caption. */
    pad?: [string, Record<string, string>][];
    /** Where start positions are drawn by chance: how good a game this one promises. */
    appeal?(fen: string): number;
    editor?: Editor;
    solo?: Solo;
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
    scale: number;
    sgf: boolean;
    rules: string[];
    options: Record<string, EngineOption>;
}

/** The server's rule for marking a move: see core/analysis/marks.h. */
interface Mark {
    name: string;
    plural: string;
    sign: string;
    share: number;
    least: number;
    most: number;
}

interface Site {
    marks: Mark[];
    games: SiteGame[];
    assets: string[];
    engines: { game: string; name: string; levels: boolean; other?: boolean }[];
    files: string[];
    seconds: number;
}

/** The routes that need no server: see docs/contributing/web-page.md. */
type Route = 'site' | 'trace' | 'import' | 'export' | 'run' | 'records';

interface Call {
    query?: Record<string, string>;
    /** A Blob for `import`. */
    body?: object;
    signal?: AbortSignal;
}

interface SearchRequest extends Partial<Line> {
    movetime?: number;
    lines?: number;
    solve?: boolean;
    agent?: string;
    /** Asks for a move as the engine plays it: at this Level, and from its book. */
    level?: number;
    seed?: number;
}

/** Who answers the page. Both functions reject with a Refusal, or an AbortError. */
interface Backend {
    /** Gives the answer as JSON text, so that a record keeps its bytes. */
    call(route: Route, call: Call): Promise<string>;
    /** Ends after the last report, which has `best` or `error`. */
    search(
        request: SearchRequest,
        signal: AbortSignal,
        onReport: (report: Report) => void,
    ): Promise<void>;
}

interface Report {
    lines: { depth: number; pv: string[]; score?: Score }[];
    nodes?: number;
    verdict?: string;
    best?: string;
    error?: string;
}

/** One agent's whole run of a one-player problem. */
interface Run {
    moves: string[];
    /** The columns of `plywood sim`: each heading with its text. */
    figures: [string, string][];
}

/** What is laid over the board. */
interface Advice {
    scores?: Map<string, Score>;
    best?: string;
    /** The clicks of a hint, or of a better move. */
    suggested?: string[];
    /** The spots of a winning chain or line. */
    winning?: string[];
    /** Spots to number in order. */
    route?: string[];
    /** If the route is walked, the spot that it is walked from. */
    origin?: string;
}

/** What a page makes of its stage. */
interface Director {
    mayMove(node: GameNode): boolean;
    move(node: GameNode, move: string): unknown;
    /** Called whenever the panels are drawn, also while the board is moving. */
    draw(): void;
    /** Instead of "White to move". */
    status?(): string;
    /** The side of an engine that the board is waiting for, or -1. */
    thinking?(): number;
}

interface Player {
    role: string;
    name: string;
    /** 0 if it has none. */
    level: number;
    /** Its number among the site's engines, when the game was made. */
    engine?: number;
}

interface RoomState extends Line, Ending {
    version: number;
    /** Counts rematches. */
    round: number;
    /** How many of the moves came with the start position. */
    opening: number;
    scores: (Score | null)[];
    position: Position | null;
    players: Player[];
    you: string;
    running: boolean;
    joined: boolean;
    /** Who has asked to go back to `wanted` plies, or without that for a rematch. */
    asker?: string;
    wanted?: number;
    /** Whose request was just declined. */
    declined?: string;
    invitation?: string;
}

/** A game as this browser keeps it. */
interface SavedGame extends RoomState {
    id: string;
    movetime: number;
    /** For its seat in a server's room. */
    token?: string;
    /** In a game that the page runs: whether `position` is the one after the last move. */
    isRuled?: boolean;
}

/** How this browser shows a game. */
interface RoomView {
    isNew?: boolean;
    pausedAt?: number;
    analysis?: boolean;
    turned?: boolean;
}

/** Who runs a game: the page, or a room on the server. */
interface Host {
    id: string;
    /** The actions of a room: see docs/contributing/web-page.md. */
    act(action: string, more?: any): Promise<void>;
    /** Passes on each new state, until the person leaves. */
    follow(show: (state: RoomState) => Promise<void>): Promise<void>;
}

interface ListedGame extends Ending {
    number: number;
    game?: string;
    p1: string;
    p2: string;
    plies: number;
    /** Each player's half points; -1 if the game is unfinished. */
    halves: number[];
}

interface Standing {
    /** The game and its rules. Each has a table of its own. */
    table: string;
    rank: number;
    name: string;
    points: number;
    wins: number;
    losses: number;
    draws: number;
    forfeits: number;
    elo: string;
    /** Why an entry failed its trial before the tournament. */
    failure: string;
}

interface Listing {
    name: string;
    /** Changes when the games get other numbers, as when the file is replaced. */
    edition: number;
    count: number;
    /** How many games pass the filter. */
    matching: number;
    problem: string;
    games: ListedGame[];
    /** The `before` of the neighbouring pages, if there are any. */
    earlier?: number;
    later?: number;
    standings: Standing[];
}

/** What a page is given. The signal fires when the person leaves it. */
interface Visit {
    root: HTMLElement;
    site: Site;
    query: URLSearchParams;
    signal: AbortSignal;
}
