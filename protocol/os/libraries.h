// The system's libraries.
#pragma once

#include "protocol/base/words.h"

// What a C compiler must be told, to link a program that uses mathematics and sockets.
#ifdef _WIN32
#define USUAL_LIBRARIES "-lm -lws2_32"
#else
#define USUAL_LIBRARIES "-lm"
#endif

// Appends the paths of those that this program runs on, with the dynamic loader's first, for taking
// it to another machine. Fails on any system but x86-64 Linux.
bool libraries_in_use(Words *paths, Error *error);
