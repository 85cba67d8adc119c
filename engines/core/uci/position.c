// The game in progress, and the commands `position` and `moves`.
#include <string.h>

#include "engines/core/position_stack.h"
#include "engines/core/uci/commands.h"
#include "protocol/base/text.h"

static PositionStack *stack; // NULL while there is no position
static bool is_given;        // if not, the board follows the options

// The last `position` command, while the board is still its result. Runners send the whole game
// before each move, so a command that extends the last one plays only its new moves.
static struct {
    char *text;
    size_t words;
} last;

static void forget_last(void) {
    free(last.text);
    last.text = NULL;
}

// The start position is made only when it is needed. So its options can be set one at a time, even
// if the values in between would make an impossible board.
void await_position(void) {
    forget_last();
    position_stack_free(stack);
    stack = NULL;
    is_given = false;
}

void drop_position(Server *server) {
    (void)server;
    await_position();
    is_given = true;
}

void follow_options(void) {
    forget_last();
    if (!is_given)
        await_position();
}

bool has_position(Error *error) {
    if (!stack && !is_given)
        return (stack = position_stack_new(NULL, error)) != NULL;
    return stack || fail(error, "there is no position, since the last one was refused");
}

const Position *current_position(void) {
    return &stack->position;
}

bool on_moves(Server *server, Words moves, Error *error) {
    (void)server;
    forget_last();
    if (!has_position(error) || !position_stack_play(&stack, moves, error))
        return false;
    is_given = true;
    return true;
}

static bool set_start(Server *server, Words start, Error *error) {
    drop_position(server);
    if (words_skip(&start, "fen"))
        return (stack = position_stack_new(&start, error)) != NULL;
    if (!words_skip(&start, "startpos"))
        return fail(error, "position needs 'startpos' or 'fen', not '%.60s'",
                    start.count ? start.at[0] : "");
    return no_more_words(&server->reply, start, error) && (stack = position_stack_new(NULL, error));
}

static bool extends_last(const char *text) {
    const char *rest = last.text ? text_after(text, last.text) : NULL;
    return rest && (!*rest || *rest == ' ') && strstr(last.text, " moves ");
}

bool on_position(Server *server, Words words, Error *error) {
    char *text = words_join(words);
    Words moves = words;
    bool ok = true;
    if (extends_last(text)) {
        moves = (Words){words.at + last.words, words.count - last.words};
    } else {
        ok = set_start(server, words_take_until(&moves, "moves"), error);
        words_skip(&moves, "moves");
    }
    ok = ok && on_moves(server, moves, error);
    last.text = ok ? text_copy(text) : NULL;
    last.words = words.count;
    free(text);
    return ok;
}
