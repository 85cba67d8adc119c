#include "engines/core/hash_seed.h"
#include "engines/core/position_stack.h"
#include "engines/core/uci/commands.h"
#include "engines/core/uci/options.h"

// Shown in place of a result that must not be claimed as proved.
enum { SCORE_HOPELESS = 2000 };

// A search, and what the protocol needs to know besides.
typedef struct {
    Search search; // first, so that a callback can find the rest
    Server *server;
    const Limits *limits;
    bool waiting; // pondering or infinite: the answer must wait for a signal
    bool has_ended;
    bool reported;   // the last line will do to go with the answer
    int moves_asked; // a book or a low Level may leave the search fewer
    int last_score;  // shown on the line before
    ProgressLog log;
} Request;

static double elapsed(const Request *request) {
    return now_ms() - request->server->asked_at;
}

// For a move that no search has scored: the evaluation of the position that it leads to.
static int static_score(const Search *search, Move move) {
    Position next;
    position_play(&next, search->root, move);
    Result result = position_result(&next);
    int score = result == RESULT_NONE ? evaluate(&next, search->options.heuristic)
                                      : final_score(&next, result, 1);
    score = position_side(&next) == position_side(search->root) ? score : -score;
    return score <= -SCORE_DECISIVE ? -SCORE_HOPELESS : score;
}

static void set_score(Info *info, int score) {
    info->score_kind = is_decisive(score) ? SCORE_MATE : SCORE_CP;
    info->score = !is_decisive(score) ? score
                  : score > 0         ? plies_to_end(score)
                                      : -plies_to_end(score);
}

// A line never shows more than the one above it. Its own estimate can be higher, but only where it
// rests on less search.
static void show_score(Request *request, int score, Info *info) {
    if (info->multipv > 1 && request->last_score > -SCORE_DECISIVE)
        score = min(score, request->last_score);
    request->last_score = score;
    set_score(info, score);
}

// Every move that is played has a score. A solver's progress lines and a planner's routes have
// none.
static void score_line(Request *request, const Report *report, Info *info) {
    const Search *search = &request->search;
    bool is_progress =
        report->pv_length == 0 ||
        (search->limits.solve && !search_is_cut_short(search) && !request->has_ended);
    if (!report->scored && !is_progress && !is_solo_problem(search->root))
        show_score(request, static_score(search, report->pv[0]), info);
    else if (report->score <= -SCORE_DECISIVE && search->move_count < request->moves_asked)
        show_score(request, -SCORE_HOPELESS, info); // no proof: a move left out may save the game
    else if (report->scored)
        show_score(request, report->score, info);
}

static void on_report(Search *search, const Report *report) {
    Request *request = (Request *)search;
    Info info = {.depth = report->depth,
                 .seldepth = report->seldepth,
                 .multipv = max(report->rank, 1),
                 .nodes = search->nodes,
                 .time = (int64_t)elapsed(request),
                 .hashfull = report->hashfull,
                 .bound = report->bound};
    score_line(request, report, &info);
    for (int i = 0; i < report->pv_length; i++)
        words_append(&info.pv, move_text(search->root, report->pv[i]).text);
    reply_info(&request->server->reply, &info);
    words_clear(&info.pv);
    request->reported = (info.score_kind != SCORE_ABSENT && report->pv_length > 0 && !info.bound) ||
                        is_solo_problem(search->root);
}

static void on_note(Search *search, const char *text) {
    reply_note(&((Request *)search)->server->reply, "%s", text);
}

static void start_clock(Request *request, double from) {
    Search *search = &request->search;
    search->limits.clock_from = from;
    search->limits.allowance =
        time_allowance(request->limits, position_side(search->root),
                       position_turns_left(search->root), settings.move_overhead);
}

static void obey_signal(Request *request, Signal signal) {
    if (signal == SIGNAL_STOP) {
        request->search.control.stop = true;
        request->waiting = false;
    } else if (signal == SIGNAL_PONDERHIT) {
        start_clock(request, now_ms());
        request->search.limits.allowance =
            time_after_pondering(request->search.limits.allowance, elapsed(request));
        request->waiting = request->limits->infinite;
    }
}

