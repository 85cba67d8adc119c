// Standard input and output.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// Makes a write to a closed pipe or beyond a file's size limit fail, and not end the program.
void survive_failed_writes(void);

bool stream_is_terminal(FILE *stream);

// Whether input is a terminal that we may read: a job in the background would be stopped.
bool has_keyboard(void);

// Of standard output; 0 if that is unknown.
typedef struct {
    int rows, columns;
} TerminalSize;

TerminalSize terminal_size(void);

// Whether nobody reads standard output any more.
bool output_is_closed(void);

typedef enum { INPUT_OPEN, INPUT_ENDED, OUTPUT_CLOSED } StreamState;

// For a program with no event loop and no second thread. Reads at most `*size` bytes of pending
// input, and sets `*size` to how many there were. With `wait`, blocks until there is some, or the
// state changes.
StreamState input_read(char *bytes, size_t *size, bool wait);
