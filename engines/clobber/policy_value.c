#include "policy_value.h"

#include <math.h>

// Fitted along with the windows: the move is worth two thirds of an up.
static const float TEMPO = 0.67F, ODDS = 4.3F, STONES_OFFSET = 6;

// Log-odds of a move being best, for each up that it gains.
static const float SHARPNESS = 1.3F;

float log_odds_per_up(int large_stones) {
    return ODDS / sqrtf(STONES_OFFSET + (float)large_stones);
}

float lead_of(const Sum *sum, float large_weight) {
    return large_weight / UP + (float)sum_weight(sum) / 2 + TEMPO;
}

float chance_in(const Sum *sum, Windows *windows) {
    windows_of(&sum->large, windows);
    Verdict verdict = sum_verdict(sum);
    if (verdict)
        return verdict == WON;
    return chance_of(lead_of(sum, (float)windows_weight(windows)) *
                     log_odds_per_up(count_wide(all_stones(&sum->large))));
}

// The weight of some stones of a board that form only small groups.
static int small_weight(const Position *board, Cells stones) {
    Sum sum = sum_empty(board);
    sum_add_stones(&sum, board, stones);
    return UP / 2 * sum_weight(&sum);
}

static int small_gain(const Position *board, Move move) {
    Cells from = wide_bit(move / DIRECTIONS), group = group_holding(board, from, all_stones(board));
    Position after;
    position_play(&after, board, move);
    return small_weight(&after, group ^ from) - small_weight(board, group);
}

void policy_value_of(const Position *position, PolicyValue *evaluation) {
    Position board = seen_by_mover(position);
    Sum sum = sum_of(position);
    Windows windows;
    Cells large = all_stones(&sum.large);
    evaluation->chance = chance_in(&sum, &windows);
    evaluation->count = position_moves(&board, evaluation->moves);
    for (int i = 0; i < evaluation->count; i++) {
        Move move = evaluation->moves[i];
        int gain = large & wide_bit(move / DIRECTIONS) ? windows_gain(&windows, move)
                                                       : small_gain(&board, move);
        evaluation->priors[i] = SHARPNESS / UP * (float)gain;
    }
    softmax(evaluation->priors, evaluation->count);
}

int learned_score(const Position *position) {
    Sum sum = sum_of(position);
    Windows windows;
    return score_of_chance(chance_in(&sum, &windows));
}
