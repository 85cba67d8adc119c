#include "adapters/core/io/future.h"

void future_then(Future *future, OnSettled then, void *context) {
    future->then = future->settled ? NULL : then;
    future->context = context;
    if (future->settled && then)
        then(context, future->failed ? future->error.text : NULL);
}

Future *future_begin(Future *future) {
    future->settled = future->failed = false;
    future->then = NULL;
    return future;
}

Future *future_settle(Future *future, const char *problem) {
    future->settled = true;
    future->failed = problem != NULL;
    if (problem)
        error_set(&future->error, "%s", problem);
    future_then(future, future->then, future->context);
    return future;
}
