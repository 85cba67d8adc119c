// Names that nobody can guess: of a game, a seat, an uploaded file.
#pragma once

#include "protocol/base/base.h"

typedef char Secret[33]; // 128 random bits, in hexadecimal

void secret_make(Secret secret);

// Takes back one that secret_make gave. Fails on anything else.
bool secret_read(Secret secret, const char *text);

// Compares in constant time, so that the delay gives no letter away.
bool secret_matches(const Secret secret, const char *guess);
