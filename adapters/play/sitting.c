#include "adapters/play/sitting.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/play/console.h"
#include "protocol/text.h"

// The referee has a loop of its own, since `load` comes from a callback of the main one.
static bool replay(const char *command, Line *line, int64_t board_seed, uint8_t *movers,
                   Error *error) {
    struct event_base *base = loop_new();
    Referee *referee = referee_new(base, command, &line->rules);
    const Situation *situation = referee_situation(referee);
    bool ok = referee_set_now(referee, line->start, (Words){0}, error);
    if (ok && board_seed != NO_LIMIT && referee_seed_board(referee, board_seed))
        ok = referee_set_now(referee, line->start, (Words){0}, error);
    if (ok)
        line_set_start(line, situation->fen);
    for (size_t i = 0; ok && i < line->moves.count; i++) {
        movers[i] = (uint8_t)situation->side;
        ok = referee_play_now(referee, line->moves.at[i], error) ||
             fail(error, "move %zu: %s", i + 1, error->text);
    }
    referee_free(referee);
    event_base_free(base);
    return ok;
}

bool sitting_adopt(Sitting *sitting, Line *line, int64_t board_seed, Error *error) {
    uint8_t *movers = allocate(DEFAULT_MAX_MOVES + 1, 1);
    bool ok = replay(sitting->referee_command, line, board_seed, movers, error);
    line_free(ok ? &sitting->line : line);
    free(ok ? sitting->movers : movers);
    if (ok) {
        sitting->line = *line;
        sitting->movers = movers;
    }
    return ok;
}

bool sitting_is_person(const Sitting *sitting, int side) {
    return !sitting->engine || side != sitting->engine_side;
}

static void on_position(void *context, const Game *game) {
    Sitting *sitting = context;
    const Situation *situation = referee_situation(game->referee);
    size_t ply = sitting->line.moves.count;
    if (situation->moves.count > ply) {
        const char *move = words_append(&sitting->line.moves, situation->moves.at[ply]);
        if (!sitting_is_person(sitting, sitting->movers[ply]))
            printf("%s plays %s\n", board_side_name(sitting->line.game, sitting->movers[ply]),
                   move);
        fflush(stdout);
    }
    sitting->movers[situation->moves.count] = (uint8_t)situation->side;
    sitting->level_on_trial = false;
}

static void on_end(void *context, Game *game) {
    (void)game;
    ((Sitting *)context)->paused = true;
}

static void draw(void *context, const Board *board) {
    const Sitting *sitting = context;
    Board known = *board;
    known.last_mover = board->last_move ? sitting->movers[sitting->line.moves.count - 1] : 0;
    putchar('\n');
    board_draw(stdout, &known);
}

// Every process starts afresh, since the rules or the level may have changed.
static void clear_table(Sitting *sitting) {
    if (!sitting->game.referee)
        return;
    Seat **seats[] = {&sitting->seats[0], &sitting->seats[1], &sitting->advice};
    for (size_t i = 0; i < COUNT(seats); i++) {
        seat_free(*seats[i]);
        *seats[i] = NULL;
    }
    referee_free(sitting->game.referee);
    game_free(&sitting->game);
    sitting->game.referee = NULL;
}

static void start_game(Sitting *sitting) {
    clear_table(sitting);
    const Line *line = &sitting->line;
    sitting->style =
        (HumanStyle){line->game, sitting, PLAY_COMMANDS, PLAY_COMMAND_COUNT, .draw = draw};
    for (int side = 0; side < 2; side++)
        sitting->seats[side] = sitting_is_person(sitting, side)
                                   ? human_seat_new(&sitting->person, &sitting->style)
                                   : seat_new(sitting->engine, NULL);
    Briefing briefing = {&line->rules, .seed = sitting->seed++, .board_seed = NO_LIMIT};
    GameSetup setup = {line->start, line->moves, {briefing, briefing}, DEFAULT_MAX_MOVES, sitting,
                       on_position, on_end};
    sitting->paused = sitting->restart = false;
    game_init(&sitting->game, referee_new(loop_main(), sitting->referee_command, &line->rules));
    game_start(&sitting->game, sitting->seats[0], sitting->seats[1], &setup);
}

static void announce(Sitting *sitting) {
    const Game *game = &sitting->game;
    const char *score = referee_situation(game->referee)->score;
    human_seat_draw(sitting->seats[!sitting_is_person(sitting, 0)]);
    if (game->result == RESULT_NONE)
        printf("The game has stopped");
    else if (game->result == RESULT_DRAW)
        printf("The game is drawn");
    else
        printf("%s wins", board_side_name(sitting->line.game, game->result == RESULT_P2_WIN));
    if (game->detail.text[0])
        printf(": %s", game->detail.text);
    else if (game->reason == REASON_RESIGN)
        printf(" by resignation");
    else if (score && strtod(score, NULL) != 0)
        printf(" (score %g)", strtod(score, NULL));
    puts(".");
}

// Returns true if there is more to play.
static bool ask_what_next(Sitting *sitting) {
    for (char *line; !sitting->restart; free(line)) {
        line = console_prompt("new, undo, level, save, load or quit> ");
        if (!line || text_same_name(line, "quit")) {
            free(line);
            return false;
        }
        char *argument = line + strcspn(line, " ");
        if (*argument)
            *argument++ = '\0';
        int index = names_find(NAMES_OF(PLAY_COMMANDS, PLAY_COMMAND_COUNT), line);
        if (index >= 0)
            PLAY_COMMANDS[index].run(sitting, NULL, argument + strspn(argument, " "));
        else if (*line)
            puts("The game is over.");
    }
    return true;
}

static bool person_left(const Sitting *sitting) {
    for (int side = 0; side < 2; side++)
        if (sitting_is_person(sitting, side) && human_seat_left(sitting->seats[side]))
            return true;
    return false;
}

static void undo_level(Sitting *sitting) {
    printf("The level stays as it was: %s\n", sitting->game.detail.text);
    pairs_clear(&sitting->engine->options);
    pairs_set_all(&sitting->engine->options, &sitting->options_before_level);
    sitting->level_on_trial = false;
}

bool sitting_run(Sitting *sitting, Error *error) {
    for (bool first = true;; first = false) {
        start_game(sitting);
        if (!loop_until(loop_main(), &sitting->paused, INFINITY) || person_left(sitting))
            return true;
        if (sitting->restart)
            continue;
        if (first && !sitting->game.started)
            return fail(error, "%s", sitting->game.detail.text);
        if (sitting->level_on_trial) {
            undo_level(sitting);
            continue;
        }
        announce(sitting);
        if (!ask_what_next(sitting))
            return true;
    }
}

void sitting_free(Sitting *sitting) {
    clear_table(sitting);
    console_close();
    line_free(&sitting->line);
    player_free(&sitting->person);
    player_free(&sitting->adviser);
    pairs_clear(&sitting->options_before_level);
    free(sitting->movers);
    free(sitting->own_file);
}
