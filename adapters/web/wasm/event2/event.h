// This folder has the little of libevent that the routes name. The browser has the event loop.
#pragma once

struct event_base;

static inline void event_base_free(struct event_base *base) {
    (void)base;
}
