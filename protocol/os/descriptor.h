// One end of a pipe or a socket, as an event loop watches it.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// Standard input, output and error come first.
enum { LAST_STANDARD_DESCRIPTOR = 2 };

// Of a stream that has not been read from. Ask only once, and leave the closing to the stream.
int descriptor_of(FILE *in);

// Reads at most `*size` bytes, and sets `*size` to how many there were, which may be none.
// Returns false once the stream has ended or failed.
bool descriptor_read(int descriptor, char *bytes, size_t *size);

// The same for writing.
bool descriptor_write(int descriptor, const char *bytes, size_t *size);

// Returns whether a read would now return at once.
bool descriptor_wait(int descriptor, int milliseconds);

// Makes readable all that the other side has written so far.
void descriptor_catch_up(int descriptor);

// Turns off Nagle's algorithm, so that a short line never waits. Accepted sockets inherit it.
void socket_send_at_once(int socket);

// Why the last call on a socket failed.
const char *socket_problem(void);

void descriptor_close(int descriptor);
