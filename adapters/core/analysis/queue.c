#include "adapters/core/analysis/queue.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/core/game/engine.h"
#include "adapters/core/game/pool.h"

enum { JOBS_PER_WORKER = 32 };

typedef struct {
    AnalysisJob job;
    size_t started, finished; // of its results
} Entry;

typedef struct {
    Worker worker;
    Engine *engine;
    Entry *entry;
    AnalysisResult *result;
    bool solves;
} Analyst;

struct Queue {
    QueueSetup setup;
    Pairs options; // the rules, and what analysis needs of any engine that has it
    Pool pool;

    // A ring. The counts only grow: delivered <= started <= added.
    Entry *entries;
    size_t capacity, delivered, started, added;
    bool has_news, stopped;
};

static void search(Analyst *analyst);

static Entry *entry_at(const Queue *queue, size_t count) {
    return &queue->entries[count % queue->capacity];
}

static const QueueSetup *setup_of(const Analyst *analyst) {
    return &((Queue *)analyst->worker.context)->setup;
}

static void add_line(Analyst *analyst, Info line) {
    const QueueSetup *setup = setup_of(analyst);
    if (setup->settings->engine->scores_for_p1 && analyst->result->side == 1)
        line.score = -line.score;
    result_add_line(analyst->result, &line, setup->multipv);
}

static void on_reply(void *context, const Reply *reply) {
    Analyst *analyst = context;
    if (reply->info.pv.count == 0)
        return;
    if (analyst->solves && reply->info.multipv <= 1) // a solver's earlier lines were only bounds
        result_forget_lines(analyst->result);
    add_line(analyst, reply->info);
}

// Takes the best line from the report, since its figures may be spread over several `info` lines.
static void add_best_line(Analyst *analyst, const char *move, const SearchReport *report) {
    Words pv = words_split(report->pv), only_move = words_split(move);
    Info best = report->info;
    best.multipv = 1;
    best.pv = pv.count > 0 && text_same_name(pv.at[0], move) ? pv : only_move;
    add_line(analyst, best);
    free(pv.at);
    free(only_move.at);
}

// Returns whether the position needs another search.
static bool take_answer(Analyst *analyst) {
    const SearchReport *report = &analyst->engine->driver->report;
    const char *move = analyst->engine->driver->reply.word;
    AnalysisResult *result = analyst->result;
    bool proved = *report->verdict, has_move = *move && !text_equal(move, "none");
    if (report->info.nodes != NO_LIMIT)
        result->nodes = max64(result->nodes, 0) + report->info.nodes;
    if (analyst->solves && !proved) {
        // A proof that was cut short leaves only bounds, so an ordinary search gives the score.
        result_forget_lines(result);
        analyst->solves = false;
        return true;
    }
    result->solved = proved ? text_copy(report->verdict) : NULL;
    result->move = has_move ? text_copy(move) : NULL;
    if (has_move)
        add_best_line(analyst, move, report);
    return false;
}

static void deliver(Queue *queue) {
    while (!queue->stopped && queue->delivered < queue->started) {
        Entry *entry = entry_at(queue, queue->delivered);
        if (entry->finished < entry->job.count)
            break;
        queue->stopped = !queue->setup.on_job(queue->setup.context, &entry->job);
        job_free(&entry->job);
        queue->delivered++;
        queue->has_news = true;
    }
}

static void finish_position(Analyst *analyst) {
    Queue *queue = analyst->worker.context;
    analyst->entry->finished++;
    if (queue->setup.on_search)
        queue->setup.on_search(queue->setup.context);
    worker_done(&analyst->worker);
    deliver(queue);
}

static void on_searched(void *context, const char *problem) {
    Analyst *analyst = context;
    if (problem)
        error_set(&analyst->entry->job.problem, "%s", problem);
    (!problem && take_answer(analyst) ? search : finish_position)(analyst);
}

// Each search starts a new game, so that its result does not depend on the one before.
static void search(Analyst *analyst) {
    const AnalysisJob *job = &analyst->entry->job;
    const TimeControl *tc = &analyst->engine->setup.player->tc;
    SearchRequest request = {
        job->start, {job->moves.at, analyst->result->ply}, time_control_limits_alone(tc)};
    request.limits.solve = analyst->solves;
    if (analyst->engine->state == ENGINE_RUNNING)
        driver_new_game(analyst->engine->driver);
    double deadline_ms = time_control_deadline(tc, (double)tc->clock) + (double)tc->starttime;
    future_then(engine_search(analyst->engine, &request, deadline_ms), on_searched, analyst);
}

static bool start_position(void *worker) {
    Analyst *analyst = worker;
    Queue *queue = analyst->worker.context;
    if (queue->stopped || queue->started == queue->added)
        return false;
    Entry *entry = analyst->entry = entry_at(queue, queue->started);
    analyst->result = &entry->job.results[entry->started++];
    analyst->solves = queue->setup.solve;
    queue->started += entry->started == entry->job.count;
    (analyst->result->outcome == RESULT_NONE ? search : finish_position)(analyst);
    return true;
}

static bool wait_until_at_most(Queue *queue, size_t waiting) {
    while (queue->added - queue->delivered > waiting && !queue->stopped && !loop_interrupted()) {
        queue->has_news = false;
        loop_until(loop_main(), &queue->has_news, INFINITY);
    }
    return !queue->stopped && !loop_interrupted();
}

bool queue_add(Queue *queue, AnalysisJob *job) {
    if (!wait_until_at_most(queue, queue->capacity - 1)) {
        job_free(job);
        return false;
    }
    *entry_at(queue, queue->added++) = (Entry){*job};
    *job = (AnalysisJob){0};
    pool_run(&queue->pool);
    return !queue->stopped;
}

bool queue_finish(Queue *queue) {
    return wait_until_at_most(queue, 0);
}

bool queue_change_rules(Queue *queue, const Pairs *rules) {
    if (!queue_finish(queue))
        return false;
    for (size_t i = 0; i < queue->pool.setup.count; i++)
        engine_stop(((Analyst *)queue->pool.workers[i])->engine);
    pairs_replace(&queue->options, rules);
    pairs_set(&queue->options, "OwnBook", "false", ""); // a book's move comes with no score
    return true;
}

static void open_analyst(void *worker) {
    Analyst *analyst = worker;
    const Queue *queue = analyst->worker.context;
    analyst->engine = engine_new(&(EngineSetup){.player = queue->setup.settings->engine,
                                                .defaults = &queue->options,
                                                .on_reply = on_reply,
                                                analyst});
}

static void close_analyst(void *analyst) {
    engine_free(((Analyst *)analyst)->engine);
}

Queue *queue_new(const QueueSetup *setup, Error *error) {
    if (!engine_settings_check_protocol(setup->settings, error))
        return NULL;
    size_t workers = (size_t)setup->settings->concurrency;
    Queue *queue = allocate(1, sizeof *queue);
    *queue = (Queue){*setup, .capacity = JOBS_PER_WORKER * workers};
    queue->entries = allocate(queue->capacity, sizeof(Entry));
    pool_init(&queue->pool, &(PoolSetup){workers, sizeof(Analyst), queue, start_position,
                                         open_analyst, close_analyst});
    queue_change_rules(queue, &setup->settings->rules);
    return queue;
}

void queue_free(Queue *queue) {
    if (!queue)
        return;
    pool_free(&queue->pool);
    for (size_t i = 0; i < queue->capacity; i++)
        job_free(&queue->entries[i].job);
    pairs_clear(&queue->options);
    free(queue->entries);
    free(queue);
}
