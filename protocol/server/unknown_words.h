// UCI says to skip unknown words. Without that handshake they are refused, which catches typos.
#pragma once

#include "protocol/server/reply.h"

bool may_skip_words(const Reply *reply);

// Says that these words were skipped, if there are any.
void note_skipped(Reply *reply, Words words);

// For the end of a command: skips or refuses the words that are left.
bool no_more_words(Reply *reply, Words words, Error *error);
