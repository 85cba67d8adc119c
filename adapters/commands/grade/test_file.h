// An assignment may ask for several programs. A test's `file` has words, one of which is in the
// name of the file that takes it. The word `*` stands for the usual file, unless another test names
// that, or it defines a class or function that a `search` test names.
#pragma once

#include "adapters/commands/grade/rubric.h"
#include "adapters/core/game/seats/player.h"

// Sets `file` to a path that `texts` keeps, or to NULL for the player's usual file. Fails if the
// submission has no file for this test.
bool test_file_choose(const Rubric *rubric, const RubricTest *test, const Player *player,
                      Words *texts, const char **file, Error *why);

// Whether any test has a `file`.
bool test_file_is_chosen(const Rubric *rubric);
