#include "adapters/core/game/seats/human_seat.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/terminal/console.h"
#include "protocol/base/text.h"

enum { SCREEN_WIDTH = 78 };

typedef struct {
    Seat seat;
    const HumanStyle *style;
    const Situation *situation;
    bool asking, left;
} HumanSeat;

void style_draw(const HumanStyle *style, const Situation *situation) {
    putchar('\n');
    if (style->draw)
        style->draw(style->context, situation);
    else
        board_draw(stdout, style->game, situation);
}

const char *style_side_name(const HumanStyle *style, const Situation *situation, int side) {
    return style->sides[side] ? style->sides[side] : situation->sides.at[side];
}

char *style_move_name(const HumanStyle *style, const char *move) {
    return style->to_person ? style->to_person(style->context, move) : text_copy(move);
}

static const char *notation_of(const HumanStyle *style) {
    return style->notation ? style->notation : board_notation(style->game);
}

void human_seat_draw(Seat *seat) {
    const HumanSeat *human = (HumanSeat *)seat;
    if (human->situation)
        style_draw(human->style, human->situation);
}

static bool show_board(void *context, Seat *seat, const char *argument) {
    (void)context, (void)argument;
    human_seat_draw(seat);
    return true;
}

static bool list_moves(void *context, Seat *seat, const char *argument) {
    (void)context, (void)argument;
    const HumanSeat *human = (HumanSeat *)seat;
    Words legal = human->situation->legal;
    for (int width = 0; legal.count > 0;) {
        char *shown = style_move_name(human->style, words_take(&legal));
        text_make_printable(shown);
        width += printf("%s", shown) + 1;
        if (legal.count == 0 || width + (int)strlen(shown) > SCREEN_WIDTH)
            width = 0;
        putchar(width ? ' ' : '\n');
        free(shown);
    }
    return true;
}

static bool resign(void *context, Seat *seat, const char *argument) {
    (void)context, (void)argument;
    seat_move(seat, "resign", NULL);
    return false;
}

static bool leave(void *context, Seat *seat, const char *argument) {
    (void)context, (void)argument;
    ((HumanSeat *)seat)->left = true;
    seat_fault(seat, REASON_RESIGN, FAULT_SETUP, "left before the game was over");
    return false;
}

static bool show_help(void *context, Seat *seat, const char *argument);

static const HumanCommand COMMANDS[] = {
    {"moves", "", "list the legal moves", list_moves},
    {"board", "", "draw the board again", show_board},
    {"resign", "", "give up this game", resign},
    {"quit", "", "leave", leave},
    {"help", "", "show this list", show_help},
};

// The caller's come first. NULL after the last.
static const HumanCommand *command_at(const HumanStyle *style, size_t index) {
    if (index < style->command_count)
        return &style->commands[index];
    index -= style->command_count;
    return index < COUNT(COMMANDS) ? &COMMANDS[index] : NULL;
}

static bool show_help(void *context, Seat *seat, const char *argument) {
    (void)context, (void)argument;
    const HumanStyle *style = ((HumanSeat *)seat)->style;
    puts(notation_of(style));
    const HumanCommand *command;
    for (size_t i = 0; (command = command_at(style, i)); i++)
        printf("  %-7s%-7s%s\n", command->name, command->argument ? command->argument : "",
               command->help);
    return true;
}

static void explain(const HumanSeat *human, const char *typed, const char *move) {
    Error why;
    if (!move)
        error_set(&why, "'%.60s' is not a move. %s", typed, notation_of(human->style));
    else if (human->style->to_engine) // the board's own explanation would use other coordinates
        error_set(&why, "'%.60s' is not a legal move here.", typed);
    else
        board_explain(human->style->game, human->situation, move, &why);
    printf("%s\nTry `moves` or `help`.\n", why.text);
}

// People also write `a2 a1`, `a2-a1` and `2,3,4,4`.
static char *without_separators(const char *typed) {
    char *move = text_copy(typed), *end = move;
    for (const char *at = typed; *at; at++)
        if (at == typed || !strchr(" -,", *at))
            *end++ = *at;
    *end = '\0';
    return move;
}

static bool try_move(HumanSeat *human, const char *typed) {
    const HumanStyle *style = human->style;
    char *move = style->to_engine ? style->to_engine(style->context, typed)
                 : situation_legal(human->situation, typed) ? text_copy(typed)
                                                            : without_separators(typed);
    bool legal = move && situation_legal(human->situation, move);
    if (legal)
        seat_move(&human->seat, move, NULL);
    else
        explain(human, typed, move);
    free(move);
    return legal;
}

// Returns true if the person is to be asked again.
static bool obey(HumanSeat *human, const char *line) {
    size_t length = strcspn(line, " ");
    char *name = must_exist(strndup(line, length));
    const HumanCommand *command;
    for (size_t i = 0; (command = command_at(human->style, i)); i++)
        if (text_same_name(command->name, name))
            break;
    free(name);
    if (!command)
        return !*line || !try_move(human, line);
    return command->run(human->style->context, &human->seat,
                        line + length + strspn(line + length, " "));
}

static void on_line(void *context, const char *problem) {
    HumanSeat *human = context;
    human->asking = false;
    if (obey(human, problem ? "quit" : console_line()))
        human_seat_prompt(&human->seat);
}

void human_seat_prompt(Seat *seat) {
    HumanSeat *human = (HumanSeat *)seat;
    char *prompt = text_format(
        "%s> ", style_side_name(human->style, human->situation, human->situation->side));
    human->asking = true;
    future_then(console_request(prompt), on_line, human);
    free(prompt);
}

static void reset(Seat *seat, bool gently) {
    (void)gently;
    HumanSeat *human = (HumanSeat *)seat;
    if (human->asking)
        console_cancel();
    human->asking = false;
}

static void begin(Seat *seat) {
    HumanSeat *human = (HumanSeat *)seat;
    reset(seat, true);
    human->situation = NULL;
    human->left = false;
    seat_ready(seat);
}

static void observe(Seat *seat, const Situation *situation) {
    ((HumanSeat *)seat)->situation = situation;
}

static void ask(Seat *seat, const Situation *situation, const Limits *limits) {
    (void)limits;
    observe(seat, situation);
    human_seat_draw(seat);
    if (!board_style(((HumanSeat *)seat)->style->game))
        list_moves(NULL, seat, "");
    human_seat_prompt(seat);
}

static void end(Seat *seat, Result result) {
    (void)result;
    reset(seat, true);
}

Seat *human_seat_new(const Player *player, const HumanStyle *style) {
    static const SeatKind KIND = {sizeof(HumanSeat),     begin, ask, reset, observe, .end = end,
                                  .keeps_own_time = true};
    Seat *seat = seat_new(player, &KIND);
    ((HumanSeat *)seat)->style = style;
    return seat;
}

bool human_seat_left(const Seat *seat) {
    return ((const HumanSeat *)seat)->left;
}
