// What the course has students hand in: one Java client of the moderator.
#include <stdlib.h>

#include "adapters/clobber/course.h"
#include "adapters/core/io/files/path.h"
#include "adapters/core/io/keymap.h"
#include "adapters/core/submissions/program.h"
#include "protocol/os/file.h"

static const char *const EXTENSIONS[] = {".java", NULL};

// A student may hand in the whole project, with the course's own programs in it.
static int fit(const char *path) {
    static const char *const SUPPLIED[] = {"Random", "Systematic", "Human", "Tournament"};
    if (!path_has_extension(path, EXTENSIONS))
        return DOES_NOT_FIT;
    if (!file_has_line(path, "void +main *\\("))
        return FITS_IF_ALONE;
    for (size_t i = 0; i < COUNT(SUPPLIED); i++)
        if (text_after(path_name(path), SUPPLIED[i]))
            return FITS;
    return FITS + 1 + file_has_line(path, "Clobber");
}

static int rule(const Pairs *rules, const char *name, int usual) {
    const char *text = rules ? pairs_get(rules, name) : NULL;
    int64_t value;
    return text && parse_integer(text, name, 1, MOST_CELLS, &value, &(Error){0}) ? (int)value
                                                                                 : usual;
}

WireBoard clobber_board_of(const Pairs *rules) {
    const char *variant = rules ? pairs_get(rules, "UCI_Variant") : NULL;
    bool is_large = variant && text_same_name(variant, "clobber10");
    return (WireBoard){rule(rules, "Rows", is_large ? 10 : COURSE_COLS + 1),
                       rule(rules, "Cols", is_large ? 10 : COURSE_COLS)};
}

// The two years' moderators divide the keys differently between their files, so each has them all.
static char *course_settings(const Program *program) {
    const TimeControl *tc = &program->player->tc;
    WireBoard board = clobber_board_of(program->rules);
    long long game = tc->clock == NO_LIMIT ? COURSE_SECONDS : max64(tc->clock / 1000, 1);
    long long move = tc->movetime == NO_LIMIT ? game : max64(tc->movetime / 1000, 1);
    return text_format(
        "HOST=127.0.0.1\nPORT=%d\nGAME=Clobber\nNUMCLIENTS=2\nNUMGAMES=1\nCONSECWINS=3\n"
        "ROWS=%d\nCOLS=%d\nHOMESYM=W\nAWAYSYM=R\nEMPTYSYM=.\nTIES=FALSE\nINITTIME=300\n"
        "MOVETIME=%lld\nMAXMOVETIME=%lld\nGAMETIME=%lld\nNUMWARNINGS=0\nHUMANTIME=10000\n",
        COURSE_PORT, board.rows, board.cols, move, move, game);
}

// The course's classes read these files in the folder where they are started. They are rewritten
// only when they change, since another game may be copying them.
static bool write_settings(const Program *program, Error *error) {
    static const char *const FILES[] = {"tournament.txt", "clobber.txt", "Clobber.txt"};
    char *text = course_settings(program);
    uint64_t hash = hash_text(0, text);
    bool ok = true;
    for (size_t i = 0; ok && hash != program->submission->settings && i < COUNT(FILES); i++) {
        char *path = text_format("%s/config/%s", program->sandbox.dir, FILES[i]);
        ok = path_make_parents(path, error) && file_write(path, text, true, error);
        free(path);
    }
    program->submission->settings = ok ? hash : 0;
    free(text);
    return ok;
}

static bool command(Program *program, Error *error) {
    if (!language_command(program, error))
        return false;
    if (!program->submission->is_copy)
        program->sandbox.dir = program->sandbox.folder = program->submission->build;
    return !program->sandbox.dir || write_settings(program, error);
}

const SubmissionType CLOBBER_SUBMISSION = {"Java client",
                                           EXTENSIONS,
                                           fit,
                                           command,
                                           .clock = (int64_t)1000 * COURSE_SECONDS,
                                           .packages = "default-jdk-headless"};
