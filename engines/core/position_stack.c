#include "engines/core/position_stack.h"

PositionStack *position_stack_new(const Words *fen, Error *error) {
    PositionStack *stack = allocate(1, sizeof *stack);
    if (fen ? position_parse(&stack->position, *fen, error)
            : position_start(&stack->position, error))
        return stack;
    if (fen)
        error_set(error, "fen '%.60s': %s", fen->count ? fen->at[0] : "", error->text);
    free(stack);
    return NULL;
}

static void pop_to(PositionStack *stack, const PositionStack *kept) {
    while (stack != kept) {
        PositionStack *below = stack->below;
        free(stack);
        stack = below;
    }
}

void position_stack_free(PositionStack *stack) {
    pop_to(stack, NULL);
}

static const char *why_illegal(const Position *position, const char *text) {
    if (position_result(position) != RESULT_NONE)
        return "the game is over";
    const char *rule = GAME.broken_rule ? GAME.broken_rule(position, text) : NULL;
    if (rule)
        return rule;
#if defined(OBSERVATION_SIZE) && !defined(HAS_MOVE_PARSE) // it can read only the legal moves
    return "not one of the legal moves";
#endif
    return move_parse(position, text) == NO_MOVE ? "not a move on this board"
                                                 : "the rules do not allow it here";
}

Move legal_move_named(const Position *position, const char *text, Error *error) {
    Move moves[MAX_MOVES], move = move_parse(position, text);
    int count = position_moves(position, moves);
    for (int i = 0; i < count; i++)
        if (moves[i] == move)
            return move;
    error_set(error, "illegal move '%.60s': %s", text, why_illegal(position, text));
    return NO_MOVE;
}

bool position_stack_play(PositionStack **stack, Words moves, Error *error) {
    PositionStack *last = *stack;
    for (size_t i = 0; i < moves.count; i++) {
        Move move = legal_move_named(&last->position, moves.at[i], error);
        if (move == NO_MOVE) {
            pop_to(last, *stack);
            return false;
        }
        PositionStack *next = must_exist(malloc(sizeof *next));
        next->below = last;
        position_play(&next->position, &last->position, move);
        last = next;
    }
    *stack = last;
    return true;
}
