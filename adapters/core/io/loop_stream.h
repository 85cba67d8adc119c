// Reads a pipe or a terminal through stdio, without holding up the main loop.
#pragma once

#include <stdio.h>

// Takes over a stream that has not been read from. While a read waits for bytes the main loop runs,
// so it is not for use inside a callback. An interruption makes the read fail.
FILE *loop_stream(FILE *in);
