// A match's games in the files that chess tools write: PGN, and the final positions as EPD.
#pragma once

#include <stdio.h>

#include "adapters/core/records/record.h"

// Start from {0}, which writes nothing.
typedef struct {
    const char *path;
    bool append;
    FILE *file;
} ExportFile;

typedef struct {
    ExportFile pgn, epd;
    char *event, *site; // optional
    bool minimal;       // no comments
    bool with_nodes, with_nps;
} Exports;

bool exports_open(Exports *exports, Error *error);

// `fen` is the final position; NULL for a game that was not played.
bool exports_add(const Exports *exports, const Record *record, const char *fen, Error *error);

void exports_close(Exports *exports);
