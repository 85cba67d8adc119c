// `plywood mankalah`: an agent for the University of Manchester's referee, ManKalah.jar.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/cli/commands.h"
#include "adapters/core/game/seats/failsafe.h"
#include "adapters/core/io/stdio_host.h"
#include "adapters/core/io/text/print.h"
#include "adapters/kalah/board.h"
#include "protocol/base/text.h"

enum { NO_SIDE = -1, MOST_FIELDS = 4, DEFAULT_MOVETIME = 1000, COURSE_SECONDS = 3600 };
enum { LAST_ANSWER_MS = 1000 }; // for a move that was asked for just before END

static const char *const SIDE_NAMES[] = {"South", "North"};
static const char *const TURN_NAMES[] = {"YOU", "OPP", "END"};
enum { TURN_YOU, TURN_OPP, TURN_END };

typedef struct {
    FailsafeSettings settings;
    double game_seconds; // 0 unless the user gave it
    Failsafe *failsafe;
    StdioHost host;
    KalahBoard start, board;
    int side, changes;
    double spent_ms;
    bool swapped, end_heard, over;
} Agent;

static void on_arrival(void *context, const char *line) {
    Agent *agent = context;
    Words words = words_split(line);
    if (words.count == 1 && text_same_name(words.at[0], "END")) {
        agent->end_heard = true;
        failsafe_cancel(agent->failsafe);
    }
    free(words.at);
}

static void send_move(Agent *agent, const char *move) {
    if (text_equal(move, "swap")) {
        agent->side = !agent->side;
        agent->swapped = true;
        channel_send(agent->host.channel, "SWAP");
    } else {
        channel_send(agent->host.channel, "MOVE;%s", move);
    }
}

// The referee never mentions its clock, so we keep it ourselves.
static FailsafeRequest request_for(const Agent *agent, const char *fen) {
    double seconds = agent->game_seconds > 0 ? agent->game_seconds : COURSE_SECONDS;
    double left = fmax(0.98 * 1000 * seconds - agent->spent_ms, 0);
    FailsafeRequest request = {fen, .limits = failsafe_limits(&agent->settings), left / 2};
    Limits *limits = &request.limits;
    if (agent->game_seconds > 0)
        limits->time[0] = limits->time[1] = (int64_t)left;
    else if (limits->movetime == NO_LIMIT)
        limits->movetime = limits->depth == NO_LIMIT ? DEFAULT_MOVETIME : (int64_t)(left / 50);
    if (agent->end_heard)
        request.deadline_ms = fmin(request.deadline_ms, LAST_ANSWER_MS);
    return request;
}

static bool make_move(Agent *agent, Error *error) {
    bool pie = !agent->swapped && agent->changes == (agent->side == KALAH_NORTH);
    char *fen = kalah_board_fen(&agent->board, agent->side, pie);
    FailsafeRequest request = request_for(agent, fen);
    double started = now_ms();
    bool asked = await(failsafe_ask(agent->failsafe, &request), error) || loop_interrupted();
    const char *move = failsafe_move(agent->failsafe);
    if (move)
        send_move(agent, move);
    agent->spent_ms += now_ms() - started;
    free(fen);
    int hole = kalah_board_any_hole(&agent->board, agent->side);
    if (!asked && hole) {
        channel_send(agent->host.channel, "MOVE;%d", hole);
        error_set(error, "%s; playing hole %d all the same", error->text, hole);
    }
    return asked;
}

static bool start_game(Agent *agent, const char *side_name, Error *error) {
    int side = names_choose(NAMES(SIDE_NAMES), side_name, "side", error);
    if (side < 0)
        return false;
    agent->side = side;
    agent->board = agent->start;
    agent->changes = 0;
    agent->spent_ms = 0;
    agent->swapped = false;
    failsafe_new_game(agent->failsafe);
    return side == KALAH_NORTH || make_move(agent, error);
}

