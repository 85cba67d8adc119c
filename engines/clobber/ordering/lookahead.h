// A better rating of a move than rate_child, and over 100 times as slow.
#pragma once

#include "cgt/sum.h"

// Looks two plies on from the sum that the move leads to. To prove that sum lost, every reply needs
// an answer. So the rating is about that of the best answer to the hardest reply.
// The player's net adds its view of who wins.
int rate_by_lookahead(const Sum *child);
