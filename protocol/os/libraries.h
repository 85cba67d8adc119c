// The shared libraries that this program runs on, for taking it to another Linux machine.
#pragma once

#include "protocol/base/words.h"

// Appends their paths, with the dynamic loader's first. Fails on any system but x86-64 Linux.
bool libraries_in_use(Words *paths, Error *error);
