// Shows a run as it goes: as a list of steps, as a board for each, or animated on a terminal.
#pragma once

#include "adapters/core/game/seats/human_seat.h"

typedef enum { SHOW_STEPS, SHOW_BOARDS, SHOW_SUMMARY } Detail;

typedef struct {
    const HumanStyle *style;
    int detail;
    int64_t delay; // between the frames of an animation, in ms; 0 for none
    int height;    // of the frame to draw over, or 0
    bool animated;
} Viewer;

// A person's prompts would get in the way of an animation.
void viewer_begin(Viewer *viewer, const Situation *situation, bool with_person);

// Draws the board after a step, if that is wanted. The caller then writes one line below it.
void viewer_step(Viewer *viewer, const Situation *situation);

// Leaves the final board, and the list of moves, on the screen.
void viewer_end(Viewer *viewer, const Situation *situation);
