// `proto=uw`: a student's ai.py for the University of Washington's skeleton, run by uw_seat.py.
#include "adapters/core/game/seats/engine_seat.h"
#include "adapters/core/io/files/path.h"
#include "adapters/core/submissions/program.h"
#include "protocol/base/text.h"

static const char *const EXTENSIONS[] = {".py", NULL};

// Failing ai.py itself, a renamed copy such as `ai (1).py`.
static int fit(const char *path) {
    if (!path_has_extension(path, EXTENSIONS))
        return DOES_NOT_FIT;
    if (text_same_name(path_name(path), "ai.py"))
        return FITS + 1;
    return file_has_line(path, "^class ai[ (:]") ? FITS : FITS_IF_ALONE;
}

static bool command(Program *program, Error *error) {
    return program_add_shim(program, "uw_seat.py", error);
}

static void observe(Seat *seat, const Situation *situation) {
    if (situation->side != seat->setup.side)
        driver_line(((EngineSeat *)seat)->engine->driver, "endturn");
}

static const SeatKind UW_SEAT = {sizeof(EngineSeat), engine_seat_begin, engine_seat_ask_position,
                                 engine_seat_reset, observe};
static const SubmissionType UW_SUBMISSION = {"ai.py", EXTENSIONS,         fit,
                                             command, .needs_file = true, .movetime = 1000};

PROTO(UW_SEAT, "uw", .game = "kalah", .submission = &UW_SUBMISSION)
