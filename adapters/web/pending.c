#include "adapters/web/pending.h"

#include <stdlib.h>

static Pending *all;

static void pending_free(void *context) {
    Pending *pending = context, **link = &all;
    while (*link != pending)
        link = &(*link)->next;
    *link = pending->next;
    if (pending->kind->clear)
        pending->kind->clear(pending);
    timer_free(&pending->timer);
    line_free(&pending->line);
    free(pending);
}

static void on_timer(void *context) {
    Pending *pending = context;
    (pending->http ? pending->kind->on_timer : pending_free)(pending);
}

void *pending_after(const PendingKind *kind, const void *pending) {
    Pending *next = pending ? ((const Pending *)pending)->next : all;
    while (next && (next->kind != kind || !next->http))
        next = next->next;
    return next;
}

void *pending_start(const PendingKind *kind, int64_t limit, const Site *site,
                    const Request *request) {
    Http *http = request->http;
    int64_t count = 0;
    for (const Pending *other = NULL; (other = pending_after(kind, other));)
        count++;
    if (count >= limit) {
        refuse(http, HTTP_BUSY, "%lld %s, which is the limit", (long long)limit, kind->doing);
        return NULL;
    }
    Pending *pending = allocate(1, kind->size);
    *pending = (Pending){kind, http, {http, pending_free, pending}, .next = all};
    timer_init(&pending->timer, loop_main(), on_timer, pending);
    on_hang_up(http, &pending->hang_up);
    all = pending;
    Error error;
    if (!kind->start ||
        ((pending->engine = site_read_line(site, request->body, &pending->line, &error)) &&
         kind->start(pending, site, request->body, &error)))
        return pending;
    refuse(pending_finish(pending), HTTP_BADREQUEST, "%s", error.text);
    return NULL;
}

Http *pending_finish(Pending *pending) {
    Http *http = pending->http;
    on_hang_up(http, NULL);
    pending->http = NULL;
    timer_set(&pending->timer, 0);
    return http;
}

void pending_close_all(void) {
    while (all) {
        if (all->http)
            pending_finish(all); // the request goes with its connection
        pending_free(all);
    }
}
