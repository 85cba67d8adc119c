// Our stand-in for the course's Tournament Moderator.
#pragma once

#include "adapters/clobber/course.h"
#include "adapters/commands/host/host.h"

// The results so far of one player as HOME against another, by Result.
typedef struct {
    int64_t results[3];
} Series;

typedef struct {
    Host host;
    Course course;
    WireBoard start;
    int64_t patience_ms; // for a greeting, and for the answer to OVER
    char *dumps;
    Series *series; // [home][away]
} Moderator;

// A client of either dialect, as a seat. It is in client_seat.c.
extern const SeatKind CLOBBER_CLIENT_SEAT;
void clobber_client_welcome(Guest *guest);
bool clobber_client_is_deterministic(const Seat *seat);

// In dumps.c. Makes FOLDER/DATE, never one that exists, and returns its path for the caller to
// free; or NULL.
char *dumps_make_folder(const char *parent, Error *error);
bool dump_write(const Moderator *moderator, const Record *record, int side, Error *error);
