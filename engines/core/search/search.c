#include "engines/core/search/search.h"

#include <math.h>
#include <stdarg.h>

#include "protocol/os/thread.h"

enum { NODES_PER_CHECK = 64, STACK_SIZE = 8 << 20, SHORT_SEARCH_MS = 2, SLOW_PAGE_MS = 300 };

void search_init(Search *search, const Position *root, Memory *memory, Random *random) {
    double now = now_ms();
    *search = (Search){
        .root = root,
        .memory = memory,
        .random = random,
        .options = {.heuristic = &HEURISTICS[0], .threads = 1, .multipv = 1},
        .limits = {NO_LIMIT, NO_LIMIT, .allowance = {INFINITY, INFINITY}, .clock_from = now},
        .control = {.polled_at = now, .prefault_at = now + SHORT_SEARCH_MS},
        .result = {.best = NO_MOVE, .reply = NO_MOVE},
    };
    search->move_count = position_moves(root, search->moves);
    memory->searches++;
}

void search_report(Search *search, const Report *report) {
    if (search->callbacks.check_tables)
        search->callbacks.check_tables();
    if (search->callbacks.report)
        search->callbacks.report(search, report);
}

void search_note(Search *search, const char *format, ...) {
    char text[800];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (search->callbacks.note)
        search->callbacks.note(search, text);
}

void search_set_verdict(Search *search, int proved_score) {
    const char *outcome = proved_score > 0 ? "win" : proved_score < 0 ? "loss" : "draw";
#ifdef SCORED_BY_MARGIN
    snprintf(search->result.verdict, sizeof search->result.verdict, "%s margin %d", outcome,
             proved_score / POINT);
#else
    snprintf(search->result.verdict, sizeof search->result.verdict, "%s", outcome);
#endif
}

void search_announce(Search *search, Move move, int proved_score) {
    search->result.best = move;
    search->result.reply = NO_MOVE;
    search->result.score = proved_score;
    search_set_verdict(search, proved_score);
    search_report(search, &(Report){.depth = 1,
                                    .scored = true,
                                    .score = proved_score,
                                    .pv = &search->result.best,
                                    .pv_length = 1});
}

bool search_is_cut_short(const Search *search) {
    return search->control.stop ||
           (search->limits.nodes != NO_LIMIT && search->nodes >= search->limits.nodes);
}

bool search_is_restricted(const Search *search) {
    Move legal[MAX_MOVES];
    return search->move_count < position_moves(search->root, legal);
}

void bring_to_front(Move *moves, Move move) {
    int index = 0;
    while (moves[index] != move)
        index++;
    for (; index > 0; index--)
        moves[index] = moves[index - 1];
    moves[0] = move;
}

bool search_has_used(const Search *search, double share) {
    return now_ms() - search->limits.clock_from >= share * search->limits.allowance.aim;
}

bool search_is_forced(const Search *search) {
    return search->move_count == 1 && isfinite(search->limits.allowance.aim) &&
           !search->limits.solve;
}

Worker worker_for(Search *search, int id) {
    int first_check = NODES_PER_CHECK;
    if (search->limits.nodes != NO_LIMIT)
        first_check = (int)min64(first_check, search->limits.nodes);
    return (Worker){.search = search, .id = id, .until_check = first_check};
}

// Pre-faults the hash memory, using at most a fifth of this move's time. One page may be very slow
// to get, so it stops well before the deadline.
static double prefault_memory(Search *search, double now) {
    if (now < search->control.prefault_at || !search->memory->user ||
        now - search->limits.clock_from + SLOW_PAGE_MS > search->limits.allowance.most)
        return now;
    bool more = memory_prefault(search->memory);
    double after = now_ms();
    search->control.prefault_at = !more             ? INFINITY
                                  : after - now < 1 ? after
                                                    : after + 4 * (after - now);
    return after;
}

static void watch_the_clock(Search *search) {
    double now = prefault_memory(search, now_ms());
    if (now - search->control.polled_at >= 1 && search->callbacks.poll) {
        search->control.polled_at = now;
        search->callbacks.poll(search);
    }
    if (now - search->limits.clock_from >= search->limits.allowance.most)
        search->control.stop = true;
}

void worker_check(Worker *worker) {
    Search *search = worker->search;
    int64_t nodes = atomic_fetch_add(&search->nodes, worker->uncounted) + worker->uncounted;
    int64_t left = search->limits.nodes == NO_LIMIT ? INT64_MAX : search->limits.nodes - nodes;
    if (worker->id == 0)
        watch_the_clock(search);
    worker->stopped = search->control.stop || search->control.dismissed || left <= 0;
    worker->uncounted = 0;
    worker->until_check = (int)min64(left, NODES_PER_CHECK);
}

bool search_goes_on(Search *search) {
    if (search)
        watch_the_clock(search);
    return !search || !search->control.stop;
}

void worker_wait(Worker *worker) {
    sleep_microseconds(200);
    worker_check(worker);
}

typedef struct {
    Thread thread;
    Worker worker;
    void (*work)(Worker worker, void *shared);
    void *shared;
} Helper;

static void *run_helper(void *argument) {
    Helper *helper = argument;
    helper->work(helper->worker, helper->shared);
    return NULL;
}

// If the system refuses a thread, the search goes on with fewer.
void search_in_parallel(Search *search, void (*work)(Worker worker, void *shared), void *shared) {
    Helper *helpers = allocate((size_t)search->options.threads, sizeof *helpers);
    int started = 0;
    for (; started < search->options.threads - 1; started++) {
        helpers[started] = (Helper){.worker = worker_for(search, started + 1), work, shared};
        if (!thread_start(&helpers[started].thread, STACK_SIZE, run_helper, &helpers[started]))
            break;
    }
    work(worker_for(search, 0), shared);
    search->control.dismissed = true;
    for (int i = 0; i < started; i++)
        thread_join(helpers[i].thread);
    search->control.dismissed = false;
    free(helpers);
}
