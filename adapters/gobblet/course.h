// What the assignment says of its game manager, and the first line by which ours is known.
#pragma once

enum { GOBBLET_PORT = 9999, GOBBLET_MOVE_MS = 25000 };

#define GOBBLET_BANNER "PLYWOOD GOBBLET 1"
