// A game that lists no VARIANTS of its own is tested with its default options.
#include "tests/engines/core/fixture.h"

__attribute__((weak)) const char *const VARIANTS[] = {"", NULL};
