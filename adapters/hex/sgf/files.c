#include "adapters/hex/sgf/files.h"

#include <stdlib.h>

#include "adapters/core/io/keymap.h"

typedef struct {
    HexGames *games;
    const char *path;
    Referee *referee;
    size_t count;
    bool any_read; // from this file
} Reading;

// A connection on the board outranks whatever the file says of the result.
static bool replay(Referee *referee, FiledGame *filed, Error *error) {
    HexGame *game = &filed->game;
    const Situation *situation = referee_situation(referee);
    char *fen = stones_fen(&game->start, game->first_colour);
    bool ok = await(referee_set(referee, fen, game->moves), error);
    if (!ok) { // perhaps only because play went on after the end, as HexGui allows
        ok = await(referee_set(referee, fen, (Words){0}), error);
        for (size_t i = 0; ok && i < game->moves.count && situation->result == RESULT_NONE; i++)
            ok = await(referee_play(referee, game->moves.at[i]), error);
    }
    free(fen);
    if (!ok)
        return false;
    if (game->moves.count > situation->moves.count)
        words_append(&filed->warnings, "goes on after it is won; those moves are left out");
    words_cut(&game->moves, situation->moves.count);
    if (situation->result != RESULT_NONE) {
        game->result = situation->result;
        game->reason = REASON_RULES;
    }
    return true;
}

static bool read_game(const FoundGame *found, HexGame *game, Error *error) {
    Record record;
    if (found->problem)
        return fail(error, "%s", found->problem);
    if (!hex_game_from_record(game, found->record, error))
        return false;
    if (found->text) {
        game->identity = hash_text((uint64_t)found->line, found->text);
        return true;
    }
    return record_parse(found->record, &record, error) &&
           ((json_object_get(found->record, "start") && json_object_get(found->record, "moves")) ||
            fail(error, "the record has no 'start' or no 'moves'"));
}

static FiledGame *add_game(Reading *reading, int line) {
    FiledGame *filed = &ARRAY_PUSH(reading->games->at, reading->games->count);
    *filed = (FiledGame){.path = reading->path, .number = ++reading->count, .line = line};
    return filed;
}

static void drop_last_game(HexGames *games) {
    FiledGame *filed = &games->at[--games->count];
    hex_game_free(&filed->game);
    free(filed->problem);
    words_clear(&filed->warnings);
}

static bool on_game(void *context, const FoundGame *found, Error *error) {
    Reading *reading = context;
    // SGF may follow other text, such as a mail's header.
    for (; found->format && !reading->any_read && reading->count > 0; reading->count--)
        drop_last_game(reading->games);
    FiledGame *filed = add_game(reading, found->line);
    reading->games->any_from_sgf |= found->format != NULL;
    if (found->warning)
        words_append(&filed->warnings, found->warning);
    if (!read_game(found, &filed->game, error) || !replay(reading->referee, filed, error))
        filed->problem = text_format(
            "%s%s", found->text ? "neither SGF, a record nor a position: " : "", error->text);
    reading->any_read |= found->format || !filed->problem;
    return true;
}

bool hex_games_read(HexGames *games, const char *path, Referee *referee, Error *error) {
    Reading reading = {games, path, referee};
    TextFile file;
    bool ok =
        textfile_open(&file, path, error) && (games_read(&file, "hex", on_game, &reading, error) ||
                                              fail(error, "%s: %s", path, error->text));
    textfile_close(&file);
    if (ok && reading.count == 0)
        add_game(&reading, 1)->problem = text_copy("the file holds neither SGF nor game records");
    return ok;
}

void hex_games_free(HexGames *games) {
    while (games->count > 0)
        drop_last_game(games);
    free(games->at);
}
