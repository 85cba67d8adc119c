// The course's traces of games: FOLDER/DATE/NICK/NICK(W) vs OTHER(R) #0 WIN.txt, one per player.
#pragma once

#include "adapters/clobber/wire.h"
#include "adapters/core/records/record.h"

// Makes FOLDER/DATE, never one that exists, and returns its path for the caller to free; or NULL.
char *dumps_make_folder(const char *parent, Error *error);

typedef struct {
    const Record *record;
    WireBoard start;
    Symbols symbols;
    int64_t number;    // among the games of this pair with these colours, from 0
    double seconds[2]; // on each clock at the start
    bool by_disqualification;
} Dump;

bool dump_write(const char *folder, const Dump *dump, Error *error);
