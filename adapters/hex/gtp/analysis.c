// The GTP commands that analyse. They need the engine's whole output and other options than the
// fail-safe player's, so each gets a process of its own for as long as it lasts.
#include <math.h>
#include <stdlib.h>

#include "adapters/cli/shell.h"
#include "adapters/game/blocking_client.h"
#include "adapters/hex/gtp/session.h"

enum { GLANCE_MS = 20, STOP_MS = 2000 };

typedef struct {
    int size;
    Result result;
    int64_t best; // the score of the engine's own choice
    HexName values[HEX_MOST_SIZE][HEX_MOST_SIZE];
} Analysis;

// A tree search barely visits poor moves, and has no line for them. Their scores are then level, or
// by chance above that of its choice, and would mislead.
static bool is_guess(const Analysis *analysis, const Info *info) {
    return info->multipv > 1 && info->pv.count < 3 &&
           (info->score == 0 || info->score > analysis->best);
}

// Scores are on Elo's scale. Only a proof is certain.
static int percent_of(int64_t score) {
    return clamp((int)lround(100 / (1 + pow(10, (double)-score / 400))), 1, 99);
}

static void note_value(Analysis *analysis, Words words) {
    Info info = info_none();
    info_parse(words, DIALECT_UGI, &info);
    HexCell cell;
    Error ignored;
    if (info.score_kind == SCORE_ABSENT || info.pv.count == 0 ||
        !hex_cell_parse(info.pv.at[0], analysis->size, &cell, &ignored))
        return;
    HexName *value = &analysis->values[cell.row][cell.col];
    if (info.multipv <= 1)
        analysis->best = info.score_kind == SCORE_CP ? info.score : INT64_MAX;
    if (info.score_kind == SCORE_MATE)
        *value = info.score > 0 ? (HexName){"W"} : (HexName){"L"};
    else if (is_guess(analysis, &info))
        *value = (HexName){""};
    else
        snprintf(value->text, sizeof value->text, "%d", percent_of(info.score));
}

static bool listen_to_analysis(GtpSession *session, BlockingClient *engine, int colour,
                               double until, Analysis *analysis, Error *error) {
    for (bool stopped = false; engine->reply.kind != REPLY_BESTMOVE;) {
        if (!stopped && gtp_is_interrupted(session)) {
            driver_interrupt(engine->driver);
            until = fmin(until, now_ms() + STOP_MS);
            stopped = true;
        }
        const Reply *reply = &engine->reply;
        if (!blocking_next(engine, now_ms() + GLANCE_MS) && reply->kind == REPLY_GONE)
            return fail(error, "the engine %s", reply->text);
        if (reply->kind != REPLY_BESTMOVE && (now_ms() > until || loop_interrupted()))
            return fail(error, "the engine does not answer");
        if (reply->kind == REPLY_REFUSAL)
            return fail(error, "the engine refuses: %s", reply->text);
        if (reply->kind == REPLY_INFO)
            note_value(analysis, reply->words);
        else if (reply->kind == REPLY_SOLVED && *reply->text)
            analysis->result = win_for(text_after(reply->text, "win") ? colour : !colour);
    }
    return true;
}

// Analysis is at full strength, and about the stones as they stand: nobody may swap.
static bool open_analyst(const GtpSession *session, BlockingClient *engine, Error *error) {
    Words texts = {0};
    Pairs options = {0};
    for (size_t i = 0; i < session->options.count; i++) {
        const Pair *option = &session->options.at[i];
        if (!text_same_name(option->name, "Level") && !text_same_name(option->name, "Swap"))
            pairs_add(&options, option->name, option->value, option->origin);
    }
    const char *command = session->settings.engine;
    bool ok =
        blocking_open(engine, command ? command : engine_of_game("hex", &texts), &options, error);
    pairs_clear(&options);
    words_clear(&texts);
    return ok;
}

static void show_every_move(Driver *driver, int moves) {
    const Option *option = driver_option(driver, "MultiPV");
    char *lines = text_format("%d", (int)min64(moves, option ? option->high : 1));
    Error ignored; // without the option, only the best move gets a value
    driver_set_option(driver, "MultiPV", lines, &ignored);
    free(lines);
}

static bool analyse(GtpSession *session, int colour, const Limits *limits, Analysis *analysis,
                    Error *error) {
    Stones stones = gtp_history_board(&session->history, colour);
    char *fen = stones_fen(&stones, colour);
    BlockingClient engine = {0};
    *analysis = (Analysis){stones.size};
    bool ok = gtp_judge(session, fen, &analysis->result, error);
    if (ok && analysis->result == RESULT_NONE && (ok = open_analyst(session, &engine, error))) {
        if (!limits->solve)
            show_every_move(engine.driver, stones.size * stones.size - stones_count(&stones));
        driver_position(engine.driver, fen, (Words){0});
        driver_go(engine.driver, limits);
        double until = now_ms() + (double)limits->movetime + STOP_MS;
        ok = listen_to_analysis(session, &engine, colour, until, analysis, error);
    }
    blocking_close(&engine);
    free(fen);
    return ok;
}

bool gtp_solve(GtpSession *session, int colour, FILE *reply, Error *error) {
    Limits limits = limits_none();
    limits.solve = true;
    limits.movetime = session->solve_ms;
    Analysis analysis;
    if (!analyse(session, colour, &limits, &analysis, error))
        return false;
    fputs(analysis.result == RESULT_NONE ? "unknown"
                                         : HEX_COLOUR_NAMES[analysis.result == RESULT_P2_WIN],
          reply);
    return true;
}

bool gtp_move_values(GtpSession *session, int colour, FILE *reply, Error *error) {
    Limits limits = limits_none();
    limits.movetime = session->analysis_ms;
    Analysis analysis;
    if (!analyse(session, colour, &limits, &analysis, error))
        return false;
    const char *separator = "";
    for (int row = 0; row < analysis.size; row++) {
        for (int col = 0; col < analysis.size; col++) {
            const char *value = analysis.values[row][col].text;
            if (*value)
                fprintf(reply, "%s%s %s", separator, hex_cell_name((HexCell){col, row}).text,
                        value);
            separator = *value ? " " : separator;
        }
    }
    return true;
}
