// Standard input and output, for a program that has no event loop and no second thread.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Makes a write to a closed pipe or beyond a file's size limit fail, and not end the program.
void survive_failed_writes(void);

bool input_is_terminal(void);

// Whether nobody reads standard output any more.
bool output_is_closed(void);

typedef enum { INPUT_OPEN, INPUT_ENDED, OUTPUT_CLOSED } StreamState;

// Reads at most `*size` bytes of pending input, and sets `*size` to how many there were. With
// `wait`, blocks until there is some, or the state changes.
StreamState input_read(char *bytes, size_t *size, bool wait);
