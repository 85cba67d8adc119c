// A page of a file's games, with the standings.
#include <math.h>
#include <stdlib.h>

#include "adapters/web/game_index.h"

enum { GAMES_LISTED = 50 };

typedef enum { ANY_OUTCOME, WON, DRAWN, LOST, FORFEITED } Outcome;
static const char *const OUTCOME_NAMES[] = {"", "won", "drawn", "lost", "forfeited"};

static bool has_outcome(const IndexedGame *game, int side, Outcome outcome) {
    int half_points = game->half_points[side];
    const bool answers[] = {true, half_points == 2, half_points == 1, half_points == 0,
                            half_points == 0 && is_forfeit(game->reason)};
    return answers[outcome];
}

// The numbers of the games in which the player, or with "" anyone, had that outcome.
static int64_t *filter(const GameIndex *index, const char *player, Outcome outcome,
                       int64_t *count) {
    int64_t *numbers = allocate((size_t)index->count + 1, sizeof *numbers);
    uint64_t name = hash_text(0, player);
    *count = 0;
    for (int64_t number = 0; number < index->count; number++) {
        const IndexedGame *game = &index->games[number];
        bool passes = false;
        for (int side = 0; side < 2; side++)
            passes |= (!*player || game->names[side] == name) && has_outcome(game, side, outcome);
        if (passes)
            numbers[(*count)++] = number;
    }
    return numbers;
}

static json_t *game_json(GameIndex *index, int64_t number) {
    static const char *const KEYS[] = {"game", "p1", "p2", "result", "reason", "detail"};
    json_t *record = index_record(index, number);
    const int *half_points = index->games[number].half_points;
    json_t *game = json_pack("{sI s[ii] sI}", "number", (json_int_t)number, "halves",
                             half_points[0], half_points[1], "plies",
                             (json_int_t)json_array_size(json_object_get(record, "moves")));
    for (size_t i = 0; i < COUNT(KEYS); i++)
        json_object_set(game, KEYS[i], json_object_get(record, KEYS[i]));
    json_decref(record);
    return game;
}

// After a one-sided result, the interval has only one end.
static json_t *elo_json(Estimate estimate) {
    if (isfinite(estimate.low) && isfinite(estimate.high))
        return json_sprintf("%+.0f ± %.0f", estimate.elo, estimate.error);
    if (isfinite(estimate.low))
        return json_sprintf("above %+.0f", estimate.low);
    return isfinite(estimate.high) ? json_sprintf("below %+.0f", estimate.high) : json_string("");
}

static void add_rows(json_t *list, const IndexedTable *table) {
    const Standings *standings = &table->standings;
    Row *rows = standings_rows(standings);
    for (size_t i = 0; i < standings->names.count; i++) {
        const Row *row = &rows[i];
        const Tally *tally = &row->total;
        json_array_append_new(list, json_pack("{so si so sf sI sI sI sI so so}", "table",
                                              json_text(table->title), "rank", row->rank, "name",
                                              json_text(row->name), "points", tally_points(tally),
                                              "wins", tally->wins, "losses", tally->losses, "draws",
                                              tally->draws, "forfeits", tally_forfeits(tally),
                                              "elo", elo_json(row->estimate), "failure",
                                              json_text(row->failure ? row->failure : "")));
    }
    free(rows);
}

static json_t *standings_json(const GameIndex *index) {
    json_t *list = json_array();
    for (size_t i = 0; i < index->table_count; i++)
        add_rows(list, &index->tables[i]);
    return list;
}

void reply_listing(const Request *request, GameIndex *index, const char *name) {
    Error error;
    int outcome =
        names_choose(NAMES(OUTCOME_NAMES), query_text(request, "outcome"), "outcome", &error);
    if (outcome < 0) {
        refuse(request->http, HTTP_BADREQUEST, "%s", error.text);
        return;
    }
    int64_t matching, before = query_number(request, "before", index->count);
    int64_t *numbers = filter(index, query_text(request, "player"), (Outcome)outcome, &matching);
    numbers[matching] = index->count;
    int64_t end = matching;
    while (end > 0 && numbers[end - 1] >= before)
        end--;
    int64_t start = max64(end - GAMES_LISTED, 0);
    json_t *games = json_array();
    for (int64_t i = end - 1; i >= start; i--)
        json_array_append_new(games, game_json(index, numbers[i]));
    json_t *earlier = start > 0 ? json_integer(numbers[start]) : NULL;
    json_t *later =
        end < matching ? json_integer(numbers[min64(end + GAMES_LISTED, matching)]) : NULL;
    reply_json(request->http,
               json_pack("{so sI sI sI so so* so* so so}", "name", json_text(name), "edition",
                         index->edition, "count", index->count, "matching", matching, "games",
                         games, "earlier", earlier, "later", later, "standings",
                         standings_json(index), "problem", json_text(index->problem.text)));
    free(numbers);
}
