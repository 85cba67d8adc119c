// A request that is answered later: an analysis, a replay, a page waiting for a move.
#pragma once

#include "adapters/io/loop.h"
#include "adapters/web/http.h"

typedef struct {
    size_t size;              // of the kind's own struct, which starts with a Job
    const char *doing;        // for the refusal at the limit: "analyses are running"
    void (*clear)(void *job); // optional: frees what the job holds
} JobKind;

typedef struct Job {
    const JobKind *kind;
    Http *http; // NULL once it is answered
    Timer ending;
    struct Job *next;
} Job;

// Refuses the request, and returns NULL, if `limit` jobs of the kind are unanswered already. The
// job ends by itself if the client hangs up.
void *job_new(const JobKind *kind, int64_t limit, Http *http);

// Returns the request, which the caller must now answer. The job is freed on the loop's next turn,
// so this is safe inside any callback.
Http *job_finish(Job *job);

// The next unanswered job of the kind, or with a NULL `job` the first.
void *job_after(const JobKind *kind, const void *job);

// Frees every job, for a server that is closing.
void jobs_close(void);
