// The GTP commands that analyse. They need the engine's whole output and other options than the
// fail-safe player's, so each gets a process of its own for as long as it lasts.
#include <math.h>
#include <stdlib.h>

#include "adapters/core/cli/shell.h"
#include "adapters/hex/gtp/session.h"

enum { GRACE_MS = 10000 };

typedef struct {
    int size;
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

static void note_value(void *context, const Reply *reply) {
    Analysis *analysis = context;
    const Info *info = &reply->info;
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

static bool search(const Call *call, const SearchRequest *request, Analysis *analysis) {
    GtpSession *session = call->session;
    Future *searched =
        engine_search(session->analyst, request, (double)request->limits.movetime + GRACE_MS);
    if (gtp_is_interrupted(session))
        engine_interrupt(session->analyst);
    if (!await(searched, call->error))
        return false;
    const char *verdict = session->analyst->driver->report.verdict;
    if (*verdict)
        analysis->result = win_for(call->colour ^ !text_after(verdict, "win"));
    return true;
}

static bool analyse(const Call *call, bool solve, Analysis *analysis) {
    GtpSession *session = call->session;
    Stones stones = gtp_history_board(&session->history, call->colour);
    char *fen = stones_fen(&stones, call->colour);
    Pairs options = options_for_analysis(session);
    Words texts = {0};
    const char *command = session->settings.engine;
    session->analyst = engine_new(
        &(EngineSetup){command ? command : engine_of_game("hex", &texts), .options = &options,
                       .multipv = solve ? 0 : stones.size * stones.size - stones_count(&stones),
                       .label = "analyst", .on_reply = note_value, analysis});
    SearchRequest request = {fen, .limits = limits_none()};
    request.limits.solve = solve;
    request.limits.movetime = solve ? session->solve_ms : session->analysis_ms;
    *analysis = (Analysis){stones.size};
    bool ok = gtp_result(call, fen, &analysis->result) &&
              (analysis->result != RESULT_NONE || search(call, &request, analysis));
    engine_free(session->analyst);
    session->analyst = NULL;
    words_clear(&texts);
    pairs_clear(&options);
    free(fen);
    return ok;
}

bool gtp_solve(const Call *call) {
    Analysis analysis;
    if (!analyse(call, true, &analysis))
        return false;
    fputs(analysis.result == RESULT_NONE ? "unknown"
                                         : HEX_COLOUR_NAMES[analysis.result == RESULT_P2_WIN],
          call->reply);
    return true;
}

bool gtp_move_values(const Call *call) {
    Analysis analysis;
    if (!analyse(call, false, &analysis))
        return false;
    const char *separator = "";
    for (int row = 0; row < analysis.size; row++) {
        for (int col = 0; col < analysis.size; col++) {
            const char *value = analysis.values[row][col].text;
            if (*value)
                fprintf(call->reply, "%s%s %s", separator, hex_cell_name((HexCell){col, row}).text,
                        value);
            separator = *value ? " " : separator;
        }
    }
    return true;
}
