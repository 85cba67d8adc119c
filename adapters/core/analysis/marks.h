// Winning chances, and the marks that a move earns by giving them away.
#pragma once

#include "adapters/core/analysis/job.h"
#include "adapters/core/records/game_format.h"

// By MoveMark. A sound move has no name.
extern const char *const MARK_NAMES[MOVE_BLUNDER + 1];

// A chance is a percentage, in which a draw counts as half a win. It is NAN if there is no score.
double chance_of_score(const Info *info, double scale); // for the side to move
double chance_for_side(const AnalysisJob *job, const AnalysisResult *result, int side);

// Whether the position's chance is a proved 100, 50 or 0.
bool result_is_proved(const AnalysisResult *result);

// The points of chance that a game's move gave away, to one decimal; or NAN.
double move_loss(const AnalysisJob *game, size_t ply);
MoveMark mark_for_loss(double loss);

// Whether the engine's move is one of those that the position names as best.
bool job_is_correct(const AnalysisJob *position);
