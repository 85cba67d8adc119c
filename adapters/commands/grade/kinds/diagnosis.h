// Looks for what the failures of a `search` test have in common, and chance would not give them.
#pragma once

#include "adapters/commands/grade/exam.h"

// Start from {0}.
typedef struct {
    int count;
    int fewest_plies;
    unsigned common_themes;
    int later_moves;        // that come after a right move, in the order of the rules
    double log_chance_late; // that all would, if they were random wrong moves
} Failures;

void failures_add(Failures *failures, const Case *item, const char *move,
                  const Refutation *refutation);

// The likely cause, for the caller to free; or NULL. The first `asked` cases were asked.
char *diagnose(const Failures *failures, const Exam *exam, size_t asked);
