#include "adapters/core/analysis/queue.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/core/game/analysis.h"

enum { SUBJECTS_PER_WORKER = 32 };

typedef struct {
    Subject subject;
    size_t started, finished; // of its findings
} Job;

// Some solvers prove only their best move. For MultiPV they are asked again, without that move.
typedef enum { SEARCHING, SOLVING, SOLVING_OTHER_MOVES } Task;

typedef struct {
    Queue *queue;
    Analyst *analyst;
    Job *job; // NULL while it is idle
    Finding *finding;
    Task task;
} Worker;

struct Queue {
    QueueSetup setup;
    Pairs options; // the rules, and what analysis needs of any engine that has it
    Worker *workers;
    size_t worker_count;

    // A ring. The counts only grow: delivered <= started <= added.
    Job *jobs;
    size_t capacity, delivered, started, added;
    bool has_news, stopped;
};

static void advance(Queue *queue);
static void search(Worker *worker, Task task);

static Job *job_at(const Queue *queue, size_t count) {
    return &queue->jobs[count % queue->capacity];
}

static void add_line(Worker *worker, Info line) {
    const QueueSetup *setup = &worker->queue->setup;
    if (setup->settings->engine->scores_for_p1 && worker->finding->side == 1)
        line.score = -line.score;
    finding_add_line(worker->finding, &line, setup->multipv);
}

static void on_info(void *context, const Info *info) {
    Worker *worker = context;
    if (info->pv.count > 0 && worker->task != SOLVING_OTHER_MOVES)
        add_line(worker, *info);
}

// The engine's last word on its best line may have come in pieces, or be just the move.
static void add_best_line(Worker *worker, const char *move, const SearchReport *report,
                          size_t rank) {
    Words pv = words_split(report->pv), only_move = words_split(move);
    Info best = report->info;
    best.multipv = (int64_t)rank + 1;
    best.pv = pv.count > 0 && text_same_name(pv.at[0], move) ? pv : only_move;
    add_line(worker, best);
    free(pv.at);
    free(only_move.at);
}

// Returns whether the position needs another search, and then sets the worker's task.
static bool take_answer(Worker *worker, const char *move, const SearchReport *report) {
    Finding *finding = worker->finding;
    bool proved = *report->verdict, has_move = !text_equal(move, "none");
    size_t rank = worker->task == SOLVING_OTHER_MOVES ? finding->line_count : 0;
    if (report->info.nodes != NO_LIMIT)
        finding->nodes = max64(finding->nodes, 0) + report->info.nodes;
    if (worker->task == SOLVING && !proved) {
        // A proof that was cut short leaves only bounds, so an ordinary search gives the score.
        finding_forget_lines(finding);
        worker->task = SEARCHING;
        return true;
    }
    if (rank == 0) {
        finding->solved = proved ? text_copy(report->verdict) : NULL;
        finding->move = has_move ? text_copy(move) : NULL;
    }
    if (has_move && (rank == 0 || proved))
        add_best_line(worker, move, report, rank);
    worker->task = SOLVING_OTHER_MOVES;
    return proved && finding->line_count > rank &&
           finding->line_count < worker->queue->setup.multipv &&
           finding_other_moves(finding).count > 0;
}

static void release(Worker *worker, const char *problem) {
    const QueueSetup *setup = &worker->queue->setup;
    if (problem)
        error_set(&worker->job->subject.problem, "%s", problem);
    worker->job->finished++;
    worker->job = NULL;
    if (setup->on_search)
        setup->on_search(setup->context);
}

static void on_end(void *context, const char *move, const SearchReport *report,
                   const char *problem) {
    Worker *worker = context;
    if (move && take_answer(worker, move, report))
        search(worker, worker->task);
    else
        release(worker, problem);
    advance(worker->queue);
}

