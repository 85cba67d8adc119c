#include "solve/select.h"

#include <math.h>

// The 1 + epsilon trick: stay with a move until its proof number is this many times that of the
// next best, so that the search does not keep switching between the two.
static const float EPSILON_FACTOR = 1.5F;

// The disproof number of an open move that is not a choice yet.
static const float WAITING_WORK = 4;

// How fast a move's proof number grows with the net's doubt of it: a power of its prior.
static const float PRIOR_POWER = 1.2F;

// A move's proof number grows by this part of itself for each thread that is searching it.
static const float THREAD_PENALTY = 1;

// The factor on a move's proof number, for being less likely than the first choice.
static float prior_penalty(const ProofEntry *entry, int cell) {
    return quick_exp(PRIOR_POWER / 8 *
                     (float)(entry->surprises[cell] - entry->surprises[entry->choices[0].cell]));
}

// One winning move proves a win, so the proof number is the least of the moves'. A loss needs every
// move refuted, so the disproof number is their sum.
static ProofNumbers numbers_by_moves(const ProofEntry *entry) {
    ProofNumbers numbers = {INFINITE_WORK, WAITING_WORK * (float)entry->waiting};
    for (const Choice *choice = entry->choices; choice < entry->choices + entry->choice_count;
         choice++) {
        numbers.proof =
            fminf(numbers.proof, choice->numbers.proof * prior_penalty(entry, choice->cell));
        numbers.disproof += choice->numbers.disproof;
    }
    return numbers;
}

// A subgame is a second way to prove the loss, and a win would have to overcome it too.
ProofNumbers proof_numbers(const ProofEntry *entry) {
    ProofNumbers numbers = numbers_by_moves(entry), subgame = entry->subgame_numbers;
    if (entry->subgame_state != SUBGAME_OPEN || subgame.disproof == 0)
        return numbers;
    return (ProofNumbers){fmaxf(numbers.proof, subgame.proof),
                          fminf(numbers.disproof, subgame.disproof)};
}

// Picks the move with the least proof number, avoiding those that other threads are in. Its search
// must return when another move would be better.
static Descent select_move(ProofEntry *entry, ProofNumbers thresholds) {
    Choice *best = entry->choices;
    float least = INFINITY, second = INFINITY;
    for (Choice *choice = entry->choices; choice < entry->choices + entry->choice_count; choice++) {
        float cost = choice->numbers.proof * prior_penalty(entry, choice->cell) *
                     (1 + THREAD_PENALTY * (float)choice->threads);
        second = fminf(second, fmaxf(cost, least));
        if (cost < least)
            least = cost, best = choice;
    }
    best->threads++;
    float proof = thresholds.disproof - numbers_by_moves(entry).disproof + best->numbers.disproof;
    float disproof =
        fminf(thresholds.proof, EPSILON_FACTOR * second) / prior_penalty(entry, best->cell);
    return (Descent){best->cell, .thresholds = {proof, disproof}};
}

// Goes into the subgame while that looks the cheaper way to prove the loss.
Descent select_descent(ProofEntry *entry, ProofNumbers thresholds) {
    if (entry->subgame_state != SUBGAME_OPEN)
        return select_move(entry, thresholds);
    float by_moves = numbers_by_moves(entry).disproof;
    float by_subgame = entry->subgame_numbers.disproof;
    thresholds.disproof = fminf(thresholds.disproof, EPSILON_FACTOR * fmaxf(by_moves, by_subgame));
    if (by_moves <= by_subgame)
        return select_move(entry, thresholds);
    return (Descent){INTO_SUBGAME, entry->subgame, thresholds};
}
