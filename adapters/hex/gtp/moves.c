#include "adapters/hex/gtp/moves.h"

#include "protocol/base/text.h"

Stones gtp_history_board(const GtpHistory *history, int next_colour) {
    Stones stones = stones_empty(history->size);
    for (int i = 0; i < history->count; i++) {
        const Step *step = &history->steps[i];
        int follower = i + 1 < history->count ? step[1].colour : next_colour;
        if (step->kind == STEP_STONE)
            stones.at[step->cell.row][step->cell.col] = hex_symbol(step->colour);
        else if (step->kind == STEP_SWAP && follower != step->colour)
            stones = stones_exchanged(&stones);
    }
    return stones;
}

int gtp_history_next_colour(const GtpHistory *history) {
    if (history->count == 0)
        return HEX_BLACK;
    const Step *last = &history->steps[history->count - 1];
    return last->kind == STEP_SWAP_SIDES ? last->colour : !last->colour;
}

static bool may_swap(const GtpHistory *history, int colour) {
    const Step *first = &history->steps[0];
    return history->count == 1 && first->kind == STEP_STONE && first->colour != colour;
}

bool gtp_history_play(GtpHistory *history, int colour, const char *move, Error *error) {
    Step step = {STEP_PASS, colour};
    if (history->count == MOST_STEPS)
        return fail(error, "the game is too long");
    if (hex_is_swap(move)) {
        if (!may_swap(history, colour))
            return fail(error, "only the opponent's first stone can be swapped");
        step.kind = text_same_name(move, "swap-sides") ? STEP_SWAP_SIDES : STEP_SWAP;
    } else if (!text_same_name(move, "pass")) {
        Stones stones = gtp_history_board(history, colour);
        step.kind = STEP_STONE;
        if (!hex_cell_parse(move, history->size, &step.cell, error) ||
            !stones_place(&stones, step.cell, colour, error))
            return false;
    }
    history->steps[history->count++] = step;
    return true;
}
