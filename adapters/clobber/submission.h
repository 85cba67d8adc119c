// What the course has students hand in: one Java client of the moderator.
#pragma once

#include "adapters/clobber/wire.h"
#include "adapters/core/submissions/submission_type.h"

extern const SubmissionType CLOBBER_SUBMISSION;

// The start of a game under these rules. A client is told its size before it is started.
WireBoard clobber_board_of(const Pairs *rules);
