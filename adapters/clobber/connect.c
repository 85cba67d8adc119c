// `plywood connect clobber`: a client of the course's Tournament Moderator.
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/clobber/course.h"
#include "adapters/commands/connect/client.h"
#include "adapters/core/cli/commands.h"
#include "adapters/core/io/text/escape.h"

enum { HANDSHAKE_BOTH, HANDSHAKE_2014, HANDSHAKE_2016 };
static const char *const HANDSHAKE_NAMES[] = {"both", "2014", "2016"};

enum {
    SECONDS_2014 = 360,
    SECONDS_2016 = 240,
    CHARGE_MS = 60, // what the moderator may charge for an instant reply
    MOST_MARGIN_MS = 1000,
    SHORTEST_THINK_MS = 25,
    CLOCK_SHARES = 3 // one move gets at most one of these, so a hung engine cannot drain the clock
};

// Fields are known only by their position, since a greeting or a name may look like a keyword.
typedef enum {
    FIELD_COMMAND,
    FIELD_SIDE,
    FIELD_OPPONENT,
    FIELD_GREETING,
    FIELD_LAST_MOVE,
    FIELD_STATE,
    FIELD_SECONDS,
    FIELD_WINNER
} Field;

typedef struct {
    Client client;
    Course course;
    int handshake;
    const char *greeting;

    Field field;
    bool in_game;
    int side;
    double used_ms;
    char opponent[100], last_move[100];
} ClobberClient;

// In the handshake for both dialects, a 2016 moderator has taken STOCHASTIC for the first greeting.
static void begin_game(ClobberClient *clobber) {
    Client *client = &clobber->client;
    if (clobber->handshake != HANDSHAKE_BOTH || client->games > 0)
        channel_send(client->channel, "%s", clobber->greeting);
    clobber->in_game = true;
    clobber->used_ms = 0;
    client_begin_game(client, clobber->side ? "Black (AWAY)" : "White (HOME)", clobber->opponent);
}

static double less_margin(double milliseconds) {
    return milliseconds - CHARGE_MS - fmin(milliseconds / 10, MOST_MARGIN_MS);
}

// Enough is kept back to pay for an instant move with each stone that we have left.
static void set_time(const ClobberClient *clobber, const WireBoard *board,
                     FailsafeRequest *request) {
    const Course *course = &clobber->course;
    int stones = 0;
    for (const char *cell = board->cells; *cell; cell++)
        stones += *cell == "Pp"[board->side];
    double clock = less_margin(1000 * course->game_time - clobber->used_ms) - CHARGE_MS * stones;
    double move_limit = less_margin(1000 * fmin(course->move_time, course->max_move_time));
    Limits *limits = &request->limits;
    limits->time[0] = limits->time[1] = llround(fmax(clock, CLOCK_SHARES * SHORTEST_THINK_MS));
    limits->increment[0] = limits->increment[1] = 0;
    request->deadline_ms = fmax(fmin(clock / CLOCK_SHARES, move_limit), SHORTEST_THINK_MS);
    if (limits->movetime == NO_LIMIT && move_limit < clock / CLOCK_SHARES)
        limits->movetime = llround(request->deadline_ms);
}

static void think(ClobberClient *clobber, const char *state) {
    Client *client = &clobber->client;
    WireBoard board = {(int)clobber->course.rows, (int)clobber->course.cols};
    Error error;
    if (!wire_read_state(&board, state, clobber->last_move, clobber->course.symbols, &error)) {
        client_fail(client, "the moderator's board: %s", error.text);
        return;
    }
    WireText fen = wire_fen(&board);
    FailsafeRequest request = {fen.text, .limits = failsafe_limits(&client->settings.engine)};
    WireMove last;
    if (client->settings.human && wire_read_move(clobber->last_move, &last))
        print_line(stdout, "%s played %s", clobber->opponent, wire_move_name(last).text);
    set_time(clobber, &board, &request);
    client_ask(client, &request);
}

// There is no word for resigning, but an illegal move loses just this game.
static void on_move(Client *client, const char *move) {
    WireMove wire = text_equal(move, "resign") ? (WireMove){0} : wire_move_named(move);
    channel_send(client->channel, "%s", wire_move_text(wire).text);
}

static void count_time(ClobberClient *clobber, const char *text) {
    double seconds;
    Error error;
    client_cancel(&clobber->client);
    if (parse_real(text, "TIME", 0, 1e9, &seconds, &error))
        clobber->used_ms += 1000 * seconds;
    else
        print_warning("%s", error.text);
}

static void end_game(ClobberClient *clobber, const char *winner) {
    Client *client = &clobber->client;
    int side = names_find(NAMES(SIDE_WORDS), winner);
    channel_send(client->channel, "OVER");
    clobber->in_game = false;
    client_end_game(client, side < 0 ? RESULT_DRAW : win_for(side), clobber->side,
                    SIDE_WORDS[clobber->side], clobber->opponent);
}

