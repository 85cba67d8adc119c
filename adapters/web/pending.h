// A request that is answered later: an analysis, a replay, a page waiting for a move.
#pragma once

#include "adapters/core/io/loop.h"
#include "adapters/web/request.h"
#include "adapters/web/site.h"

typedef struct Pending Pending;

// Each function is optional, and gets the kind's own struct, which starts with a Pending.
typedef struct {
    size_t size;
    const char *doing; // for the refusal at the limit: "analyses are running"
    bool (*start)(void *pending, const Site *site, const json_t *body, Error *error);
    void (*on_timer)(void *pending);
    void (*clear)(void *pending); // frees what it holds
} PendingKind;

struct Pending {
    const PendingKind *kind;
    Http *http; // NULL once it is answered
    HangUp hang_up;
    Timer timer;
    GameLine line; // the request's game, and our engine for it, if the kind has `start`
    const SiteEngine *engine;
    Pending *next;
};

// Returns NULL if it has refused the request: because `limit` of the kind are unanswered already,
// or it cannot start. A pending request ends by itself if its client hangs up.
void *pending_start(const PendingKind *kind, int64_t limit, const Site *site,
                    const Request *request);

// Returns the request, which the caller must now answer. The struct is freed on the loop's next
// turn, so this is safe inside any callback.
Http *pending_finish(Pending *pending);

// The next unanswered request of the kind, or with a NULL `pending` the first.
void *pending_after(const PendingKind *kind, const void *pending);

void pending_close_all(void);
