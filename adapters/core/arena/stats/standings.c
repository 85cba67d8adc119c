#include "adapters/core/arena/stats/standings.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/core/game/seats/player.h"
#include "protocol/base/text.h"

uint64_t standings_key(const Record *record) {
    Pairs rules = pairs_of_json(json_object_get(record->json, "rules"));
    uint64_t key = pairs_hash(hash_text(0, record->game), &rules);
    pairs_clear(&rules);
    return key;
}

char *standings_title(const Record *record) {
    Pairs rules = pairs_of_json(json_object_get(record->json, "rules"));
    Words words = {0};
    words_append(&words, *record->game ? record->game : "an unnamed game");
    for (size_t i = 0; i < rules.count; i++)
        words_adopt(&words, text_format("%s=%s", rules.at[i].name, rules.at[i].value));
    char *title = words_join(words);
    words_clear(&words);
    pairs_clear(&rules);
    return title;
}

int standings_enter(Standings *standings, const char *name) {
    size_t count = standings->names.count;
    int known = words_index(standings->names, name);
    if (known >= 0 || count == MOST_PLAYERS)
        return known;
    words_append(&standings->names, name);
    ARRAY_PUSH(standings->profiles, count) = (Profile){0};
    return (int)count - 1;
}

const Tally *standings_against(const Standings *standings, int player, int opponent) {
    static const Tally NO_GAMES;
    const Tally *tally = standings->profiles[player].against[opponent];
    return tally ? tally : &NO_GAMES;
}

static void replace_text(char **text, const char *with) {
    if (!*with || (*text && text_equal(*text, with)))
        return;
    free(*text);
    *text = text_copy(with);
}

void standings_describe(Standings *standings, int player, const char *student,
                        const char *failure) {
    replace_text(&standings->profiles[player].student, student);
    replace_text(&standings->profiles[player].failure, failure);
}

const char *standings_failure(const Standings *standings, int player) {
    const Profile *profile = &standings->profiles[player];
    return profile->has_played ? NULL : profile->failure;
}

static void count_result(Tally *tally, int half_points, Reason reason) {
    tally->losses += half_points == 0;
    tally->draws += half_points == 1;
    tally->wins += half_points == 2;
    tally->faults[reason] += half_points == 0;
}

static void count_game(Profile *profile, int opponent, const Record *record, int side) {
    const RecordedPlayer *entry = &record->entries[side];
    replace_text(&profile->student, entry->student);
    replace_text(&profile->failure, entry->failure);
    profile->has_played |= !*entry->failure;
    if (!profile->against[opponent])
        profile->against[opponent] = allocate(1, sizeof(Tally));
    count_result(profile->against[opponent], record_half_points(record, side), record->reason);
    count_result(&profile->total, record_half_points(record, side), record->reason);
}

static void count_pair_score(Profile *profile, int opponent, int half_points) {
    profile->against[opponent]->pairs[half_points]++;
    profile->total.pairs[half_points]++;
}

// Games 2k and 2k+1 are a pair, with the seats exchanged.
static uint64_t pair_key(const Record *record, int p1, int p2) {
    uint64_t key = hash_number(hash_text(0, record->match), (uint64_t)record->index / 2);
    return hash_number(hash_number(key, (uint64_t)p1), (uint64_t)p2);
}

static void count_pair(Standings *standings, const Record *record, int p1, int p2, int points) {
    int conceded; // by this game's p1, in the other game of the pair
    if (keymap_take(&standings->unpaired, pair_key(record, p2, p1), &conceded)) {
        count_pair_score(&standings->profiles[p1], p2, points + 2 - conceded);
        count_pair_score(&standings->profiles[p2], p1, 2 - points + conceded);
    } else {
        keymap_add(&standings->unpaired, pair_key(record, p1, p2), points);
    }
}

