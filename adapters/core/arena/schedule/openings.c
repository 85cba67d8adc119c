#include "adapters/core/arena/schedule/openings.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/arena/entrants/description.h"
#include "adapters/core/game/job_rules.h"
#include "adapters/core/io/keymap.h"
#include "adapters/core/records/record.h"
#include "protocol/base/text.h"

enum { MOST_WALKS = 2000, MOST_BOARDS = 50 };

struct Openings {
    OpeningSource source;
    Referee *referee; // with a loop of its own, since a round may be drawn while games are running
    char *default_start;
    Opening *list;
    size_t count;
    uint64_t random;
    KeyMap spent; // lines of play and positions that can give no new opening
};

static void add_opening(Openings *openings, int64_t board_seed) {
    const Situation *situation = referee_situation(openings->referee);
    ARRAY_PUSH(openings->list, openings->count) =
        (Opening){text_copy(situation->start), words_copy(situation->moves), board_seed};
}

static uint64_t next_random(Openings *openings) {
    return hash_number((uint64_t)openings->source.seed, ++openings->random);
}

// A random move that is not spent, or NULL. `path` hashes the moves so far.
static const char *unspent_move(Openings *openings, Words legal, uint64_t path) {
    const char *chosen = NULL;
    for (size_t i = 0, seen = 0; i < legal.count; i++)
        if (!keymap_has(&openings->spent, hash_text(path, legal.at[i])) &&
            next_random(openings) % ++seen == 0)
            chosen = legal.at[i];
    return chosen;
}

// Plays random moves from the start. Wherever the walk ends is spent, so no walk is made twice.
static bool walk(Openings *openings, const char *start, bool *found, Error *error) {
    const Situation *situation = referee_situation(openings->referee);
    if (!await(referee_set(openings->referee, start, (Words){0}), error))
        return false;
    uint64_t path = hash_text(0, start);
    for (const char *move; (int64_t)situation->moves.count < openings->source.plies &&
                           (move = unspent_move(openings, situation->legal, path));) {
        path = hash_text(path, move);
        if (!await(referee_play(openings->referee, move), error))
            return false;
    }
    keymap_add(&openings->spent, path, 0);
    *found = (int64_t)situation->moves.count == openings->source.plies &&
             situation->result == RESULT_NONE &&
             keymap_add(&openings->spent, hash_text(1, situation->fen), 0);
    return true;
}

static bool draw_from_board(Openings *openings, bool *found, bool *board_varies, Error *error) {
    int64_t board_seed = (int64_t)(next_random(openings) % INT32_MAX);
    *board_varies = referee_seed_board(openings->referee, board_seed);
    if (*board_varies && !await(referee_set(openings->referee, NULL, (Words){0}), error))
        return false;
    char *start = text_copy(*board_varies ? referee_situation(openings->referee)->fen
                                          : openings->default_start);
    bool ok = true;
    for (int walks = *board_varies ? MOST_WALKS / MOST_BOARDS : MOST_WALKS;
         ok && !*found && walks > 0 && !keymap_has(&openings->spent, hash_text(0, start)); walks--)
        ok = walk(openings, start, found, error);
    free(start);
    if (*found)
        add_opening(openings, *board_varies ? board_seed : NO_LIMIT);
    return ok;
}

// When every distinct opening has been used, they may all be used again.
static bool draw_opening(Openings *openings, Error *error) {
    bool found = false, board_varies = true;
    for (int deal = 0; deal < 2; deal++, board_varies = true) {
        for (int boards = 0; !found && board_varies && boards < MOST_BOARDS; boards++)
            if (!draw_from_board(openings, &found, &board_varies, error))
                return false;
        if (found)
            return true;
        keymap_clear(&openings->spent);
    }
    return fail(error, "found no game that is still going after %lld random moves",
                (long long)openings->source.plies);
}

