#include "adapters/commands/analyse/marks.h"

#include <math.h>

#include "protocol/base/text.h"

enum { WON = 100, DRAWN = 50, LOST = 0 };
enum { INACCURACY_LOSS = 10, MISTAKE_LOSS = 20, BLUNDER_LOSS = 30 };

const char *const MARK_NAMES[MOVE_BLUNDER + 1] = {NULL, "inaccuracy", "mistake", "blunder"};

// Elo's logistic curve.
double chance_of_score(const Info *info, double scale) {
    if (info->score_kind == SCORE_MATE)
        return info->score > 0 ? WON : LOST;
    return info->score_kind == SCORE_CP ? WON / (1 + pow(10, -(double)info->score / scale)) : NAN;
}

// A win is a win by any margin, and a one-player problem is won at any cost.
static double chance_of_verdict(const char *verdict) {
    if (text_after(verdict, "win") || text_after(verdict, "cost"))
        return WON;
    return text_after(verdict, "draw") ? DRAWN : LOST;
}

double chance_for_side(const Subject *subject, const Finding *finding, int side) {
    if (finding->result != RESULT_NONE)
        return finding->result == RESULT_DRAW     ? DRAWN
               : finding->result == win_for(side) ? WON
                                                  : LOST;
    Info best = finding_best_line(finding);
    double movers = finding->solved ? chance_of_verdict(finding->solved)
                                    : chance_of_score(&best, subject->scale);
    return side == finding->side ? movers : WON - movers;
}

bool finding_is_proved(const Finding *finding) {
    return finding->result != RESULT_NONE || finding->solved ||
           finding_best_line(finding).score_kind == SCORE_MATE;
}

// The search after a move sees further than the one before it. That is not held against a player
// who found the engine's own move, unless both are proofs.
double move_loss(const Subject *game, size_t ply) {
    const Finding *before = &game->findings[ply], *after = before + 1;
    bool is_engines_move = before->move && text_same_name(before->move, game->moves.at[ply]);
    if (is_engines_move && !(finding_is_proved(before) && finding_is_proved(after)))
        return 0;
    double loss =
        chance_for_side(game, before, before->side) - chance_for_side(game, after, before->side);
    return loss < 0 ? 0 : round(10 * loss) / 10;
}

MoveMark mark_for_loss(double loss) {
    if (loss >= BLUNDER_LOSS)
        return MOVE_BLUNDER;
    if (loss >= MISTAKE_LOSS)
        return MOVE_MISTAKE;
    return loss >= INACCURACY_LOSS ? MOVE_INACCURACY : MOVE_SOUND;
}

bool subject_is_correct(const Subject *position) {
    const char *move = position->findings[0].move;
    return move && names_find(NAMES_OF(position->best.at, position->best.count), move) >= 0;
}
