#include "adapters/core/arena/schedule/swiss.h"

#include <stdlib.h>
#include <string.h>

// The search for a round without rematches gives up after so many tries.
enum { MOST_TRIES = 100000 };

typedef struct {
    int player;
    double score;
    uint64_t lot;
} Place;

static int field_size(const Swiss *swiss) {
    return (int)swiss->standings->names.count;
}

static int *meetings_of(const Swiss *swiss, int a, int b) {
    return &swiss->meetings[min(a, b) * field_size(swiss) + max(a, b)];
}

static void begin(Swiss *swiss) {
    size_t size = (size_t)field_size(swiss);
    if (swiss->meetings)
        return;
    swiss->meetings = allocate(size * size, sizeof(int));
    swiss->byes = allocate(size, sizeof(int));
}

void swiss_keep(Swiss *swiss, int64_t round, int a, int b) {
    begin(swiss);
    Pairing pairing = {round, {min(a, b), max(a, b)}};
    for (size_t i = swiss->kept_count; *meetings_of(swiss, a, b) > 0 && i-- > 0;)
        if (memcmp(&swiss->kept[i], &pairing, sizeof pairing) == 0)
            return;
    ARRAY_PUSH(swiss->kept, swiss->kept_count) = pairing;
    ++*meetings_of(swiss, a, b);
}

// The lower number comes first, so that a resumed round has the same seats.
static void pair(Swiss *swiss, int a, int b) {
    ARRAY_PUSH(swiss->pairings, swiss->count) = (Pairing){swiss->rounds, {min(a, b), max(a, b)}};
    ++*meetings_of(swiss, a, b);
}

static int compare_places(const void *first, const void *second) {
    const Place *a = first, *b = second;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return (a->lot > b->lot) - (a->lot < b->lot);
}

// Everyone, best first. A player without games stands in the middle, and a failed one last.
static Place *rank_players(const Swiss *swiss) {
    const Standings *standings = swiss->standings;
    Place *places = allocate((size_t)field_size(swiss), sizeof *places);
    for (int i = 0; i < field_size(swiss); i++) {
        const Tally *total = &standings->profiles[i].total;
        double score = tally_games(total) ? tally_points(total) / (double)tally_games(total) : 0.5;
        places[i] = (Place){i, standings_failure(standings, i) ? -1 : score,
                            hash_text((uint64_t)swiss->seed, standings->names.at[i])};
    }
    qsort(places, (size_t)field_size(swiss), sizeof *places, compare_places);
    return places;
}

// Puts in `open` the players who are left after this round's kept pairings, and counts them.
static int reuse_kept_pairings(Swiss *swiss, const Place *places, int *open) {
    bool *is_paired = allocate((size_t)field_size(swiss), sizeof(bool));
    for (size_t i = 0; i < swiss->kept_count; i++) {
        const Pairing *kept = &swiss->kept[i];
        if (kept->round == swiss->rounds) {
            ARRAY_PUSH(swiss->pairings, swiss->count) = *kept;
            is_paired[kept->players[0]] = is_paired[kept->players[1]] = true;
        }
    }
    int count = 0;
    for (int i = 0; i < field_size(swiss); i++)
        if (!is_paired[places[i].player])
            open[count++] = places[i].player;
    free(is_paired);
    return count;
}

// Moves one player to an earlier or later place, and keeps the order of the others.
static void move_player(int *players, int from, int to) {
    int player = players[from];
    for (int step = from < to ? 1 : -1; from != to; from += step)
        players[from] = players[from + step];
    players[to] = player;
}

// The lowest player among those with the fewest byes. In the first round that is no failed entry,
// since only a game puts its failure on record.
static int choose_odd_one(const Swiss *swiss, const int *open, int count) {
    int chosen = 0;
    for (int i = 1; i < count; i++)
        if (swiss->byes[open[i]] <= swiss->byes[open[chosen]] &&
            (swiss->rounds > 0 || !standings_failure(swiss->standings, open[i])))
            chosen = i;
    return chosen;
}

// The player of nearest rank among those whom this one has met least often.
static int nearest_opponent(const Swiss *swiss, const Place *places, int player) {
    int own = 0, best = -1;
    while (places[own].player != player)
        own++;
    for (int step = 1; step < 2 * field_size(swiss); step++) {
        int place = own + (step % 2 ? -(step + 1) / 2 : step / 2);
        int other = place >= 0 && place < field_size(swiss) ? places[place].player : -1;
        if (other >= 0 &&
            (best < 0 || *meetings_of(swiss, player, other) < *meetings_of(swiss, player, best)))
            best = other;
    }
    return best;
}

// The odd one out has a bye. A late entry would have one in every past round, so after its first
// it plays someone who is paired already.
static void settle_odd_one(Swiss *swiss, const Place *places, int player) {
    for (int other = 0; other < field_size(swiss); other++)
        if (swiss->byes[other] < swiss->byes[player]) {
            pair(swiss, player, nearest_opponent(swiss, places, player));
            return;
        }
    swiss->byes[player]++;
}

// Monrad pairing: the best player meets the next one whom it has met at most `allowed` times, and
// so on down, with backtracking. On success the opponents are neighbours in `players`.
static bool arrange(const Swiss *swiss, int *players, int count, int allowed, int *tries) {
    for (int i = 1; i<count && * tries> 0; i++) {
        if (*meetings_of(swiss, players[0], players[i]) > allowed)
            continue;
        --*tries;
        move_player(players, i, 1);
        if (arrange(swiss, players + 2, count - 2, allowed, tries))
            return true;
        move_player(players, 1, i);
    }
    return count == 0;
}

void swiss_pair_round(Swiss *swiss) {
    begin(swiss);
    Place *places = rank_players(swiss);
    int *open = allocate((size_t)field_size(swiss), sizeof(int));
    int count = reuse_kept_pairings(swiss, places, open), even = count - count % 2;
    if (even < count)
        move_player(open, choose_odd_one(swiss, open, count), even);
    for (int allowed = 0; !arrange(swiss, open, even, allowed, &(int){MOST_TRIES});)
        allowed++;
    for (int i = 0; i < even; i += 2)
        pair(swiss, open[i], open[i + 1]);
    if (even < count)
        settle_odd_one(swiss, places, open[even]);
    swiss->rounds++;
    free(open);
    free(places);
}

void swiss_free(Swiss *swiss) {
    free(swiss->pairings);
    free(swiss->kept);
    free(swiss->meetings);
    free(swiss->byes);
}
