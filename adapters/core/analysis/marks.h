// Winning chances, and the marks that a move earns by giving them away.
#pragma once

#include "adapters/core/analysis/job.h"
#include "adapters/core/records/game_format.h"

// A move earns a mark by giving away a share of its side's chance, within bounds in points. The
// share lets a side that is behind make mistakes too.
typedef struct {
    const char *name, *plural, *sign; // a sound move has no name
    double share, least, most;
} MarkRule;

// By MoveMark. The web page is sent this table.
extern const MarkRule MARK_RULES[MOVE_BLUNDER + 1];

// A chance is a percentage, in which a draw counts as half a win. It is NAN if there is no score.
double chance_of_score(const Info *info, double scale); // for the side to move
double chance_for_side(const AnalysisJob *job, const AnalysisResult *result, int side);

// Whether the position's chance is a proved 100, 50 or 0.
bool result_is_proved(const AnalysisResult *result);

// The points of chance that a game's move gave away, to one decimal. It is NAN without a score,
// and in the record's opening.
double move_loss(const AnalysisJob *game, size_t ply);
MoveMark move_mark(const AnalysisJob *game, size_t ply);

// Whether the engine's move is one of those that the position names as best.
bool job_is_correct(const AnalysisJob *position);
