#include "adapters/commands/play/session.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/game/job_rules.h"
#include "adapters/core/io/terminal/console.h"
#include "protocol/base/text.h"

// Checks the line, and notes who made each move. The referee has a loop of its own, since `load`
// comes from a callback of the main one.
static bool replay(Session *session, GameLine *line, int64_t board_seed, uint8_t *movers,
                   Error *error) {
    Referee *referee = referee_new(NULL, session->referee_command, &line->rules);
    const Situation *situation = referee_situation(referee);
    bool ok = await(referee_set(referee, line->start, (Words){0}), error);
    if (ok && board_seed != NO_LIMIT && referee_seed_board(referee, board_seed))
        ok = await(referee_set(referee, line->start, (Words){0}), error);
    if (ok && session->engine) {
        job_rules_bind(session->engine, referee);
        ok = job_rules_check_two_players(referee, line->game, error);
    }
    if (ok) {
        job_rules_complete(&line->rules, referee, line->game);
        line_set_start(line, situation->fen);
    }
    if (ok && session->sides.count == 0) {
        session->sides = words_copy(situation->sides);
        session->rule_names = words_copy(situation->rules);
    }
    for (size_t i = 0; ok && i < line->moves.count; i++) {
        movers[i] = (uint8_t)situation->side;
        ok = await(referee_play(referee, line->moves.at[i]), error) ||
             fail(error, "move %zu: %s", i + 1, error->text);
    }
    referee_free(referee);
    return ok;
}

bool session_adopt(Session *session, GameLine *line, int64_t board_seed, Error *error) {
    uint8_t *movers = allocate(DEFAULT_MAX_MOVES + 1, 1);
    bool ok = replay(session, line, board_seed, movers, error);
    line_free(ok ? &session->line : line);
    free(ok ? session->movers : movers);
    if (ok) {
        session->line = *line;
        session->movers = movers;
    }
    return ok;
}

bool session_is_person(const Session *session, int side) {
    return !session->engine || side != session->engine_side;
}

bool session_is_rule(const Session *session, const char *option) {
    return names_find(NAMES_OF(session->rule_names.at, session->rule_names.count), option) >= 0;
}

static void on_position(void *context, const GameLoop *game) {
    Session *session = context;
    const Situation *situation = referee_situation(game->referee);
    size_t ply = session->line.moves.count;
    if (situation->moves.count > ply) {
        const char *move = words_append(&session->line.moves, situation->moves.at[ply]);
        if (!session_is_person(session, session->movers[ply]))
            printf("%s plays %s\n", session->sides.at[session->movers[ply]], move);
        fflush(stdout);
    }
    session->movers[situation->moves.count] = (uint8_t)situation->side;
    session->level_on_trial = false;
}

static void on_end(void *context, const char *problem) {
    (void)problem;
    ((Session *)context)->paused = true;
}

// Every process starts afresh, since the rules or the level may have changed.
static void end_game(Session *session) {
    if (!session->game.referee)
        return;
    Seat **seats[] = {&session->seats[0], &session->seats[1], &session->advice};
    for (size_t i = 0; i < COUNT(seats); i++) {
        seat_free(*seats[i]);
        *seats[i] = NULL;
    }
    referee_free(session->game.referee);
    game_free(&session->game);
    session->game.referee = NULL;
}

static void start_game(Session *session) {
    end_game(session);
    const GameLine *line = &session->line;
    session->style = (HumanStyle){line->game, session, PLAY_COMMANDS, PLAY_COMMAND_COUNT};
    for (int side = 0; side < 2; side++)
        session->seats[side] = session_is_person(session, side)
                                   ? human_seat_new(&session->person, &session->style)
                                   : seat_new(session->engine, NULL);
    GameSetup setup = {&line->rules, .seed = session->seed++, .board_seed = NO_LIMIT};
    GameSpec spec = {line->start,       line->moves, {setup, setup},
                     DEFAULT_MAX_MOVES, session,     on_position};
    session->paused = session->restart = false;
    game_init(&session->game, referee_new(loop_main(), session->referee_command, &line->rules));
    referee_want_drawings(session->game.referee);
    future_then(game_start(&session->game, session->seats[0], session->seats[1], &spec), on_end,
                session);
}

static void announce(Session *session) {
    const GameLoop *game = &session->game;
    const char *score = referee_situation(game->referee)->score;
    human_seat_draw(session->seats[!session_is_person(session, 0)]);
    if (game->result == RESULT_NONE)
        printf("The game has stopped");
    else if (game->result == RESULT_DRAW)
        printf("The game is drawn");
    else
        printf("%s wins", session->sides.at[game->result == RESULT_P2_WIN]);
    if (game->detail.text[0])
        printf(": %s", game->detail.text);
    else if (game->reason == REASON_RESIGN)
        printf(" by resignation");
    else if (score && strtod(score, NULL) != 0)
        printf(" (score %g)", strtod(score, NULL));
    puts(".");
}

// Returns true if there is more to play.
static bool ask_what_next(Session *session) {
    while (!session->restart) {
        if (!await(console_request("new, undo, level, save, load or quit> "), &(Error){0}) ||
            text_same_name(console_line(), "quit"))
            return false;
        char *line = console_line();
        char *argument = line + strcspn(line, " ");
        if (*argument)
            *argument++ = '\0';
        int index = names_find(NAMES_OF(PLAY_COMMANDS, PLAY_COMMAND_COUNT), line);
        if (index >= 0)
            PLAY_COMMANDS[index].run(session, NULL, argument + strspn(argument, " "));
        else if (*line)
            puts("The game is over.");
    }
    return true;
}

static bool person_left(const Session *session) {
    for (int side = 0; side < 2; side++)
        if (session_is_person(session, side) && human_seat_left(session->seats[side]))
            return true;
    return false;
}

static void undo_level(Session *session) {
    printf("The level stays as it was: %s\n", session->game.detail.text);
    pairs_replace(&session->engine->options, &session->options_before_level);
    session->level_on_trial = false;
}

bool session_run(Session *session, Error *error) {
    for (bool first = true;; first = false) {
        start_game(session);
        if (!loop_until(loop_main(), &session->paused, INFINITY) || person_left(session))
            return true;
        if (session->restart)
            continue;
        if (first && !session->game.started)
            return fail(error, "%s", session->game.detail.text);
        if (session->level_on_trial) {
            undo_level(session);
            continue;
        }
        announce(session);
        if (!ask_what_next(session))
            return true;
    }
}

void session_free(Session *session) {
    end_game(session);
    console_close();
    words_clear(&session->sides);
    words_clear(&session->rule_names);
    line_free(&session->line);
    player_free(&session->person);
    player_free(&session->adviser);
    pairs_clear(&session->options_before_level);
    free(session->movers);
    free(session->own_file);
}
