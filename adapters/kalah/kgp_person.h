// A person at a KGP server. The server shows each player the board as South.
#pragma once

#include "adapters/commands/connect/client.h"
#include "adapters/kalah/board.h"
#include "adapters/kalah/kgp_wire.h"

typedef struct {
    Client *client;
    KgpReference state; // that the person is asked about
    bool is_asked;
    char opponent[64];
} KgpPerson;

void kgp_person_ask(KgpPerson *person, KgpReference state, const KalahBoard *board);
void kgp_person_move(KgpPerson *person, const char *move);
void kgp_person_stop(KgpPerson *person, KgpReference state);

// The arguments of a `set`, which may tell of a game's start or end.
void kgp_person_hear(KgpPerson *person, Words arguments);
