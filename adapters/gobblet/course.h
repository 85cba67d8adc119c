// What the assignment says of its game manager, and the first line by which ours is known.
#pragma once

#include "adapters/core/submissions/submission_type.h"

enum { GOBBLET_PORT = 9999, GOBBLET_MOVE_MS = 25000 };

#define GOBBLET_BANNER "PLYWOOD GOBBLET 1"
#define GOBBLET_START "-,-,-,-/-,-,-,-/-,-,-,-/-,-,-,- 444 444 w"

// What students hand in: a client of our manager, in any language.
extern const SubmissionType GOBBLET_SUBMISSION;
