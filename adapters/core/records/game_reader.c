// Reads games and positions out of a file or pasted text, whatever its format: records, one that a
// game registers, or lines as they follow `position`. No engine is asked, so moves may be illegal.
#include <stdlib.h>
#include <string.h>

#include "adapters/core/records/game_format.h"
#include "adapters/core/records/record_reader.h"

typedef struct {
    const char *game;
    OnFoundGame on_game;
    void *context;
    TextFile *file;
    bool any_record;
} Reading;

static bool hand_over(const Reading *reading, FoundGame *found, Error *error) {
    bool ok = reading->on_game(reading->context, found, error);
    json_decref(found->record);
    return ok;
}

static bool read_record(Reading *reading, Error *error) {
    FoundGame found = {0};
    Error problem;
    RecordStatus status = record_next(reading->file, &found.record, &found.line, &problem);
    if (status == RECORD_CUT_OFF)
        error_set(&problem, "the last record is cut off");
    else if (status == RECORD_BAD)
        error_set(&problem, "not a game record: %s", problem.text);
    found.is_cut_off = status == RECORD_CUT_OFF;
    found.problem = found.record ? NULL : problem.text;
    reading->any_record = true;
    return hand_over(reading, &found, error);
}

// `[position] [fen] FEN [moves ...]`, or just moves. Only an engine could tell a bare board of one
// row from a move, so such a board needs the word `fen`.
static json_t *plain_position(const char *line, const char *game) {
    char *text = text_format("%.*s", (int)strcspn(line, ";"), line);
    Words all = words_split(text), words = all;
    words_skip(&words, "position");
    bool has_fen = words_skip(&words, "fen") || (words.count > 0 && strchr(words.at[0], '/')) ||
                   (!words_skip(&words, "startpos") && words_index(words, "moves") > 0);
    json_t *record = json_pack("{ss}", "game", game);
    if (has_fen) {
        char *fen = words_join(words_take_until(&words, "moves"));
        json_object_set_new(record, "start", json_text(fen));
        free(fen);
    }
    words_skip(&words, "moves");
    json_object_set_new(record, "moves", json_words(words_take_until(&words, "#")));
    free(all.at);
    free(text);
    return record;
}

// A board may start with '#', but has no blank after it.
static bool is_comment(const char *line) {
    return *line == ';' || (*line == '#' && strchr(" \t\n", line[1]));
}

static bool read_position(const Reading *reading, const char *line, int number, Error *error) {
    if (!*line || is_comment(line))
        return true;
    FoundGame found = {number, .text = line};
    Error problem;
    if (!game_format_read_line(line, reading->game, &found.record, &problem))
        found.problem = problem.text;
    else if (!found.record && !reading->game)
        found.problem = "this is no game record, and does not say which game it belongs to";
    else if (!found.record)
        found.record = plain_position(line, reading->game);
    return hand_over(reading, &found, error);
}

// A format whose games span lines gets the rest of the text, from the line that it recognised.
static bool read_in_format(const Reading *reading, const GameFormat *format, const char *line,
                           int number, Error *error) {
    char *rest = textfile_rest(reading->file);
    if (!rest)
        return fail(error, "%s", reading->file->problem);
    char *text = text_format("%s%s", line, rest);
    free(rest);
    bool ok = format->read_games(text, number, reading->on_game, reading->context, error);
    free(text);
    return ok;
}

static bool read_line(const Reading *reading, Error *error) {
    int number = reading->file->line;
    char *line = textfile_line(reading->file);
    if (!line)
        return fail(error, "%s", reading->file->problem);
    const GameFormat *format = is_comment(line) ? NULL : game_format_starting(line);
    if (!format)
        line[strcspn(line, "\n")] = '\0';
    bool ok = format ? read_in_format(reading, format, line, number, error)
                     : read_position(reading, text_trim(line), number, error);
    free(line);
    return ok;
}

bool games_read(TextFile *file, const char *game, OnFoundGame on_game, void *context,
                Error *error) {
    Reading reading = {game, on_game, context, file};
    for (int next; !ferror(file->in) && (next = textfile_skip_blanks(file)) != EOF;) {
        // After a power cut, the lost end of a record file may read as zeros.
        bool is_record = next == '{' || (next == '\0' && reading.any_record);
        if (!(is_record ? read_record(&reading, error) : read_line(&reading, error)))
            return false;
    }
    return !(file->problem || ferror(file->in)) ||
           fail(error, "%s", file->problem ? file->problem : "the file cannot be read");
}
