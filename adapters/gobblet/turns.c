// When to move, at a manager that may or may not prompt, echo moves or announce the end.
#include <math.h>
#include <stdlib.h>

#include "adapters/core/io/text/text_builder.h"
#include "adapters/gobblet/gobblet_client.h"

enum { LEAST_MARGIN_MS = 50, MOST_MARGIN_MS = 1000 };

static const Situation *situation_of(const GobbletClient *gobblet) {
    return referee_situation(gobblet->client.referee);
}

static const char *side_name(int side) {
    return side ? "Black" : "White";
}

void gobblet_send(GobbletClient *gobblet, const char *form, const char *move) {
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    while (*form) {
        const char *after_name = text_after(form, "{name}"),
                   *after_move = text_after(form, "{move}");
        fputs(after_name   ? gobblet->client.settings.name
              : after_move ? move
                           : (char[]){*form, 0},
              out);
        form = after_name ? after_name : after_move ? after_move : form + 1;
    }
    char *line = text_end(&builder);
    channel_send(gobblet->client.channel, "%s", line);
    free(line);
}

static void stop_thinking(GobbletClient *gobblet) {
    client_cancel(&gobblet->client);
    timer_cancel(&gobblet->grace);
    gobblet->thinking = false;
}

static void note_move(GobbletClient *gobblet, const char *move, bool ours) {
    snprintf(gobblet->last_move, MOVE_SIZE, "%s", move);
    gobblet->last_was_ours = ours;
    gobblet->turn_began = now_ms();
}

static void on_move(Client *client, const char *move) {
    GobbletClient *gobblet = (GobbletClient *)client;
    Error error;
    gobblet_send(gobblet, gobblet->send, move);
    gobblet->moved_unprompted = !gobblet->prompted;
    gobblet->prompted = false;
    if (text_equal(move, "resign")) // it stays `thinking`, so that nobody is asked again
        return;
    gobblet->thinking = false;
    note_move(gobblet, move, true);
    if (!await(referee_play(client->referee, gobblet->last_move), &error))
        client_fail(client, "%s", error.text);
}

static Words moves_not_refused(GobbletClient *gobblet) {
    Words legal = situation_of(gobblet)->legal, refused = gobblet->refused;
    words_clear(&gobblet->choices);
    for (size_t i = 0; refused.count > 0 && i < legal.count; i++)
        if (words_index(refused, legal.at[i]) < 0)
            words_append(&gobblet->choices, legal.at[i]);
    return gobblet->choices;
}

static void think(void *context) {
    GobbletClient *gobblet = context;
    Client *client = &gobblet->client;
    const Situation *situation = situation_of(gobblet);
    Error error;
    timer_cancel(&gobblet->grace);
    if (situation->result == RESULT_DRAW && !follow_from_here(client->referee, &error)) {
        client_fail(client, "%s", error.text);
        return;
    }
    double limit = (double)gobblet->limit_ms;
    double margin = fmin(fmax(limit / 5, LEAST_MARGIN_MS), MOST_MARGIN_MS);
    FailsafeRequest request = {situation->start, situation->moves,
                               failsafe_limits(&client->settings.engine),
                               fmax(gobblet->turn_began + limit - margin - now_ms(), 1)};
    if (request.limits.movetime == NO_LIMIT && request.limits.depth == NO_LIMIT)
        request.limits.movetime = gobblet->limit_ms;
    request.limits.searchmoves = moves_not_refused(gobblet);
    gobblet->thinking = true;
    client_ask(client, &request);
}

// How long to wait for a prompt before moving without one.
static double grace_ms(const GobbletClient *gobblet) {
    bool may_be_over = situation_of(gobblet)->result == RESULT_DRAW || gobblet->refused.count > 0;
    double half_of_limit = (double)gobblet->limit_ms / 2;
    if (gobblet->prompts == PROMPTS_ALWAYS || (gobblet->habit == PROMPTS_ALWAYS && may_be_over))
        return INFINITY;
    if (gobblet->habit == PROMPTS_ALWAYS && !*gobblet->last_move)
        return half_of_limit; // the opponent may not be there yet
    bool never = gobblet->prompts == PROMPTS_NEVER || gobblet->habit == PROMPTS_NEVER;
    return never && !may_be_over ? 0 : fmin((double)gobblet->grace_ms, half_of_limit);
}

void turns_consider(GobbletClient *gobblet) {
    const Situation *situation = situation_of(gobblet);
    if (!gobblet->in_game || gobblet->thinking || gobblet->client.outcome.settled ||
        situation->side != gobblet->side || situation->result < RESULT_DRAW)
        return;
    double wait = gobblet->prompted ? 0 : gobblet->turn_began + grace_ms(gobblet) - now_ms();
    if (wait > 0)
        timer_set(&gobblet->grace, wait);
    else
        think(gobblet);
}

