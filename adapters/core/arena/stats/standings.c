#include "adapters/core/arena/stats/standings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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
    standings->profiles = reallocate(standings->profiles, count + 1, sizeof(Profile));
    standings->profiles[count] = (Profile){0};
    return (int)count;
}

// Where the encounter with this opponent is, or belongs: a binary search.
static size_t place_of(const Profile *profile, int opponent) {
    size_t low = 0, high = profile->encounter_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (profile->encounters[middle].opponent < opponent)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Tally *find_tally(const Profile *profile, int opponent) {
    size_t place = place_of(profile, opponent);
    bool found =
        place < profile->encounter_count && profile->encounters[place].opponent == opponent;
    return found ? &profile->encounters[place].tally : NULL;
}

const Tally *standings_against(const Standings *standings, int player, int opponent) {
    static const Tally NO_GAMES;
    const Tally *tally = find_tally(&standings->profiles[player], opponent);
    return tally ? tally : &NO_GAMES;
}

static Tally *open_tally(Standings *standings, int player, int opponent) {
    Profile *profile = &standings->profiles[player];
    Tally *tally = find_tally(profile, opponent);
    if (tally)
        return tally;
    size_t place = place_of(profile, opponent), later = profile->encounter_count - place;
    ARRAY_PUSH(profile->encounters, profile->encounter_count) = (Encounter){0};
    Encounter *encounter = &profile->encounters[place];
    memmove(encounter + 1, encounter, later * sizeof *encounter);
    *encounter = (Encounter){opponent};
    return &encounter->tally;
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

static void note_entry(Standings *standings, int player, const RecordedPlayer *entry) {
    standings_describe(standings, player, entry->student, entry->failure);
    standings->profiles[player].has_played |= !*entry->failure;
}

static void count_game(Tally *tally, int half_points, Reason reason) {
    tally->losses += half_points == 0;
    tally->draws += half_points == 1;
    tally->wins += half_points == 2;
    tally->faults[reason] += half_points == 0;
}

// Games 2k and 2k+1 are a pair, with the seats exchanged.
static uint64_t pair_key(const Record *record, int p1, int p2) {
    uint64_t key = hash_number(hash_text(0, record->match), (uint64_t)record->index / 2);
    return hash_number(hash_number(key, (uint64_t)p1), (uint64_t)p2);
}

static void count_pair(Standings *standings, const Record *record, int p1, int p2, int points) {
    int conceded; // by this game's p1, in the other game of the pair
    if (keymap_take(&standings->unpaired, pair_key(record, p2, p1), &conceded)) {
        open_tally(standings, p1, p2)->pairs[points + 2 - conceded]++;
        open_tally(standings, p2, p1)->pairs[2 - points + conceded]++;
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
    note_entry(standings, p1, &record->entries[0]);
    note_entry(standings, p2, &record->entries[1]);
    count_game(open_tally(standings, p1, p2), record_half_points(record, 0), record->reason);
    count_game(open_tally(standings, p2, p1), record_half_points(record, 1), record->reason);
    standings->games++;
    if (record->is_paired && record_half_points(record, 0) + record_half_points(record, 1) == 2)
        count_pair(standings, record, p1, p2, record_half_points(record, 0));
    return true;
}

void standings_free(Standings *standings) {
    for (size_t i = 0; i < standings->names.count; i++) {
        free(standings->profiles[i].encounters);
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

Sample tally_results(const Tally *tally) {
    return (Sample){3, {tally->losses, tally->draws, tally->wins}};
}

Sample tally_pairs(const Tally *tally) {
    const int64_t *pairs = tally->pairs;
    return (Sample){5, {pairs[0], pairs[1], pairs[2], pairs[3], pairs[4]}};
}

Estimate tally_estimate(const Tally *tally) {
    Sample pairs = tally_pairs(tally), games = tally_results(tally);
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

Tally standings_total(const Standings *standings, int player) {
    Tally total = {0};
    const Profile *profile = &standings->profiles[player];
    for (size_t i = 0; i < profile->encounter_count; i++)
        add_tally(&total, &profile->encounters[i].tally);
    return total;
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
               .total = standings_total(standings, player),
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
    const Profile *profile = &standings->profiles[player];
    for (size_t i = 0; i < profile->encounter_count; i++) {
        const Encounter *met = &profile->encounters[i];
        sum += (double)tally_games(&met->tally) * fmax(rows[met->opponent].merit, 0);
    }
    return round(1e9 * sum / (double)max64(tally_games(&rows[player].total), 1)) / 1e9;
}

// A tie that remains is broken by the games among those tied.
static double head_to_head_of(const Standings *standings, const Row *rows, int player) {
    const Profile *profile = &standings->profiles[player];
    int64_t lead = 0;
    for (size_t i = 0; i < profile->encounter_count; i++) {
        const Encounter *met = &profile->encounters[i];
        if (rows[player].merit == rows[met->opponent].merit &&
            rows[player].buchholz == rows[met->opponent].buchholz)
            lead += met->tally.wins - met->tally.losses;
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
