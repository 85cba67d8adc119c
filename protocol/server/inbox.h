// The engine's input: commands wait here in order, while a search can look ahead for `stop`.
#pragma once

#include "protocol/base/words.h"
#include "protocol/message.h"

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

// It starts as all zeros.
typedef struct {
    Command *first, **end; // `end` is the last command's `next`
    size_t queued_bytes;
    size_t waiting[URGENT_NOT + 1];
    struct {
        size_t length;
        const char *fault;
        char text[LINE_LIMIT + 2]; // its pages cost no memory until a long line touches them
    } line;                        // the one that has not ended yet
} Inbox;

void inbox_add(Inbox *inbox, const char *bytes, size_t size);

// The next command, or NULL.
Command *inbox_take(Inbox *inbox);
void command_free(Command *command);

bool inbox_holds(const Inbox *inbox, Urgency urgency);

// Takes one such command out of the queue, if there is one.
bool inbox_remove(Inbox *inbox, Urgency urgency);
