// A listening socket in a network of a child's own (a Linux network namespace). The child finds
// us at its usual port on 127.0.0.1, whoever else has that port, and can reach nothing else.
#pragma once

#include "protocol/base/base.h"

typedef struct {
    int port;
    int ends[2]; // a socket pair, over which the child hands us the listening socket
} PrivatePort;

// Before the fork.
bool private_port_init(PrivatePort *private, int port, Error *error);

// A Confinement's `after_fork`. The new process exits if it cannot have its own network.
void private_port_enter(void *private);

// After the fork: returns the listening socket, or -1.
int private_port_take(PrivatePort *private, Error *error);