static void search(Worker *worker, Task task) {
    const Player *engine = worker->queue->setup.settings->engine;
    const Subject *subject = &worker->job->subject;
    const TimeControl *tc = &engine->tc;
    AnalysisRequest request = {.options = &worker->queue->options,
                               .which = KNOWN_OPTIONS,
                               .fen = subject->start,
                               .moves = {subject->moves.at, worker->finding->ply},
                               .limits = time_control_limits_alone(tc),
                               .deadline_ms = time_control_deadline(tc, (double)tc->clock) +
                                              (double)tc->starttime,
                               .context = worker,
                               .on_info = on_info,
                               .on_end = on_end,
                               .player = engine};
    worker->task = task;
    request.limits.solve = task != SEARCHING;
    if (task == SOLVING_OTHER_MOVES)
        request.limits.searchmoves = finding_other_moves(worker->finding);
    if (worker->analyst &&
        analyst_search_again(worker->analyst, request.fen, request.moves, &request.limits))
        return;
    Error error;
    analyst_free(worker->analyst);
    if (!(worker->analyst = analyst_start(&request, &error)))
        release(worker, error.text);
}

static void give_work(Worker *worker) {
    Queue *queue = worker->queue;
    while (!worker->job && !queue->stopped && queue->started < queue->added) {
        Job *job = job_at(queue, queue->started);
        worker->finding = &job->subject.findings[job->started++];
        queue->started += job->started == job->subject.count;
        if (worker->finding->result != RESULT_NONE) {
            job->finished++;
            continue;
        }
        worker->job = job;
        search(worker, queue->setup.solve ? SOLVING : SEARCHING);
    }
}

static void advance(Queue *queue) {
    for (size_t i = 0; i < queue->worker_count; i++)
        give_work(&queue->workers[i]);
    while (!queue->stopped && queue->delivered < queue->started) {
        Job *job = job_at(queue, queue->delivered);
        if (job->finished < job->subject.count)
            break;
        queue->stopped = !queue->setup.on_subject(queue->setup.context, &job->subject);
        subject_free(&job->subject);
        queue->delivered++;
        queue->has_news = true;
    }
}

static bool wait_until_at_most(Queue *queue, size_t waiting) {
    while (queue->added - queue->delivered > waiting && !queue->stopped && !loop_interrupted()) {
        queue->has_news = false;
        loop_until(loop_main(), &queue->has_news, INFINITY);
    }
    return !queue->stopped && !loop_interrupted();
}

bool queue_add(Queue *queue, Subject *subject) {
    if (!wait_until_at_most(queue, queue->capacity - 1)) {
        subject_free(subject);
        return false;
    }
    *job_at(queue, queue->added++) = (Job){*subject};
    *subject = (Subject){0};
    advance(queue);
    return !queue->stopped;
}

bool queue_finish(Queue *queue) {
    return wait_until_at_most(queue, 0);
}

static void dismiss_analysts(Queue *queue) {
    for (size_t i = 0; i < queue->worker_count; i++) {
        analyst_free(queue->workers[i].analyst);
        queue->workers[i] = (Worker){queue};
    }
}

bool queue_change_rules(Queue *queue, const Pairs *rules) {
    if (!queue_finish(queue))
        return false;
    dismiss_analysts(queue);
    pairs_replace(&queue->options, rules);
    pairs_set(&queue->options, "OwnBook", "false", ""); // a book's move comes with no score
    return true;
}

Queue *queue_new(const QueueSetup *setup, Error *error) {
    if (!engine_settings_check_protocol(setup->settings, error))
        return NULL;
    size_t workers = (size_t)setup->settings->concurrency;
    Queue *queue = allocate(1, sizeof *queue);
    *queue = (Queue){*setup, .workers = allocate(workers, sizeof(Worker)), .worker_count = workers,
                     .capacity = SUBJECTS_PER_WORKER * workers};
    queue->jobs = allocate(queue->capacity, sizeof(Job));
    queue_change_rules(queue, &setup->settings->rules);
    return queue;
}

void queue_free(Queue *queue) {
    if (!queue)
        return;
    dismiss_analysts(queue);
    for (size_t i = 0; i < queue->capacity; i++)
        subject_free(&queue->jobs[i].subject);
    pairs_clear(&queue->options);
    free(queue->jobs);
    free(queue->workers);
    free(queue);
}
