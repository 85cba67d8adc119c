// On Windows an event loop watches only sockets. So a thread relays each pipe to a pair of them.
#pragma once

#include "protocol/os/windows/system.h"

// Two connected sockets. A failure sets errno.
bool socket_pair(int ends[2]);

// These take over the handle, and return the socket that stands for it; or -1, with errno set.
int relay_from(HANDLE source);
int relay_to(HANDLE sink);

// For the main thread, and any socket. The first waits until its pipe is empty, if it has one. Call
// the second before closing it.
void relay_catch_up(int socket);
void relay_forget(int socket);
