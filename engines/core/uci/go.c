#include "engines/core/uci/go.h"

#include <math.h>

#include "engines/core/position_stack.h"
#include "engines/core/search/search.h"
#include "engines/core/uci/options.h"
#include "protocol/server/serve.h"

enum { SCORE_HOPELESS = 2000 };

// A search, and what the protocol needs to know besides.
typedef struct {
    Search search; // first, so that a listener can find the rest
    const Limits *limits;
    double asked_at;
    bool waiting; // pondering or infinite: the answer must wait for a signal
    bool reported;
    bool overlooks_moves; // a low Level has dropped some
} Request;

static void on_report(Search *search, const Report *report) {
    Request *request = (Request *)search;
    Info info = {.depth = report->depth,
                 .seldepth = report->seldepth,
                 .multipv = max(report->rank, 1),
                 .score_kind = report->scored ? SCORE_CP : SCORE_ABSENT,
                 .score = report->score,
                 .nodes = search->nodes,
                 .time = (int64_t)(now_ms() - request->asked_at),
                 .hashfull = report->hashfull};
    if (report->score <= -SCORE_DECISIVE && request->overlooks_moves) {
        info.score = -SCORE_HOPELESS; // no proof, since an overlooked move may save the game
    } else if (report->scored && is_decisive(report->score)) {
        info.score_kind = SCORE_MATE;
        info.score = report->score > 0 ? plies_to_end(report->score) : -plies_to_end(report->score);
    }
    for (int i = 0; i < report->pv_length; i++)
        words_append(&info.pv, move_text(search->root, report->pv[i]).text);
    reply_info(&info);
    words_clear(&info.pv);
    request->reported = true;
}

static void on_note(const char *text) {
    reply_note("%s", text);
}

static void start_clock(Request *request, double from) {
    Search *search = &request->search;
    search->clock_from = from;
    search->allowance = time_allowance(request->limits, position_side(search->root),
                                       position_turns_left(search->root), settings.move_overhead);
}

static void obey_signal(Request *request, Signal signal) {
    if (signal == SIGNAL_STOP) {
        request->search.stop = true;
        request->waiting = false;
    } else if (signal == SIGNAL_PONDERHIT) {
        start_clock(request, now_ms());
        request->waiting = request->limits->infinite;
    }
}

static void on_poll(Search *search) {
    obey_signal((Request *)search, serve_poll(false));
}

static bool keep_searchmoves(Search *search, Words names, Error *error) {
    bool wanted[MOVE_SPACE] = {0};
    for (size_t i = 0; i < names.count; i++) {
        Move move = legal_move_named(search->root, names.at[i], error);
        if (move == NO_MOVE)
            return false;
        wanted[move] = true;
    }
    int kept = 0;
    for (int i = 0; i < search->move_count; i++)
        if (wanted[search->moves[i]])
            search->moves[kept++] = search->moves[i];
    search->move_count = kept;
    return true;
}

// A lower level errs as people do: it looks less far ahead, and overlooks some of its moves.
static void weaken(Search *search, int level) {
    static const struct {
        int depth, percent_overlooked;
    } LEVELS[FULL_STRENGTH] = {{0, 0},  {1, 80}, {1, 60}, {2, 45}, {3, 32},
                               {4, 22}, {5, 14}, {6, 8},  {8, 3},  {10, 1}};
    if (search->depth_limit == NO_LIMIT || search->depth_limit > LEVELS[level].depth)
        search->depth_limit = LEVELS[level].depth;
    int kept = 0, surely_seen = random_below(search->random, search->move_count);
    bool slips = GAME.slips_per_level > 0 &&
                 random_below(search->random, 100) < GAME.slips_per_level * (FULL_STRENGTH - level);
    int overlooked = slips ? 100 : LEVELS[level].percent_overlooked;
    for (int i = 0; i < search->move_count; i++)
        if (i == surely_seen || random_below(search->random, 100) >= overlooked)
            search->moves[kept++] = search->moves[i];
    search->move_count = kept;
}

// A search with any limit but time is an analysis, and wants more than a book's word.
static void allow_knowledge(Search *search, const Limits *limits) {
    search->may_use_tablebase = true;
    search->may_use_book = settings.own_book && settings.multipv == 1 && !limits->solve &&
                           !limits->infinite && limits->depth == NO_LIMIT &&
                           limits->nodes == NO_LIMIT && limits->searchmoves.count == 0;
}

