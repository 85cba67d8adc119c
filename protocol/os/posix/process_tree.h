// The descendants of a process and what they use, as Linux's /proc tells it.
#pragma once

#include <sys/types.h>

#include "protocol/base/base.h"

// A walk ends at this size, so that a fork bomb cannot keep it going.
enum { LARGEST_TREE = 600 };

typedef struct {
    pid_t at[LARGEST_TREE]; // parents come before their children
    int count;
} Tree;

// Whether the system lists a process's children. If not, every tree is empty.
bool tree_is_known(void);

Tree tree_below(pid_t ancestor);

// Returns how many descendants there were.
int tree_signal(pid_t ancestor, int number);

// Of one process and its threads, on any system that tells.
double own_cpu_ms(pid_t pid);

// Of the descendants that have ended, and that it has waited for.
double ended_children_ms(pid_t pid);

// Both of these, for each process.
double tree_cpu_ms(const Tree *tree);

// Whether any thread has a CPU or waits for one.
bool tree_is_runnable(const Tree *tree);

// Processes and threads.
int64_t tree_tasks(const Tree *tree);

// Whether they hold more than `megabytes` of memory together, or one alone ever has.
bool tree_exceeds(const Tree *tree, int64_t megabytes);
