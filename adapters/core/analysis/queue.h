// Shares out the positions of jobs among several analysts, and hands the jobs back in the
// order in which they came. Only a few wait at a time, so memory stays flat however many there are.
#pragma once

#include "adapters/core/analysis/job.h"
#include "adapters/core/analysis/settings.h"

typedef struct {
    const EngineSettings *settings;
    bool solve; // try for a proof first, and search only what is left unproved
    size_t multipv;
    void *context;
    bool (*on_job)(void *context, const AnalysisJob *job); // returns false to stop the queue
    void (*on_search)(void *context); // optional: called as each position is finished
} QueueSetup;

typedef struct Queue Queue;

// Returns NULL if the engine speaks a protocol that has no analysis.
Queue *queue_new(const QueueSetup *setup, Error *error);
void queue_free(Queue *queue);

// These run the main loop while they wait. They return false once the queue has been stopped, or
// the user has interrupted.
bool queue_add(Queue *queue, AnalysisJob *job); // takes over what the job holds
bool queue_finish(Queue *queue);

// Finishes what is waiting. Later jobs are searched by new engines, under these rules.
bool queue_change_rules(Queue *queue, const Pairs *rules);