void turns_begin_game(GobbletClient *gobblet, int side) {
    Client *client = &gobblet->client;
    Error error;
    stop_thinking(gobblet);
    gobblet->in_game = true;
    gobblet->side = side;
    gobblet->prompted = gobblet->moved_unprompted = false;
    words_clear(&gobblet->refused);
    note_move(gobblet, "", false);
    if (!await(referee_set(client->referee, NULL, (Words){0}), &error))
        client_fail(client, "%s", error.text);
    else if (client->settings.watch)
        print_line(stdout, "A new game%s%s", *gobblet->opponent ? ": " : "", gobblet->opponent);
    else
        client_begin_game(client, side_name(side), gobblet->opponent);
}

static void draw_board(const GobbletClient *gobblet) {
    putchar('\n');
    board_draw(stdout, "gobblet", situation_of(gobblet));
    fflush(stdout);
}

void turns_end_game(GobbletClient *gobblet, Result said) {
    static const char *const OUTCOMES[] = {"White won", "Black won", "drawn", "ended"};
    Client *client = &gobblet->client;
    if (!gobblet->in_game)
        return;
    stop_thinking(gobblet);
    gobblet->in_game = false;
    Result result = said != RESULT_NONE ? said : situation_of(gobblet)->result;
    if (client->settings.human)
        draw_board(gobblet);
    if (client->settings.watch)
        print_line(stdout, "Game %lld: %s%s%s", (long long)++client->games, gobblet->opponent,
                   *gobblet->opponent ? ": " : "", OUTCOMES[result]);
    else
        client_end_game(client, result, gobblet->side, side_name(gobblet->side), gobblet->opponent);
    gobblet->opponent[0] = '\0';
}

void turns_hear_prompt(GobbletClient *gobblet) {
    if (gobblet->client.settings.watch)
        return;
    if (!gobblet->in_game)
        turns_begin_game(gobblet, 0);
    if (gobblet->prompts != PROMPTS_NEVER)
        gobblet->habit = PROMPTS_ALWAYS;
    if (gobblet->moved_unprompted) {
        gobblet->moved_unprompted = false;
        channel_log("gobblet", "#",
                    "this prompt is for the move already sent: try `prompts = yes`");
        return;
    }
    gobblet->prompted = true;
    gobblet->turn_began = now_ms();
    if (situation_of(gobblet)->result < RESULT_DRAW)
        print_warning("the manager asks for a move, but by our rules the game is over");
}

// No piece can follow the one just moved from the same cell to the same cell, so the same four
// digits again are always an echo.
bool turns_hear_move(GobbletClient *gobblet, const char *move) {
    Client *client = &gobblet->client;
    Error error;
    if (!gobblet->in_game && move[0] == '5')
        turns_begin_game(gobblet, client->settings.watch ? NO_SIDE : 1);
    if (!gobblet->in_game || text_equal(move, gobblet->last_move))
        return gobblet->in_game;
    if (situation_of(gobblet)->side == gobblet->side)
        return false;
    if (!follow_move(client->referee, move, &error)) {
        print_warning("ignoring a move from the manager: %s", error.text);
        return false;
    }
    if (gobblet->moved_unprompted)
        gobblet->habit = PROMPTS_NEVER;
    gobblet->moved_unprompted = false;
    words_clear(&gobblet->refused);
    note_move(gobblet, move, false);
    if (client->settings.watch || client->settings.human)
        print_line(stdout, "%s played %s", side_name(!situation_of(gobblet)->side), move);
    if (client->settings.watch)
        draw_board(gobblet);
    return true;
}

bool turns_hear_refusal(GobbletClient *gobblet) {
    Error error;
    if (!gobblet->in_game || !gobblet->last_was_ours)
        return false;
    print_warning("the manager refused our move %s; taking it back", gobblet->last_move);
    words_append(&gobblet->refused, gobblet->last_move);
    gobblet->last_move[0] = '\0';
    gobblet->last_was_ours = gobblet->moved_unprompted = false;
    gobblet->turn_began = now_ms();
    const Situation *situation = situation_of(gobblet);
    Words earlier = {situation->moves.at, situation->moves.count - 1};
    if (!await(referee_set(gobblet->client.referee, situation->start, earlier), &error))
        client_fail(&gobblet->client, "%s", error.text);
    else if (moves_not_refused(gobblet).count == 0)
        client_fail(&gobblet->client, "the manager refuses every move; --log shows its words");
    return true;
}

void turns_init(GobbletClient *gobblet) {
    gobblet->client.dialect.on_move = on_move;
    gobblet->side = NO_SIDE;
    timer_init(&gobblet->grace, loop_main(), think, gobblet);
}

void turns_free(GobbletClient *gobblet) {
    timer_free(&gobblet->grace);
    words_clear(&gobblet->refused);
    words_clear(&gobblet->choices);
}