static void on_poll(Search *search) {
    Request *request = (Request *)search;
    obey_signal(request, server_poll(request->server, false));
    if (search->limits.solve)
        progress_write(&request->server->reply, &request->log, search, elapsed(request));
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

// The book is for timed play. A search with any other limit is an analysis, and wants a real
// search.
static void allow_knowledge(Search *search, const Limits *limits) {
    search->options.may_use_tablebase = true;
    search->options.may_use_book = settings.own_book && settings.multipv == 1 && !limits->solve &&
                                   !limits->infinite && search->limits.depth == NO_LIMIT &&
                                   limits->nodes == NO_LIMIT && limits->searchmoves.count == 0;
}

static void think(Request *request) {
    Search *search = &request->search;
    const Agent *agent = settings_agent(search->root, search->limits.solve);
    request->moves_asked = search->move_count;
    if (settings.level < FULL_STRENGTH && settings.agent == 0 && !search->limits.solve)
        level_weaken(search, settings.level);
    else
        allow_knowledge(search, request->limits);
    agent->search(search);
    request->has_ended = true;
    if (search->limits.solve && !search->result.verdict[0])
        progress_write_proved(&request->server->reply, search);
    if (search->result.best == NO_MOVE && !(search->limits.solve && search->result.verdict[0]))
        search->result.best = search->moves[0];
    if (!request->reported && search->result.best != NO_MOVE)
        on_report(search, &(Report){.pv = &search->result.best, .pv_length = 1});
}

// A finished game needs no search, but `go solve` still states its value.
static void score_finished_game(Request *request) {
    Search *search = &request->search;
    if (is_solo_problem(search->root)) {
        GAME.best(search);
        return;
    }
    Info info = info_none();
    int score = final_score(search->root, position_result(search->root), 0);
    search_set_verdict(search, score);
    set_score(&info, score >= SCORE_DECISIVE ? SCORE_HOPELESS : score); // `mate 0` means a loss
    reply_game_over(&request->server->reply, &info);
}

static void answer(Request *request) {
    Search *search = &request->search;
    while (request->waiting)
        obey_signal(request, server_poll(request->server, true));
    if (search->limits.solve)
        reply_solved(&request->server->reply,
                     search->result.verdict[0] ? search->result.verdict : NULL);
    bool has_reply = settings.ponder && search->result.reply != NO_MOVE;
    reply_bestmove(
        &request->server->reply,
        search->result.best == NO_MOVE ? NULL : move_text(search->root, search->result.best).text,
        has_reply ? move_text(search->root, search->result.reply).text : NULL);
}

static bool check_target(const Limits *limits, Error *error) {
#ifdef SCORED_BY_MARGIN
    return !limits->has_target || limits->solve || fail(error, "target is a limit of `go solve`");
#else
    return !limits->has_target || fail(error, "target is a margin, and this game has none");
#endif
}

bool go(Server *server, const Position *position, const Limits *limits, Error *error) {
    Request request = {.server = server, .limits = limits};
    Search *search = &request.search;
    search_init(search, position, &settings.memory, &settings.random);
    search->callbacks = (SearchCallbacks){on_report, on_note, on_poll};
    if (limits->searchmoves.count > 0 && !keep_searchmoves(search, limits->searchmoves, error))
        return false;
    if (!check_target(limits, error))
        return false;
    if (limits->perft > MAX_PLY)
        return fail(error, "perft must be from 0 to %d, not '%lld'", MAX_PLY,
                    (long long)limits->perft);
    if (limits->perft != NO_LIMIT) {
        perft_divide(&server->reply, search, limits->perft);
        return true;
    }
    search->options.heuristic = settings_heuristic();
    search->options.threads = settings.threads;
    search->options.multipv = settings.multipv;
    hash_seed = limits->solve && settings.seed ? scramble((uint64_t)settings.seed) : 0;
    search->limits.solve = limits->solve;
    search->limits.has_target = limits->has_target;
    search->limits.target = (int)limits->target;
    search->limits.depth = limits_depth(limits);
    search->limits.nodes = limits->nodes;
    search->options.full_width = limits->solve || search->limits.depth != NO_LIMIT;
    request.waiting = limits->infinite || limits->ponder;
    if (!limits->ponder)
        start_clock(&request, server->asked_at);
    if (search->move_count > 0)
        think(&request);
    else
        score_finished_game(&request);
    answer(&request);
    return true;
}

void run_job(Server *server, void (*job)(Search *search)) {
    Request request = {.server = server};
    search_init(&request.search, current_position(), &settings.memory, &settings.random);
    request.search.callbacks = (SearchCallbacks){.note = on_note, .poll = on_poll};
    request.search.options.threads = settings.threads;
    request.search.options.may_use_tablebase = settings.level == FULL_STRENGTH;
    job(&request.search);
}
