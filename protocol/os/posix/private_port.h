// A listening socket in a sandbox's own network (a Linux network namespace). The program there
// finds us at its usual port on 127.0.0.1, whoever else has that port, and can reach nothing else.
#pragma once

#include <sys/types.h>

// `member` is a process in that network. Returns the socket, or -1 with errno set.
int private_port_listen(pid_t member, int port);
