// `proto=uw`: a student's ai.py for the University of Washington's skeleton, run by uw_seat.py.
#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/cli/shell.h"
#include "adapters/game/engine_seat.h"
#include "config/locate.h"
#include "protocol/base/text.h"

// Where zips are unpacked. It is ours to remove, because a late student's process is killed.
static char *scratch;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

static void remove_scratch(void) {
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(scratch);
}

static bool make_scratch(Error *error) {
    if (scratch)
        return true;
    const char *parent = getenv("TMPDIR");
    char *path = text_format("%s/plywood-XXXXXX", parent && *parent ? parent : "/tmp");
    if (!mkdtemp(path)) {
        error_set(error, "cannot make the folder %s: %s", path, strerror(errno));
        free(path);
        return false;
    }
    scratch = path;
    atexit(remove_scratch);
    return true;
}

// The command is the submission, perhaps after a Python other than `python3`.
static bool shim_arguments(const char *command, Words *argv, Error *error) {
    Words words = {0};
    char *shim = locate_beside_program("../share/plywood/uw_seat.py");
    bool ok = (shim || fail(error, "share/plywood/uw_seat.py is missing from the installation")) &&
              make_scratch(error) && command_split(command, &words, error);
    if (ok) {
        if (words.count == 1)
            words_append(argv, "python3");
        for (size_t i = 0; i + 1 < words.count; i++)
            words_append(argv, words.at[i]);
        words_append(argv, shim);
        words_append(argv, words.at[words.count - 1]);
        words_append(argv, scratch);
    }
    words_clear(&words);
    free(shim);
    return ok;
}

static void begin(Seat *seat) {
    Words argv = {0}, texts = {0};
    Error error;
    if (shim_arguments(seat->player->command, &argv, &error))
        engine_seat_begin(seat, shell_join(argv, &texts));
    else
        seat_fault(seat, REASON_CRASH, FAULT_SETUP, "%s", error.text);
    words_clear(&argv);
    words_clear(&texts);
}

static void observe(Seat *seat, const Situation *situation) {
    if (situation->side != seat->briefing.side)
        driver_line(((EngineSeat *)seat)->driver, "endturn");
}

// The shim knows no rules, so it could not follow a list of moves.
static const SeatKind UW_SEAT = {sizeof(EngineSeat), begin, engine_seat_ask_position,
                                 engine_seat_reset, observe};
static const char *const EXTENSIONS[] = {".zip", ".py", NULL};

PROTO(UW_SEAT, "uw", .game = "kalah", .extensions = EXTENSIONS)