bool standings_add(Standings *standings, const Record *record, Error *error) {
    if (record->result == RESULT_NONE)
        return true;
    int p1 = standings_enter(standings, record->names[0]);
    int p2 = standings_enter(standings, record->names[1]);
    if (p1 < 0 || p2 < 0)
        return fail(error, "there are more than %d players", MOST_PLAYERS);
    count_game(&standings->profiles[p1], p2, record, 0);
    count_game(&standings->profiles[p2], p1, record, 1);
    standings->games++;
    if (record->is_paired && record_half_points(record, 0) + record_half_points(record, 1) == 2)
        count_pair(standings, record, p1, p2, record_half_points(record, 0));
    return true;
}

void standings_free(Standings *standings) {
    for (size_t i = 0; i < standings->names.count; i++) {
        for (size_t opponent = 0; opponent < standings->names.count; opponent++)
            free(standings->profiles[i].against[opponent]);
        free(standings->profiles[i].student);
        free(standings->profiles[i].failure);
    }
    free(standings->profiles);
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

Sample tally_sample(const Tally *tally, bool of_pairs) {
    const int64_t *pairs = tally->pairs;
    return of_pairs ? (Sample){5, {pairs[0], pairs[1], pairs[2], pairs[3], pairs[4]}}
                    : (Sample){3, {tally->losses, tally->draws, tally->wins}};
}

Estimate tally_estimate(const Tally *tally) {
    int64_t paired = 0;
    for (size_t i = 0; i < COUNT(tally->pairs); i++)
        paired += 2 * tally->pairs[i];
    Sample sample = tally_sample(tally, paired == tally_games(tally));
    return estimate_of(&sample);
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
    if (a->buchholz != b->buchholz)
        return a->buchholz > b->buchholz ? -1 : 1;
    return (a->head_to_head < b->head_to_head) - (a->head_to_head > b->head_to_head);
}

static int compare_rows(const void *first, const void *second) {
    const Row *a = first, *b = second;
    int order = compare_standing(a, b);
    return order ? order : a->player - b->player;
}

static Row row_of(const Standings *standings, int player) {
    Row row = {.player = player,
               .name = standings->names.at[player],
               .total = standings->profiles[player].total,
               .student = standings->profiles[player].student,
               .failure = standings_failure(standings, player)};
    row.estimate = tally_estimate(&row.total);
    row.merit = row.failure ? -INFINITY : merit_of(&row.total, standings->ranking);
    return row;
}

// Buchholz's tie-break: the mean score of its opponents. It is rounded, so that the order of the
// sum cannot part two equals.
static double buchholz_of(const Standings *standings, const Row *rows, int player) {
    double sum = 0;
    for (int other = 0; other < (int)standings->names.count; other++)
        sum += (double)tally_games(standings_against(standings, player, other)) *
               fmax(rows[other].merit, 0);
    return round(1e9 * sum / (double)max64(tally_games(&rows[player].total), 1)) / 1e9;
}

// A tie that remains is broken by the games among those tied.
static double head_to_head_of(const Standings *standings, const Row *rows, int player) {
    int64_t lead = 0;
    for (int other = 0; other < (int)standings->names.count; other++) {
        const Tally *tally = standings_against(standings, player, other);
        if (rows[player].merit == rows[other].merit &&
            rows[player].buchholz == rows[other].buchholz)
            lead += tally->wins - tally->losses;
    }
    return (double)lead;
}

Row *standings_rows(const Standings *standings) {
    int count = (int)standings->names.count;
    Row *rows = allocate((size_t)count, sizeof *rows);
    for (int a = 0; a < count; a++)
        rows[a] = row_of(standings, a);
    for (int a = 0; a < count && standings->ranking == RANK_BY_BUCHHOLZ; a++)
        rows[a].buchholz = rows[a].failure ? 0 : buchholz_of(standings, rows, a);
    for (int a = 0; a < count; a++)
        rows[a].head_to_head = rows[a].failure ? 0 : head_to_head_of(standings, rows, a);
    qsort(rows, (size_t)count, sizeof *rows, compare_rows);
    for (int i = 0; i < count; i++)
        rows[i].rank =
            i > 0 && compare_standing(&rows[i - 1], &rows[i]) == 0 ? rows[i - 1].rank : i + 1;
    return rows;
}
