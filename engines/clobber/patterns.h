// An n-tuple network that guesses the atomic weight of large groups: it adds one learned weight for
// every window of three by four cells that they touch, lying or standing.
#pragma once

#include "cgt/sum.h"

// A window is a number in base 3, four digits to a row: 0 is empty, 1 the mover's and 2 the
// other's.
enum { WINDOW_CELLS = 12, PATTERNS = 531441 };

// The weight of one up.
enum { UP = 96 };

// The board gets a border that windows can hang over. The longest is one column of 128.
enum { BORDER = 3, PADDED_CELLS = (MAX_CELLS + 3 * BORDER) * (1 + BORDER) + 64 };

typedef struct {
    int cols, stride, count;
    int32_t at[2][PADDED_CELLS]; // the window, lying and standing, that starts at each cell
} Windows;

extern int8_t pattern_weights[PATTERNS];

// Each class of windows that mirror each other, or do so with the colours exchanged, has one
// weight. Visits the first window of each, with its images: the last four are the opposites.
enum { WINDOW_IMAGES = 8 };
void visit_pattern_classes(void (*visit)(const int32_t images[WINDOW_IMAGES], void *context),
                           void *context);

// Unpacks the built-in weights, once.
void patterns_load(void);

// White is the mover.
void windows_of(const Position *board, Windows *windows);
int windows_weight(const Windows *windows);

// How much a move of White's would add to that.
int windows_gain(const Windows *windows, Move move);
