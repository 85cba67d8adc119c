// The open states of a Kalah Game Protocol server, which share one engine. The server keeps the
// last move that it hears, so every state gets a quick answer before any gets a long think.
#pragma once

#include "adapters/commands/connect/client.h"
#include "adapters/kalah/board.h"
#include "adapters/kalah/kgp_wire.h"

enum { KGP_MOST_OPEN = 256 };

typedef struct {
    KgpReference reference;
    KalahBoard board;
    double arrived_at, allowed_ms;
    bool has_move;
} KgpState;

// The server's `time:mode`. A relative clock starts anew for each state, and an absolute one is for
// them all.
typedef enum { KGP_UNTIMED, KGP_ABSOLUTE, KGP_RELATIVE, KGP_MODE_UNSAID } KgpTimeMode;

typedef struct {
    Client *client;
    double clock_ms; // what we take a state to be allowed, unless the server says
    KgpTimeMode time_mode;
    double announced_ms;            // the server's `time:clock`, or INFINITY
    KgpState states[KGP_MOST_OPEN]; // oldest first
    int count;
    int searched; // an index, or -1
    bool search_is_last;
    int64_t answered;
    Timer next_search;
} KgpQueue;

// The queue must stay where it is.
void kgp_queue_init(KgpQueue *queue, Client *client, double clock_ms);
void kgp_queue_free(KgpQueue *queue);

bool kgp_queue_add(KgpQueue *queue, KgpReference reference, const KalahBoard *board, Error *error);

// The server wants no more moves for this state. It may be one that we have already yielded.
void kgp_queue_stop(KgpQueue *queue, KgpReference reference);
