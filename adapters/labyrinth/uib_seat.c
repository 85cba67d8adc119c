// `proto=uib`: a student's agent for the course's simulator, run by uib_seat.py.
#include <stdlib.h>
#include <string.h>

#include "adapters/core/game/seats/engine_seat.h"
#include "adapters/core/io/files/path.h"
#include "adapters/core/submissions/program.h"
#include "protocol/base/text.h"

// The course sets no limit. This one lets a search of the assignment's size finish.
enum { MOVETIME = 10000 };

static const char *const EXTENSIONS[] = {".py", NULL};

// Whether __main__.py, outside its comments, has the file's module between these two patterns.
static bool main_mentions(const char *path, const char *before, const char *after) {
    const char *name = path_name(path);
    char *folder = path_parent(path), *main = text_format("%s/__main__.py", folder);
    char *pattern =
        text_format("%s%.*s%s", before, (int)(path_extension(name) - name), name, after);
    bool mentioned = file_has_line(main, pattern);
    free(pattern);
    free(main);
    free(folder);
    return mentioned;
}

// A submission has an agent for each search. __main__.py says which plays; failing that, the one
// for two travellers does.
static int fit(const char *path) {
    const char *name = path_name(path);
    if (!path_has_extension(path, EXTENSIONS) || text_equal(name, "joc.py") ||
        strstr(path, "/iaLib/"))
        return DOES_NOT_FIT;
    if (!file_has_line(path, "^def actua *\\("))
        return is_executable(path) ? DOES_NOT_FIT : FITS_IF_ALONE;
    bool is_made = main_mentions(path, "^([^#]*[ [(,])?", "\\.[[:alnum:]_]+\\(");
    bool is_imported = main_mentions(path, "^(from|import) ([^#]*[ .,])?", "([ ,]|$)");
    bool is_for_two = strcasestr(name, "max") || strcasestr(name, "beta");
    return FITS + 4 * is_made + 2 * is_imported + is_for_two;
}

static bool command(Program *program, Error *error) {
    return program_add_shim(program, "uib_seat.py", error);
}

static const SeatKind UIB_SEAT = {sizeof(EngineSeat), engine_seat_begin, engine_seat_ask_position,
                                  engine_seat_reset};
static const SubmissionType UIB_SUBMISSION = {
    "agent with a method actua", EXTENSIONS,          fit, command,
    .needs_file = true,          .movetime = MOVETIME};

PROTO(UIB_SEAT, "uib", .game = "labyrinth", .submission = &UIB_SUBMISSION)
