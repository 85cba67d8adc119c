#include "adapters/hex/sgf/files.h"

#include <stdlib.h>

#include "adapters/game/line.h"
#include "adapters/io/keymap.h"
#include "adapters/io/print.h"
#include "adapters/records/record_reader.h"

typedef struct {
    HexGames *games;
    const char *path;
    Referee *referee;
} Reading;

static void warn(const Reading *reading, const char *what) {
    print_warning("%s: game %zu %s", reading->path, reading->games->count, what);
}

// A connection on the board outranks whatever the file says of the result.
static bool replay(const Reading *reading, HexGame *game, Error *error) {
    Referee *referee = reading->referee;
    const Situation *situation = referee_situation(referee);
    char *fen = stones_fen(&game->start, game->first_colour);
    bool ok = referee_set_now(referee, fen, game->moves, error);
    if (!ok) { // perhaps only because play went on after the end, as HexGui allows
        ok = referee_set_now(referee, fen, (Words){0}, error);
        for (size_t i = 0; ok && i < game->moves.count && situation->result == RESULT_NONE; i++)
            ok = referee_play_now(referee, game->moves.at[i], error);
    }
    free(fen);
    if (!ok)
        return false;
    if (game->moves.count > situation->moves.count)
        warn(reading, "goes on after it is won; those moves are left out");
    words_cut(&game->moves, situation->moves.count);
    if (situation->result != RESULT_NONE) {
        game->result = situation->result;
        game->reason = REASON_RULES;
    }
    return true;
}

static bool on_record(void *context, const Record *record, Error *error) {
    const Reading *reading = context;
    const char *start = json_string_value(json_object_get(record->json, "start"));
    const json_t *moves = json_object_get(record->json, "moves");
    if (*record->game && !text_equal(record->game, "hex"))
        return fail(error, "this is a game of %.40s, not hex", record->game);
    if (!start || !json_is_array(moves))
        return fail(error, "the record has no 'start' or no 'moves'");
    HexGame *game = &ARRAY_PUSH(reading->games->at, reading->games->count);
    *game = (HexGame){
        .result = record->result, .reason = record->reason, .identity = record_identity(record)};
    words_append(&game->names, record->names[0]);
    words_append(&game->names, record->names[1]);
    return moves_read(&game->moves, moves, error) &&
           stones_from_fen(start, &game->start, &game->first_colour, error) &&
           replay(reading, game, error);
}

static bool read_sgf_game(const Reading *reading, SgfCursor *cursor, uint64_t identity,
                          Error *error) {
    HexGame *game = &ARRAY_PUSH(reading->games->at, reading->games->count);
    *game = (HexGame){0};
    SgfMainLine line;
    int line_at_fault = cursor->line;
    bool parsed = sgf_read_main_line(cursor, &line, error);
    bool ok =
        parsed && sgf_read_game(&line, game, &line_at_fault, error) && replay(reading, game, error);
    sgf_main_line_free(&line);
    game->identity = identity;
    if (ok && game->shortened)
        warn(reading, "has a set-up or a move out of turn in mid-game, and starts from the last");
    return ok || fail(error, "%s:%d: %s", reading->path, parsed ? line_at_fault : cursor->line,
                      error->text);
}

static bool read_sgf(const Reading *reading, TextFile *file, Error *error) {
    SgfCursor cursor = {.line = file->line};
    char *text = textfile_rest(file);
    if (!text)
        return fail(error, "%s: %s", reading->path, file->problem);
    uint64_t file_hash = hash_text(0, text), count = 0;
    bool ok = reading->games->any_from_sgf = true;
    for (cursor.at = text; ok && sgf_find_game(&cursor);)
        ok = read_sgf_game(reading, &cursor, hash_number(file_hash, count++), error);
    free(text);
    return ok && (count > 0 || fail(error, "%s holds neither SGF nor game records", reading->path));
}

bool hex_games_read(HexGames *games, const char *path, Referee *referee, Error *error) {
    Reading reading = {games, path, referee};
    TextFile file;
    bool ok = textfile_open(&file, path, error) &&
              (textfile_skip_blanks(&file) == '{'
                   ? records_read_from(&file, path, on_record, &reading, NULL, error)
                   : read_sgf(&reading, &file, error));
    textfile_close(&file);
    return ok;
}

void hex_games_free(HexGames *games) {
    for (size_t i = 0; i < games->count; i++)
        hex_game_free(&games->at[i]);
    free(games->at);
}
