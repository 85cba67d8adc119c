// A request that is answered later: an analysis, a replay, a page waiting for a move.
#pragma once

#include "adapters/core/io/loop.h"
#include "adapters/web/http.h"
#include "adapters/web/site.h"

typedef struct Job Job;

// Each function is optional, and gets the kind's own struct, which starts with a Job.
typedef struct {
    size_t size;
    const char *doing; // for the refusal at the limit: "analyses are running"
    bool (*start)(void *job, const Site *site, const json_t *body, Error *error);
    void (*on_timer)(void *job);
    void (*clear)(void *job); // frees what it holds
} JobKind;

struct Job {
    const JobKind *kind;
    Http *http; // NULL once it is answered
    Timer timer;
    GameLine line; // the request's game, and our engine for it, if the kind has `start`
    const SiteEngine *engine;
    Job *next;
};

// Returns NULL if it has refused the request: because `limit` jobs of the kind are unanswered
// already, or the job cannot start. A job ends by itself if its client hangs up.
void *job_start(const JobKind *kind, int64_t limit, const Site *site, const Request *request);

// Returns the request, which the caller must now answer. The job is freed on the loop's next turn,
// so this is safe inside any callback.
Http *job_finish(Job *job);

// The next unanswered job of the kind, or with a NULL `job` the first.
void *job_after(const JobKind *kind, const void *job);

void jobs_close(void);
