// The outcome of a request that is answered later. This is the adapters' one way to wait: a request
// returns at once with its Future, and the caller either chains the next step with future_then or,
// outside callbacks, runs the loop with await (loop.h).
#pragma once

#include "protocol/base/base.h"

// `problem` is NULL on success. The callback may make the next request, or free the future's owner.
typedef void (*OnSettled)(void *context, const char *problem);

typedef struct {
    struct event_base *base; // the loop that settles it; NULL for the main one
    bool settled, failed;
    Error error;
    OnSettled then;
    void *context;
} Future;

// Calls back once: when the future is settled, or at once if it is already.
void future_then(Future *future, OnSettled then, void *context);

// For the owner. Beginning a request drops the callback of the last one. Both return the future.
Future *future_begin(Future *future);
Future *future_settle(Future *future, const char *problem);
