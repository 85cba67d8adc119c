#include "adapters/arena/standings.h"

#include <stdlib.h>

int standings_enter(Standings *standings, const char *name) {
    size_t count = standings->names.count;
    int known = words_index(standings->names, name);
    if (known >= 0 || count == MOST_PLAYERS)
        return known;
    words_append(&standings->names, name);
    standings->against = reallocate(standings->against, count + 1, sizeof(Tally *));
    standings->against[count] = allocate(count + 1, sizeof(Tally));
    for (size_t i = 0; i < count; i++) {
        standings->against[i] = reallocate(standings->against[i], count + 1, sizeof(Tally));
        standings->against[i][count] = (Tally){0};
    }
    return (int)count;
}

static void count_game(Tally *tally, int half_points, Reason reason) {
    tally->losses += half_points == 0;
    tally->draws += half_points == 1;
    tally->wins += half_points == 2;
    tally->faults[reason] += half_points == 0;
}

static uint64_t pair_key(const Record *record, int p1, int p2) {
    uint64_t key = hash_number(hash_text(0, record->match), (uint64_t)record->index / 2);
    return hash_number(hash_number(key, (uint64_t)p1), (uint64_t)p2);
}

bool standings_add(Standings *standings, const Record *record, Error *error) {
    if (record->result == RESULT_NONE)
        return true;
    int p1 = standings_enter(standings, record->names[0]);
    int p2 = standings_enter(standings, record->names[1]);
    if (p1 < 0 || p2 < 0)
        return fail(error, "there are more than %d players", MOST_PLAYERS);
    int points = record->result == RESULT_DRAW ? 1 : record->result == RESULT_P1_WIN ? 2 : 0;
    Tally *first = &standings->against[p1][p2], *second = &standings->against[p2][p1];
    count_game(first, points, record->reason);
    count_game(second, 2 - points, record->reason);
    standings->games++;
    int conceded; // by this game's p1, in the other game of the pair
    if (keymap_take(&standings->unpaired, pair_key(record, p2, p1), &conceded)) {
        first->pairs[points + 2 - conceded]++;
        second->pairs[2 - points + conceded]++;
    } else {
        keymap_add(&standings->unpaired, pair_key(record, p1, p2), points);
    }
    return true;
}

void standings_free(Standings *standings) {
    for (size_t i = 0; i < standings->names.count; i++)
        free(standings->against[i]);
    free(standings->against);
    words_clear(&standings->names);
    keymap_clear(&standings->unpaired);
}

int64_t tally_games(const Tally *tally) {
    return tally->wins + tally->draws + tally->losses;
}

double tally_points(const Tally *tally) {
    return (double)tally->wins + (double)tally->draws / 2;
}

int64_t tally_forfeits(const Tally *tally) {
    int64_t forfeits = 0;
    for (Reason reason = REASON_TIME; is_forfeit(reason); reason++)
        forfeits += tally->faults[reason];
    return forfeits;
}

Sample tally_pairs(const Tally *tally) {
    const int64_t *pairs = tally->pairs;
    return (Sample){5, {pairs[0], pairs[1], pairs[2], pairs[3], pairs[4]}};
}

Estimate tally_estimate(const Tally *tally) {
    Sample pairs = tally_pairs(tally), games = {3, {tally->losses, tally->draws, tally->wins}};
    int64_t paired = 0;
    for (int i = 0; i < pairs.kinds; i++)
        paired += 2 * pairs.counts[i];
    return estimate_of(paired == tally_games(tally) ? &pairs : &games);
}

static void add_tally(Tally *sum, const Tally *more) {
    sum->wins += more->wins;
    sum->draws += more->draws;
    sum->losses += more->losses;
    for (size_t i = 0; i < COUNT(sum->pairs); i++)
        sum->pairs[i] += more->pairs[i];
    for (size_t i = 0; i < COUNT(sum->faults); i++)
        sum->faults[i] += more->faults[i];
}

// Points count as a share of the games played, since in a gauntlet those differ.
static double merit_of(const Tally *total, Ranking ranking) {
    if (ranking == RANK_BY_WINS)
        return (double)total->wins;
    return tally_games(total) ? tally_points(total) / (double)tally_games(total) : -1;
}

static int compare_standing(const Row *a, const Row *b) {
    if (a->merit != b->merit)
        return a->merit > b->merit ? -1 : 1;
    return (a->head_to_head < b->head_to_head) - (a->head_to_head > b->head_to_head);
}

static int compare_rows(const void *first, const void *second) {
    const Row *a = first, *b = second;
    int order = compare_standing(a, b);
    return order ? order : a->player - b->player;
}

Row *standings_rows(const Standings *standings) {
    int count = (int)standings->names.count;
    Row *rows = allocate((size_t)count, sizeof *rows);
    for (int a = 0; a < count; a++) {
        rows[a] = (Row){.player = a, .name = standings->names.at[a]};
        for (int b = 0; b < count; b++)
            add_tally(&rows[a].total, &standings->against[a][b]);
        rows[a].estimate = tally_estimate(&rows[a].total);
        rows[a].merit = merit_of(&rows[a].total, standings->ranking);
    }
    // A tie is broken by the games among those tied.
    for (int a = 0; a < count; a++)
        for (int b = 0; b < count; b++)
            if (rows[a].merit == rows[b].merit)
                rows[a].head_to_head +=
                    (double)(standings->against[a][b].wins - standings->against[a][b].losses);
    qsort(rows, (size_t)count, sizeof *rows, compare_rows);
    for (int i = 0; i < count; i++)
        rows[i].rank =
            i > 0 && compare_standing(&rows[i - 1], &rows[i]) == 0 ? rows[i - 1].rank : i + 1;
    return rows;
}
