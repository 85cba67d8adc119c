// `proto=path`: a student's agent for the Hex assignment, run by path_seat.py.
#include "adapters/core/game/seats/engine_seat.h"
#include "adapters/core/io/files/path.h"
#include "adapters/core/submissions/program.h"
#include "protocol/base/text.h"

// The course sets no limit. This one is the simulator's.
enum { MOVETIME = 10000 };

static const char *const EXTENSIONS[] = {".py", NULL};

// An engine in Python is a submission too, and neither it nor its modules may pass for an agent.
static int fit(const char *path) {
    bool is_agent = path_has_extension(path, EXTENSIONS) &&
                    file_has_line(path, "^class Agent[ (:]") &&
                    file_has_line(path, "^def step *\\(") &&
                    !file_has_line(path, "ugiok|plywood\\.serve|import serve");
    return is_agent ? FITS + text_same_name(path_name(path), "agent.py") : DOES_NOT_FIT;
}

static bool command(Program *program, Error *error) {
    return program_add_shim(program, "path_seat.py", error);
}

static const SeatKind PATH_SEAT = {sizeof(EngineSeat), engine_seat_begin, engine_seat_ask_position,
                                   engine_seat_reset};
static const SubmissionType PATH_SUBMISSION = {"class Agent with a method step",
                                               EXTENSIONS,
                                               fit,
                                               command,
                                               .needs_file = true,
                                               .movetime = MOVETIME,
                                               .rules = "Mode=path Size=5"};

PROTO(PATH_SEAT, "path", .game = "hex", .submission = &PATH_SUBMISSION)
