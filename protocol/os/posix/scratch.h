#pragma once

#include "protocol/os/scratch.h"

// Lets other users read a scratch folder, or also write in it. Any other path is left alone.
void scratch_share(const char *path, bool writable);
