// The GTP commands that analyse. They need the engine's whole output and other options than the
// fail-safe player's, so each gets a process of its own for as long as it lasts.
#include <math.h>
#include <stdlib.h>

#include "adapters/core/cli/shell.h"
#include "adapters/hex/gtp/session.h"

enum { GRACE_MS = 10000 };

typedef struct {
    int size, colour;
    bool ended;
    Error problem;
    Result result;
    int64_t best; // the score of the engine's own choice
    HexName values[HEX_MOST_SIZE][HEX_MOST_SIZE];
} Analysis;

// MCTS barely visits poor moves, so they have a short line, and a score that is 0 or by chance
// above the best move's. Showing that score would mislead.
static bool is_guess(const Analysis *analysis, const Info *info) {
    return info->multipv > 1 && info->pv.count < 3 &&
           (info->score == 0 || info->score > analysis->best);
}

// The winning chance, from a score on the Elo scale. Only a proof may show as 0 or 100.
static int percent_of(int64_t score) {
    return clamp((int)lround(100 / (1 + pow(10, (double)-score / 400))), 1, 99);
}

static void note_value(void *context, const Info *info) {
    Analysis *analysis = context;
    HexCell cell;
    Error ignored;
    if (info->score_kind == SCORE_ABSENT || info->pv.count == 0 ||
        !hex_cell_parse(info->pv.at[0], analysis->size, &cell, &ignored))
        return;
    HexName *value = &analysis->values[cell.row][cell.col];
    if (info->multipv <= 1)
        analysis->best = info->score_kind == SCORE_CP ? info->score : INT64_MAX;
    if (info->score_kind == SCORE_MATE)
        *value = info->score > 0 ? (HexName){"W"} : (HexName){"L"};
    else if (is_guess(analysis, info))
        *value = (HexName){""};
    else
        snprintf(value->text, sizeof value->text, "%d", percent_of(info->score));
}

static void on_end(void *context, const char *move, const SearchReport *report,
                   const char *problem) {
    Analysis *analysis = context;
    analysis->ended = true;
    if (!move)
        error_set(&analysis->problem, "%s", problem);
    else if (*report->verdict)
        analysis->result = win_for(analysis->colour ^ !text_after(report->verdict, "win"));
}

// Analysis is at full strength, and about the stones as they stand: nobody may swap.
static Pairs options_for_analysis(const GtpSession *session) {
    Pairs options = {0};
    for (size_t i = 0; i < session->options.count; i++) {
        const Pair *option = &session->options.at[i];
        if (!text_same_name(option->name, "Level") && !text_same_name(option->name, "Swap"))
            pairs_add(&options, option->name, option->value, option->origin);
    }
    return options;
}

static bool run_analyst(GtpSession *session, const AnalysisRequest *request, Error *error) {
    const Analysis *analysis = request->context;
    if (!(session->analyst = analyst_start(request, error)))
        return false;
    if (gtp_is_interrupted(session))
        analyst_interrupt(session->analyst);
    bool ended = loop_until(loop_main(), &analysis->ended, INFINITY);
    analyst_free(session->analyst);
    session->analyst = NULL;
    return (ended && !*analysis->problem.text) ||
           fail(error, "%s", ended ? analysis->problem.text : "interrupted");
}

static bool analyse(GtpSession *session, int colour, bool solve, Analysis *analysis, Error *error) {
    Stones stones = gtp_history_board(&session->history, colour);
    char *fen = stones_fen(&stones, colour);
    Pairs options = options_for_analysis(session);
    Words texts = {0};
    const char *command = session->settings.engine;
    AnalysisRequest request = {command ? command : engine_of_game("hex", &texts),
                               &options,
                               .lines =
                                   solve ? 0 : stones.size * stones.size - stones_count(&stones),
                               .fen = fen,
                               .limits = limits_none(),
                               .context = analysis,
                               .on_info = note_value,
                               .on_end = on_end};
    request.limits.solve = solve;
    request.limits.movetime = solve ? session->solve_ms : session->analysis_ms;
    request.deadline_ms = (double)request.limits.movetime + GRACE_MS;
    *analysis = (Analysis){stones.size, colour};
    bool ok = gtp_result(session, fen, &analysis->result, error) &&
              (analysis->result != RESULT_NONE || run_analyst(session, &request, error));
    words_clear(&texts);
    pairs_clear(&options);
    free(fen);
    return ok;
}

bool gtp_solve(GtpSession *session, int colour, FILE *reply, Error *error) {
    Analysis analysis;
    if (!analyse(session, colour, true, &analysis, error))
        return false;
    fputs(analysis.result == RESULT_NONE ? "unknown"
                                         : HEX_COLOUR_NAMES[analysis.result == RESULT_P2_WIN],
          reply);
    return true;
}

bool gtp_move_values(GtpSession *session, int colour, FILE *reply, Error *error) {
    Analysis analysis;
    if (!analyse(session, colour, false, &analysis, error))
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
