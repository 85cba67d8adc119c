// The engine's input: commands wait here in order, while a search can look ahead for `stop`.
// Nothing here needs a thread, since a search polls about once a millisecond.
#pragma once

#include "protocol/base/words.h"

// The commands that do not wait for a search to end.
typedef enum { URGENT_ISREADY, URGENT_STOP, URGENT_PONDERHIT, URGENT_QUIT, URGENT_NOT } Urgency;

typedef struct Command {
    Words words;       // never empty
    const char *fault; // why the line cannot be obeyed, or NULL
    double read_at;
    Urgency urgency;
    size_t size;
    struct Command *next;
} Command;

// Queues these lines in place of standard input.
void inbox_use_lines(Words lines);

// Waits for the next command; NULL at the end of input.
Command *inbox_next(void);
void command_free(Command *command);

// Flushes the output and queues any input, waiting for some if asked.
// Exits the program when nobody reads its output any more.
void inbox_poll(bool wait);

bool inbox_is_empty(void);
bool inbox_holds(Urgency urgency);

// Takes one such command out of the queue, if there is one.
bool inbox_remove(Urgency urgency);

// Whether no further command can arrive until some are taken out, or ever.
bool inbox_is_sealed(void);