static void think(Request *request) {
    Search *search = &request->search;
    const Agent *agent = settings_agent(search->root, search->solve);
    int candidates = search->move_count;
    if (settings.level < FULL_STRENGTH && settings.agent == 0 && !search->solve)
        weaken(search, settings.level);
    else
        allow_knowledge(search, request->limits);
    request->overlooks_moves = search->move_count < candidates;
    agent->search(search);
    if (search->best == NO_MOVE && !(search->solve && search->verdict[0]))
        search->best = search->moves[0];
    if (!request->reported && search->best != NO_MOVE)
        on_report(search, &(Report){.pv = &search->best, .pv_length = 1});
}

// A finished game needs no search, but `go solve` still states its value.
static void judge_finished_game(Search *search) {
    if (GAME.is_solo && GAME.is_solo(search->root))
        GAME.best(search);
    else
        search_set_verdict(search, final_score(search->root, position_result(search->root), 0));
}

static void answer(Request *request) {
    Search *search = &request->search;
    while (request->waiting)
        obey_signal(request, serve_poll(true));
    if (search->solve)
        reply_solved(search->verdict[0] ? search->verdict : NULL);
    bool has_reply = settings.ponder && search->reply != NO_MOVE;
    reply_bestmove(search->best == NO_MOVE ? NULL : move_text(search->root, search->best).text,
                   has_reply ? move_text(search->root, search->reply).text : NULL);
}

static uint64_t perft(Worker *worker, const Position *position, int64_t depth) {
    if (depth == 0 || !worker_step(worker))
        return 1;
    Move moves[MAX_MOVES];
    int count = position_moves(position, moves);
    uint64_t leaves = depth == 1 ? (uint64_t)count : 0;
    for (int i = 0; depth > 1 && i < count; i++) {
        Position child;
        position_play(&child, position, moves[i]);
        leaves += perft(worker, &child, depth - 1);
    }
    return leaves;
}

static void count_sequences(Search *search, int64_t depth) {
    Worker worker = worker_for(search, 0);
    uint64_t total = depth == 0;
    for (int i = 0; depth > 0 && i < search->move_count; i++) {
        Position child;
        position_play(&child, search->root, search->moves[i]);
        uint64_t leaves = perft(&worker, &child, depth - 1);
        if (worker.stopped) {
            reply_note("perft was stopped: the total covers only the moves above");
            break;
        }
        reply_perft_move(move_text(search->root, search->moves[i]).text, leaves);
        total += leaves;
    }
    reply_nodes_searched(total);
}

bool go(const Position *position, const Limits *limits, double asked_at, Error *error) {
    Request request = {.limits = limits, .asked_at = asked_at};
    Search *search = &request.search;
    search_init(search, position, &settings.memory, &settings.random);
    search->listener = (Listener){on_report, on_note, on_poll};
    if (limits->searchmoves.count > 0 && !keep_searchmoves(search, limits->searchmoves, error))
        return false;
    if (limits->perft > MAX_PLY)
        return fail(error, "perft must be from 0 to %d, not '%lld'", MAX_PLY,
                    (long long)limits->perft);
    if (limits->perft != NO_LIMIT) {
        count_sequences(search, limits->perft);
        return true;
    }
    search->heuristic = &HEURISTICS[settings.heuristic];
    search->threads = settings.threads;
    search->multipv = settings.multipv;
    search->solve = limits->solve;
    search->depth_limit = limits->depth;
    search->node_limit = limits->nodes;
    request.waiting = limits->infinite || limits->ponder;
    if (!limits->ponder)
        start_clock(&request, asked_at);
    if (search->move_count > 0)
        think(&request);
    else
        judge_finished_game(search);
    answer(&request);
    return true;
}

void build_tables(const Position *position) {
    Request request = {0};
    search_init(&request.search, position, &settings.memory, &settings.random);
    request.search.listener = (Listener){.note = on_note, .poll = on_poll};
    request.search.threads = settings.threads;
    if (GAME.build)
        GAME.build(&request.search);
    else
        reply_note("this engine has no tables to build");
}

// The node count is a signature: it changes only when the search does.
void bench(void) {
    uint64_t nodes = 0;
    double started = now_ms();
    for (size_t i = 0; i < COUNT(GAME.bench_fens) && GAME.bench_fens[i]; i++) {
        Error error;
        Words fen = words_split(GAME.bench_fens[i]);
        PositionStack *stack = must_exist(position_stack_new(&fen, &error));
        Random random = random_seeded(i);
        Search search;
        memory_clear(&settings.memory);
        search_init(&search, &stack->position, &settings.memory, &random);
        search.depth_limit = GAME.bench_depth;
        GAME.best(&search);
        nodes += (uint64_t)search.nodes;
        position_stack_free(stack);
        free(fen.at);
    }
    memory_clear(&settings.memory);
    reply_nodes_searched(nodes);
    reply_speed(nodes, now_ms() - started);
}
