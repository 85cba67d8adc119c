#include "adapters/commands/grade/cases/positions.h"

#include <stdlib.h>

#include "protocol/base/text.h"

// The search for cases ends with so many for each that is wanted, or after so much effort for each.
enum { CHOICES = 6, EFFORT = 400 };
enum { LONGEST_GAME = 300, PLIES_PAST_DEPTH = 6, PROBES = 4 };

// The lower the weight of a sort of case, the more of it are kept.
static const double TRAP_WEIGHT = 0.5;

typedef struct {
    Prover *prover;
    uint64_t random;
    KeyMap seen;
    Cases *found;
} Finder;

// Takes over the case.
static void consider(Finder *finder, Case *item) {
    Prover *prover = finder->prover;
    int64_t effort = prover->effort;
    bool is_kept = item->situation.result == RESULT_NONE &&
                   keymap_add(&finder->seen, hash_text(0, item->situation.fen), 0) &&
                   prover->method->survey(prover, item);
    item->size = (double)(effort - prover->effort); // so that the hardest proofs sort first
    if (is_kept)
        ARRAY_PUSH(finder->found->at, finder->found->count) = *item;
    else
        case_free(item);
    *item = (Case){0};
}

// The positions of a random game, but the last, at which it leaves the referee.
static Cases play_at_random(Finder *finder) {
    Prover *prover = finder->prover;
    const Situation *now = referee_situation(prover->referee);
    Cases game = {0};
    referee_seed_board(prover->referee, roll(&finder->random, 1 << 30));
    bool ok = prover_await(prover, referee_set(prover->referee, NULL, (Words){0})) &&
              prover_await(prover, referee_set(prover->referee, now->fen, (Words){0}));
    while (ok && now->result == RESULT_NONE && game.count < LONGEST_GAME) {
        ARRAY_PUSH(game.at, game.count) = case_of(now);
        const char *move = now->legal.at[roll(&finder->random, (int)now->legal.count)];
        ok = prover_await(prover, referee_play(prover->referee, move));
    }
    return game;
}

static void consider_a_game(Finder *finder) {
    Cases game = play_at_random(finder);
    size_t tail = (size_t)min64((int64_t)game.count, finder->prover->depth + PLIES_PAST_DEPTH);
    for (size_t i = game.count - tail; i < game.count; i++)
        consider(finder, &game.at[i]);
    cases_free(&game);
}

static void consider_an_endgame(Finder *finder, const char *start) {
    Prover *prover = finder->prover;
    char *fen = prover->hooks->make_endgame(start, &finder->random);
    if (prover_await(prover, referee_set(prover->referee, fen, (Words){0}))) {
        Case item = case_of(referee_situation(prover->referee));
        consider(finder, &item);
    }
    free(fen);
}

// Whether the engine's search reports a mate for the move that ended a game.
static bool reports_mate(Prover *prover, const Situation *last) {
    SearchRequest request = {last->start, last->moves, limits_none()};
    request.limits.depth = 2;
    request.limits.searchmoves = (Words){last->legal.at, last->legal.count};
    return await(engine_search(prover->engine, &request, HANDSHAKE_MS), &(Error){0}) &&
           prover->engine->driver->report.info.score_kind == SCORE_MATE;
}

// Mate scores are the cheaper proof, but a game of points has none, and an engine need give none.
static const ProofMethod *choose_method(Finder *finder) {
    const Situation *end = referee_situation(finder->prover->referee);
    bool has_mates = false, has_points = false;
    for (int i = 0; i < PROBES; i++) {
        Cases game = play_at_random(finder);
        has_points |= end->score && strtod(end->score, NULL) != 0;
        if (!has_points && !has_mates && game.count > 0)
            has_mates = reports_mate(finder->prover, &game.at[game.count - 1].situation);
        cases_free(&game);
    }
    return has_mates && !has_points ? &PROOF_BY_SEARCH : &PROOF_BY_TREE;
}

// Stratified sampling: takes a case of each sort in turn, so that a rare rule is not crowded out.
// It takes more of those with few themes, which say the most about a cause; and of each sort
// the hardest to prove, where wrong pruning shows.
static void keep_varied(Cases *cases, size_t count) {
    KeyMap counts = {0};
    cases_sort_by_size(cases);
    for (Case *item = cases->at; item < cases->at + cases->count; item++) {
        uint64_t sort = hash_number(item->themes, 4 * (uint64_t)item->plies + item->traps);
        int earlier = 0;
        keymap_take(&counts, sort, &earlier);
        keymap_add(&counts, sort, earlier + 1);
        item->size = earlier * (item->traps ? TRAP_WEIGHT : 1 + __builtin_popcount(item->themes));
    }
    keymap_clear(&counts);
    cases_sort_by_size(cases);
    cases_cut(cases, count);
    for (Case *item = cases->at; item < cases->at + cases->count; item++)
        item->size = 1000.0 * item->plies + (double)item->situation.legal.count;
    cases_sort_by_size(cases);
}

bool positions_find(Prover *prover, int64_t seed, size_t count, Cases *cases, Error *error) {
    Finder finder = {prover, (uint64_t)seed, .found = cases};
    if (!await(referee_set(prover->referee, NULL, (Words){0}), error))
        return false;
    char *start = text_copy(referee_situation(prover->referee)->fen);
    prover->method = choose_method(&finder);
    int64_t most_effort = EFFORT * max64((int64_t)count, 20);
    while (cases->count < CHOICES * count && prover->effort < most_effort && !prover->error.text[0])
        if (prover->hooks->make_endgame)
            consider_an_endgame(&finder, start);
        else
            consider_a_game(&finder);
    keep_varied(cases, count);
    keymap_clear(&finder.seen);
    free(start);
    return !prover->error.text[0] || fail(error, "%s", prover->error.text);
}
