// This process: its limits, its share of the CPU, and the signals that it gets.
#pragma once

#include <stdbool.h>

// Makes room for many children's pipes, and keeps them off the standard streams' numbers.
void prepare_for_children(void);

void yield_cpu(void);

typedef enum { ON_INTERRUPT, ON_TERMINATE, ON_HANG_UP, ON_QUIT, ON_USER, ON_CONTINUE } SystemSignal;

// What an event loop knows it by.
int signal_number(SystemSignal which);
bool signal_is_ignored(SystemSignal which);