static bool take_change(Agent *agent, char **fields, Error *error) {
    bool is_swap = text_same_name(fields[1], "SWAP");
    int turn = names_choose(NAMES(TURN_NAMES), fields[3], "turn", error);
    KalahBoard board;
    int64_t hole;
    if (turn < 0 || !kalah_board_from_mankalah(fields[2], &board, error) ||
        !(is_swap || parse_integer(fields[1], "the hole", 1, board.holes, &hole, error)))
        return false;
    if (agent->side == NO_SIDE)
        return fail(error, "there has been no START");
    if (is_swap && !agent->swapped)
        agent->side = !agent->side;
    agent->swapped |= is_swap;
    agent->board = board;
    agent->changes++;
    return turn != TURN_YOU || make_move(agent, error);
}

// Cuts the line in place. A field too many stays part of the last.
static int split_fields(char *line, char *fields[MOST_FIELDS]) {
    int count = 0;
    for (; line; count++)
        fields[count] = text_trim(strsep(&line, count + 1 < MOST_FIELDS ? ";" : ""));
    return count;
}

static bool take_message(Agent *agent, char *line, Error *error) {
    char *fields[MOST_FIELDS];
    int count = split_fields(line, fields);
    if (count == 2 && text_same_name(fields[0], "START"))
        return start_game(agent, fields[1], error);
    if (count == 4 && text_same_name(fields[0], "CHANGE"))
        return take_change(agent, fields, error);
    agent->over = count == 1 && text_same_name(fields[0], "END");
    return agent->over || (count == 1 && !*fields[0]) ||
           fail(error, "expected START;SIDE, CHANGE;MOVE;STATE;TURN or END");
}

static bool serve(void *context, const char *line) {
    Agent *agent = context;
    char *copy = text_copy(line);
    Error error;
    if (!take_message(agent, copy, &error))
        print_warning("the referee sent '%.200s': %s", line, error.text);
    free(copy);
    return !agent->over;
}

static KalahBoard start_board(int holes, int stones) {
    KalahBoard board = {.holes = holes};
    for (int hole = 0; hole < holes; hole++)
        board.rows[KALAH_SOUTH][hole] = board.rows[KALAH_NORTH][hole] = stones;
    return board;
}

static int mankalah_command(Words arguments) {
    Agent agent = {FAILSAFE_DEFAULTS, .side = NO_SIDE};
    int64_t holes = 7, stones = 7;
    const Flag flags[] = {
        FAILSAFE_FLAGS(&agent.settings),
        {"gametime", "SECONDS", "spread this over the game, instead of a second a move",
         REAL_FLAG(&agent.game_seconds, 0.001, 1e6)},
        {"holes", "N", "holes in a row at the start (7)",
         INTEGER_FLAG(&holes, 1, KALAH_MOST_HOLES)},
        {"stones", "N", "stones in a hole at the start (7)", INTEGER_FLAG(&stones, 1, 16)},
    };
    CommandLine line = {"mankalah", "[FLAG...]",
                        "Plays Kalah with the pie rule for ManKalah.jar, over stdin and stdout.",
                        "java -jar ManKalah.jar 'plywood mankalah' 'java -jar MKRefAgent.jar'",
                        FLAGS(flags)};
    Pairs rules = {0};
    pairs_add(&rules, "Pie", "true", "");
    Error error;
    bool valid = command_line_read(&line, arguments, &error) && words_end(line.arguments, &error);
    if (valid)
        agent.failsafe = failsafe_new("kalah", &agent.settings, &line.options, &rules, &error);
    int status = command_status(&line, valid, agent.failsafe != NULL, &error);
    agent.start = start_board((int)holes, (int)stones);
    if (agent.failsafe)
        stdio_host_run(&agent.host, on_arrival, serve, &agent);
    failsafe_free(agent.failsafe);
    pairs_clear(&rules);
    command_line_free(&line);
    return status;
}

SUBCOMMAND(mankalah_command, "mankalah", NULL, "", "be an agent for the ManKalah referee")