// A board may start with '#', a wall. In a game without walls, such a line is a comment.
static bool is_comment(const Openings *openings, const char *line) {
    bool is_board = strcspn(line, "/") < strcspn(line, " \t");
    return *line == '#' && !(is_board && strchr(openings->default_start, '#'));
}

static bool read_line(Openings *openings, const char *line, Error *error) {
    Referee *referee = openings->referee;
    const Situation *situation = referee_situation(referee);
    Words kept = {.count = (size_t)openings->source.most_plies};
    if (!position_from_text(referee, openings->source.game, openings->default_start, line, error))
        return is_comment(openings, line);
    kept.at = situation->moves.at;
    if (kept.count > 0 && kept.count < situation->moves.count &&
        !await(referee_set(referee, situation->start, kept), error))
        return false;
    if (situation->result != RESULT_NONE)
        return fail(error, "the game is already over");
    if (!job_rules_check_two_players(referee, openings->source.game, error))
        return false;
    add_opening(openings, NO_LIMIT);
    return true;
}

// The Fisher-Yates shuffle.
static void shuffle(Openings *openings) {
    for (size_t left = openings->count; left > 1; left--) {
        Opening *last = &openings->list[left - 1];
        Opening *drawn = &openings->list[next_random(openings) % left], other = *last;
        *last = *drawn;
        *drawn = other;
    }
}

static bool read_file(Openings *openings, const char *path, Error *error) {
    Pairs lines = {0};
    bool ok =
        opening_file_read(path, openings->source.game, openings->source.is_pgn, &lines, error);
    for (size_t i = 0; ok && i < lines.count; i++)
        ok = read_line(openings, lines.at[i].value, error) ||
             fail(error, "%s%s", lines.at[i].origin, error->text);
    pairs_clear(&lines);
    if (openings->source.shuffled)
        shuffle(openings);
    return ok && (openings->count > 0 || fail(error, "%s has no openings", path));
}

Openings *openings_open(const OpeningSource *source, Error *error) {
    Openings *openings = allocate(1, sizeof *openings);
    openings->source = *source;
    openings->referee = referee_new(NULL, source->referee, source->rules);
    if (await(referee_set(openings->referee, source->start, (Words){0}), error) &&
        job_rules_check_two_players(openings->referee, source->game, error)) {
        openings->default_start = text_copy(referee_situation(openings->referee)->fen);
        if (!source->file || read_file(openings, source->file, error))
            return openings;
    }
    openings_close(openings);
    return NULL;
}

void openings_close(Openings *openings) {
    if (!openings)
        return;
    for (size_t i = 0; i < openings->count; i++) {
        free(openings->list[i].start);
        words_clear(&openings->list[i].moves);
    }
    free(openings->list);
    free(openings->default_start);
    keymap_clear(&openings->spent);
    referee_free(openings->referee);
    free(openings);
}

const Opening *openings_get(Openings *openings, int64_t round, Error *error) {
    bool always_the_same = openings->source.plies == 0 && openings->count > 0 &&
                           openings->list[0].board_seed == NO_LIMIT;
    if (openings->count > 0 && (openings->source.file || always_the_same))
        return &openings->list[(size_t)(round + openings->source.skipped) % openings->count];
    if (openings->count == 0 && round > 0)
        return openings_get(openings, 0, error) ? openings_get(openings, round, error) : NULL;
    while ((int64_t)openings->count <= round)
        if (!draw_opening(openings, error))
            return NULL;
    return &openings->list[round];
}

void openings_describe(const Openings *openings, Pairs *setup) {
    const OpeningSource *source = &openings->source;
    uint64_t hash = hash_number(0, (uint64_t)source->skipped);
    for (size_t i = 0; source->file && i < openings->count; i++)
        hash = hash_number(hash, opening_hash(openings->list[i].start, openings->list[i].moves));
    if (source->file)
        describe(setup, "openings", "%zu with the hash %016" PRIx64, openings->count, hash);
    else
        describe(setup, "openings", "random=%" PRId64, source->plies);
    describe(setup, "srand", "%" PRId64, source->seed);
}
