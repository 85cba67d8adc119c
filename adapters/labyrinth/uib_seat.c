// `proto=uib`: a student's agent for the course's simulator, run by uib_seat.py.
#include <stdlib.h>
#include <string.h>

#include "adapters/core/game/seats/engine_seat.h"
#include "adapters/core/io/files/path.h"
#include "adapters/core/submissions/program.h"
#include "config/textfile.h"
#include "protocol/base/text.h"

// The course sets no limit. This one lets a search of the assignment's size finish.
enum { MOVETIME = 10000 };

static const char *const EXTENSIONS[] = {".py", NULL};

// The names in a Python file outside its comments, with its "(" and ".", and ";" for the end of a
// line that is not within brackets.
static Words python_tokens(const char *path) {
    Words lines, tokens = {0};
    int brackets = 0;
    textfile_lines(path, &lines, &(Error){0});
    for (size_t i = 0; i < lines.count; i++) {
        for (const char *at = lines.at[i]; *at && *at != '#';) {
            size_t length = strcspn(at, " \t#.,()[]{}=:;\\");
            brackets += (*at == '(') - (*at == ')');
            if (length > 0 || *at == '(' || *at == '.')
                words_adopt(&tokens, must_exist(strndup(at, length ? length : 1)));
            at += length ? length : 1;
        }
        if (brackets <= 0)
            words_append(&tokens, ";");
    }
    words_clear(&lines);
    return tokens;
}

static bool token_is(Words tokens, size_t index, const char *text) {
    return index < tokens.count && text_equal(tokens.at[index], text);
}

// The names that the imports give to a module, and to what they take from it.
static Words names_for(Words tokens, const char *module) {
    Words names = {0};
    bool after_import = false, from_module = false;
    for (size_t i = 0; i < tokens.count; i++) {
        if (token_is(tokens, i, ";")) {
            after_import = from_module = false;
        } else if (token_is(tokens, i, "import")) {
            after_import = true;
            from_module = token_is(tokens, i - 1, module);
        } else if (after_import && !token_is(tokens, i, "(")) {
            bool is_ours = from_module || token_is(tokens, i, module);
            i += token_is(tokens, i + 1, "as") && i + 2 < tokens.count ? 2 : 0;
            if (is_ours)
                words_append(&names, tokens.at[i]);
        }
    }
    return names;
}

enum { NOT_USED, IMPORTED, CALLED };

// As in `name()` or `name.Class()`.
static bool is_called(Words tokens, const char *name) {
    for (size_t i = 0; i < tokens.count; i++)
        if (token_is(tokens, i, name) &&
            (token_is(tokens, i + 1, ".")
                 ? token_is(tokens, i + 3, "(")
                 : token_is(tokens, i + 1, "(") && !token_is(tokens, i - 1, ".")))
            return true;
    return false;
}

static int use_by_main(const char *main, const char *path) {
    const char *name = path_name(path);
    char *module = text_format("%.*s", (int)(path_extension(name) - name), name);
    Words tokens = python_tokens(main), names = names_for(tokens, module);
    int use = names.count > 0 ? IMPORTED : NOT_USED;
    for (size_t i = 0; i < names.count; i++)
        if (is_called(tokens, names.at[i]))
            use = CALLED;
    words_clear(&names);
    words_clear(&tokens);
    free(module);
    return use;
}

// A fork of the course's repository has its other exercises too, so this one's folder comes first.
// There it has an agent for each search. __main__.py says which plays; failing that, the one for
// two travellers does.
static int fit(const char *path) {
    const char *name = path_name(path);
    if (!path_has_extension(path, EXTENSIONS) || text_equal(name, "joc.py") ||
        strstr(path, "/iaLib/"))
        return DOES_NOT_FIT;
    if (!file_has_line(path, "^def actua *\\("))
        return is_executable(path) ? DOES_NOT_FIT : FITS_IF_ALONE;
    char *folder = path_parent(path), *main = text_format("%s/__main__.py", folder);
    bool is_labyrinth = file_has_line(main, "Laberint") || file_has_line(path, "Viatger");
    bool is_for_two = strcasestr(name, "max") || strcasestr(name, "beta");
    int use = use_by_main(main, path);
    free(main);
    free(folder);
    return FITS + 8 * is_labyrinth + 2 * use + is_for_two;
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
