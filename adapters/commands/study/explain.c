// Why an engine scores a move as it does: the line that it expects, and the evaluation at its end.
#include <stdlib.h>
#include <string.h>

#include "adapters/commands/study/study.h"

enum { PATIENCE_MS = 10000, MATE = 1000000000 };

typedef struct {
    Engine *engine;
    Referee *referee;
    const Situation *root;
    Explanation *evaluated; // whose terms the engine is listing, or NULL
} Explainer;

static bool search_alone(Engine *engine, const char *fen, Explanation *explanation) {
    const TimeControl *tc = &engine->setup.player->tc;
    SearchRequest request = {fen, .limits = time_control_limits_alone(tc)};
    request.limits.searchmoves = (Words){(char *[]){explanation->move}, 1};
    double deadline_ms = time_control_deadline(tc, (double)tc->clock) +
                         (double)player_ready_ms(engine->setup.player);
    if (!await(engine_search(engine, &request, deadline_ms), &(Error){0}))
        return false;
    const SearchReport *report = &engine->driver->report;
    explanation->info = report->info;
    if (strlen(report->pv) < sizeof explanation->line)
        snprintf(explanation->line, sizeof explanation->line, "%s", report->pv);
    return text_same_name(engine->driver->reply.word, explanation->move) &&
           report->info.score_kind != SCORE_ABSENT;
}

// A row of `eval` is the term, its count, its weight and their product.
static void add_term(void *context, const Reply *reply) {
    const Explainer *explainer = context;
    Explanation *explanation = explainer->evaluated;
    if (!explanation || reply->kind != REPLY_OTHER)
        return;
    Words row = reply->words;
    int sign = referee_situation(explainer->referee)->side == explainer->root->side ? 1 : -1;
    int64_t weight, score;
    Error ignored;
    size_t used = strlen(explanation->terms);
    if (row.count == 4 && parse_integer(row.at[2], "", -MATE, MATE, &weight, &ignored) &&
        parse_integer(row.at[3], "", -MATE, MATE, &score, &ignored) && weight != 0)
        snprintf(explanation->terms + used, sizeof explanation->terms - used, "%s%s %+lld",
                 used ? ", " : "", row.at[0], sign * (long long)score);
}

static void evaluate_end_of_line(Explainer *explainer, Explanation *explanation) {
    Engine *engine = explainer->engine;
    const Situation *end = referee_situation(explainer->referee);
    Words line = words_split(explanation->line);
    Error ignored;
    bool legal = line.count > 0 &&
                 await(referee_set(explainer->referee, explainer->root->fen, line), &ignored);
    if (legal && end->result != RESULT_NONE) {
        snprintf(explanation->terms, sizeof explanation->terms, "the game is over");
    } else if (legal) {
        driver_position(engine->driver, explainer->root->fen, line);
        driver_line(engine->driver, "eval");
        explainer->evaluated = explanation;
        driver_ask_ready(engine->driver);
        await(engine_expect(engine, REPLY_READY, PATIENCE_MS), &ignored);
        explainer->evaluated = NULL;
    }
    free(line.at);
}

static double merit(const Info *info) {
    double score = (double)info->score;
    return info->score_kind != SCORE_MATE ? score : (score > 0 ? MATE : -MATE) - score;
}

static int best_first(const void *first, const void *second) {
    const Explanation *a = first, *b = second;
    int order = (merit(&a->info) < merit(&b->info)) - (merit(&a->info) > merit(&b->info));
    return order ? order : strcmp(a->move, b->move);
}

Explanation *explain_moves(Study *study, const Player *player, size_t *count) {
    const Situation *situation = referee_situation(study->referee);
    Explainer explainer = {
        .referee = referee_new(loop_main(), study->engine, &study->settings.rules), situation};
    Engine *engine = explainer.engine = engine_new(&(EngineSetup){
        .player = player, .defaults = &study->settings.rules, .on_reply = add_term, &explainer});
    Explanation *list = allocate(situation->legal.count, sizeof *list);
    Error ignored;
    bool ok = SEAT_KINDS[player->proto].kind == &UGI_SEAT &&
              await(engine_start(engine, HANDSHAKE_MS), &ignored);
    for (size_t i = 0; ok && i < situation->legal.count; i++) {
        snprintf(list[i].move, sizeof list[i].move, "%s", situation->legal.at[i]);
        if ((ok = search_alone(engine, situation->fen, &list[i])))
            evaluate_end_of_line(&explainer, &list[i]);
    }
    *count = ok ? situation->legal.count : 0;
    qsort(list, *count, sizeof *list, best_first);
    engine_free(engine);
    referee_free(explainer.referee);
    return list;
}
