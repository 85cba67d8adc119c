#include "adapters/core/analysis/marks.h"

#include <math.h>

#include "protocol/base/text.h"

enum { WON = 100, DRAWN = 50, LOST = 0 };

const MarkRule MARK_RULES[MOVE_BLUNDER + 1] = {
    [MOVE_SOUND] = {.sign = ""},
    [MOVE_INACCURACY] = {"inaccuracy", "inaccuracies", "?!", 0.25, 0.25, 10},
    [MOVE_MISTAKE] = {"mistake", "mistakes", "?", 0.5, 0.5, 20},
    [MOVE_BLUNDER] = {"blunder", "blunders", "??", 0.75, 0.75, 30}};

// Elo's logistic curve.
double chance_of_score(const Info *info, double scale) {
    if (info->score_kind == SCORE_MATE)
        return info->score > 0 ? WON : LOST;
    return info->score_kind == SCORE_CP ? WON / (1 + pow(10, -(double)info->score / scale)) : NAN;
}

// The margin of a win does not count, nor does the cost of a solved one-player problem.
static double chance_of_verdict(const char *verdict) {
    if (text_after(verdict, "win") || text_after(verdict, "cost"))
        return WON;
    return text_after(verdict, "draw") ? DRAWN : LOST;
}

double chance_for_side(const AnalysisJob *job, const AnalysisResult *result, int side) {
    if (result->outcome != RESULT_NONE)
        return result->outcome == RESULT_DRAW     ? DRAWN
               : result->outcome == win_for(side) ? WON
                                                  : LOST;
    Info best = result_best_line(result);
    double movers =
        result->solved ? chance_of_verdict(result->solved) : chance_of_score(&best, job->scale);
    return side == result->side ? movers : WON - movers;
}

bool result_is_proved(const AnalysisResult *result) {
    return result->outcome != RESULT_NONE || result->solved ||
           result_best_line(result).score_kind == SCORE_MATE;
}

// The search after a move sees further than the one before it. That is not held against a player
// who found the engine's own move, unless both are proofs.
double move_loss(const AnalysisJob *game, size_t ply) {
    const AnalysisResult *before = &game->results[ply], *after = before + 1;
    if ((json_int_t)ply < json_integer_value(json_object_get(game->record, "opening")))
        return NAN; // it was imposed
    bool is_engines_move = before->move && text_same_name(before->move, game->moves.at[ply]);
    if (is_engines_move && !(result_is_proved(before) && result_is_proved(after)))
        return 0;
    double loss =
        chance_for_side(game, before, before->side) - chance_for_side(game, after, before->side);
    return loss < 0 ? 0 : round(10 * loss) / 10;
}

MoveMark move_mark(const AnalysisJob *game, size_t ply) {
    const AnalysisResult *before = &game->results[ply];
    double chance = chance_for_side(game, before, before->side), loss = move_loss(game, ply);
    for (MoveMark mark = MOVE_BLUNDER; mark != MOVE_SOUND; mark--) {
        const MarkRule *rule = &MARK_RULES[mark];
        if (loss >= fmin(fmax(rule->share * chance, rule->least), rule->most))
            return mark;
    }
    return MOVE_SOUND;
}

bool job_is_correct(const AnalysisJob *position) {
    const char *move = position->results[0].move;
    return move && names_find(NAMES_OF(position->best.at, position->best.count), move) >= 0;
}
