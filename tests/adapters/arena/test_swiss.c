#include <stdio.h>
#include <stdlib.h>

#include "adapters/core/arena/schedule/swiss.h"
#include "tests/check_main.h"

enum { MOST = 101 };

static Standings field_of(int players) {
    Standings standings = {.ranking = RANK_BY_BUCHHOLZ};
    for (int i = 0; i < players; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        standings_enter(&standings, name);
    }
    return standings;
}

// The lower number always wins. Returns the most meetings of any two players.
static int64_t play(Standings *standings, int rounds) {
    Swiss swiss = {standings, 1};
    int64_t most = 0;
    for (int round = 0; round < rounds; round++) {
        bool has_played[MOST] = {false};
        size_t first = swiss.count;
        swiss_pair_round(&swiss);
        ck_assert_uint_eq(swiss.count - first, standings->names.count / 2);
        for (size_t i = first; i < swiss.count; i++) {
            int winner = swiss.pairings[i].players[0], loser = swiss.pairings[i].players[1];
            ck_assert(!has_played[winner] && !has_played[loser]);
            has_played[winner] = has_played[loser] = true;
            RecordedPlayer entry = {.student = "", .failure = ""};
            Record record = {.names = {standings->names.at[winner], standings->names.at[loser]},
                             .entries = {entry, entry},
                             .result = RESULT_P1_WIN};
            ck_assert(standings_add(standings, &record, &(Error){0}));
            most = max64(most, standings_against(standings, winner, loser)->wins);
        }
    }
    swiss_free(&swiss);
    return most;
}

TEST(a_few_rounds_find_the_best_without_a_rematch) {
    for (int players = 16; players <= MOST; players += 17) {
        Standings standings = field_of(players);
        ck_assert_int_eq(play(&standings, 8), 1);
        Row *rows = standings_rows(&standings);
        ck_assert_int_eq(rows[0].player, 0);
        ck_assert_int_eq(rows[1].rank, 2);
        for (int i = 0; i < players; i++)
            ck_assert_int_ge(tally_games(&rows[i].total), 7);
        free(rows);
        standings_free(&standings);
    }
}

TEST(with_more_rounds_than_opponents_rematches_are_shared_out) {
    Standings standings = field_of(4);
    ck_assert_int_eq(play(&standings, 9), 3);
    standings_free(&standings);
}