static void end_tournament(ClobberClient *clobber) {
    Client *client = &clobber->client;
    if (clobber->in_game)
        client_fail(client, "disqualified by the moderator in game %lld, against %s. Check %s",
                    (long long)client->games + 1, clobber->opponent,
                    clobber->handshake == HANDSHAKE_BOTH ? "its clocks, and give them with --course"
                                                         : "--dialect, and its clocks");
    else if (client->games == 0 && clobber->handshake == HANDSHAKE_2016)
        client_fail(client, "no game was played. A 2014 moderator disqualifies --dialect 2016");
    else if (client->games == 0)
        print_warning(
            "the moderator gave us no game: it was full, or the others were disqualified");
    client_finish(client);
}

// Returns the field that follows.
static Field obey(ClobberClient *clobber, const char *command) {
    static const struct {
        const char *name;
        Field first;
    } COMMANDS[] = {{"START", FIELD_SIDE},
                    {"MOVE", FIELD_LAST_MOVE},
                    {"TIME", FIELD_SECONDS},
                    {"OVER", FIELD_WINNER}};
    int index = names_find(NAMES(COMMANDS), command);
    if (text_equal(command, "DONE"))
        end_tournament(clobber);
    else if (index < 0 && *command)
        print_warning("the moderator sent the unknown command '%.100s'", command);
    return index < 0 ? FIELD_COMMAND : COMMANDS[index].first;
}

static Field take_field(ClobberClient *clobber, const char *line) {
    switch (clobber->field) {
    case FIELD_COMMAND:
        return obey(clobber, line);
    case FIELD_SIDE:
        clobber->side = text_equal(line, SIDE_WORDS[1]);
        return FIELD_OPPONENT;
    case FIELD_OPPONENT:
        snprintf(clobber->opponent, sizeof clobber->opponent, "%s", line);
        begin_game(clobber);
        return FIELD_GREETING;
    case FIELD_LAST_MOVE:
        snprintf(clobber->last_move, sizeof clobber->last_move, "%s", line);
        return FIELD_STATE;
    case FIELD_STATE:
        think(clobber, line);
        break;
    case FIELD_SECONDS:
        count_time(clobber, line);
        break;
    case FIELD_WINNER:
        end_game(clobber, line);
        break;
    case FIELD_GREETING:
        break;
    }
    return FIELD_COMMAND;
}

static void on_line(Client *client, const char *line) {
    ClobberClient *clobber = (ClobberClient *)client;
    clobber->field = take_field(clobber, line);
}

// The moderator makes files of the name in whatever encoding it has, crashes on a single letter,
// and gives the clock for people to any name with "human" in it.
static void make_nickname_safe(Client *client) {
    const char *wanted = client->settings.name;
    char *name = nickname_clean(wanted);
    for (char *at = name; *at; at++)
        *at = isascii((unsigned char)*at) ? *at : '_';
    for (const char *word; !client->settings.human && (word = strcasestr(name, HUMAN_MARK));)
        name[word - name + 1] = '_';
    char *whole =
        text_format(client->settings.human && !strcasestr(name, HUMAN_MARK) ? "%.32s (human)"
                    : name[1]                                               ? "%s"
                                                                            : "%s_",
                    name);
    client->settings.name = words_adopt(&client->settings.line.texts, whole);
    if (!text_equal(whole, wanted))
        print_warning("playing as '%s', a nickname that suits the moderator", whole);
    free(name);
}

static bool read_settings(ClobberClient *clobber, Words arguments, Error *error) {
    Client *client = &clobber->client;
    Course *course = &clobber->course;
    const Flag flags[] = {
        CLIENT_FLAGS(&client->settings),
        COURSE_FLAGS(course),
        {"dialect", "both|2014|2016", "the moderator's handshake (both)",
         CHOICE_FLAG(&clobber->handshake, HANDSHAKE_NAMES)},
        {"greeting", "TEXT", "what to tell each opponent", TEXT_FLAG(&clobber->greeting)},
    };
    client->settings.line =
        (CommandLine){"connect", "clobber [FLAG...]",
                      "Plays a tournament at the Clobber course's moderator, on port "
                      "32101 unless told otherwise.",
                      "plywood connect clobber --config clobber-course --name Team7", FLAGS(flags)};
    if (!client_read_settings(client, course_take_configs(course, arguments), error) ||
        !course_load(course, clobber->handshake == HANDSHAKE_2014 ? SECONDS_2014 : SECONDS_2016,
                     error))
        return false;
    client->settings.host = client->settings.host ? client->settings.host : course->host;
    client->settings.port = client->settings.port ? client->settings.port : course->port;
    make_nickname_safe(client);
    return true;
}

static void introduce(Client *client) {
    channel_queue(client->channel, "%s", client->settings.name);
    if (((ClobberClient *)client)->handshake != HANDSHAKE_2016)
        channel_queue(client->channel, "STOCHASTIC");
    channel_flush(client->channel);
}

static int connect_clobber(Words arguments) {
    ClobberClient clobber = {{{"clobber", "\n", on_line, on_move, introduce}, {CLIENT_DEFAULTS}},
                             .greeting = "Good luck"};
    Error error;
    int status = client_main(&clobber.client, read_settings(&clobber, arguments, &error), &error);
    course_free(&clobber.course);
    return status;
}

SUBCOMMAND(connect_clobber, "connect", "clobber", "", "play at the Clobber course's moderator")
