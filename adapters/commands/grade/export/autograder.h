// The zip that makes Gradescope grade each submission as `plywood grade` would. It holds this very
// program, with its engine and the libraries that it runs on, so Gradescope builds nothing.
#pragma once

#include "protocol/base/words.h"

// `arguments` are those of `plywood grade`, and `classpath` is optional.
bool autograder_write(const char *path, const char *game, Words arguments, const char *classpath,
                      Error *error);
