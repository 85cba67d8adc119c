#include "adapters/commands/study/explain.h"

#include <stdlib.h>
#include <string.h>

enum { PATIENCE_MS = 10000, MATE = 1000000000 };

typedef struct {
    BlockingClient client;
    const Player *player;
    Referee *referee;
    char *fen;
    int side;
} Explainer;

static bool start_engine(Explainer *explainer, const Pairs *rules) {
    const Player *player = explainer->player;
    Error ignored;
    if (SEAT_KINDS[player->proto].kind != &UGI_SEAT || player->sandbox > SANDBOX_OFF ||
        !blocking_open(&explainer->client, player->command, NULL, &ignored) ||
        !engine_configure(explainer->client.driver, player, rules, &ignored))
        return false;
    driver_ask_ready(explainer->client.driver);
    return blocking_await(&explainer->client, REPLY_READY, (double)player_ready_ms(player),
                          &ignored);
}

static bool search_alone(Explainer *explainer, Explanation *explanation) {
    BlockingClient *client = &explainer->client;
    const TimeControl *tc = &explainer->player->tc;
    Limits limits = time_control_limits_alone(tc);
    limits.searchmoves = (Words){(char *[]){explanation->move}, 1};
    if (!blocking_search(client, explainer->fen, (Words){0}, &limits,
                         time_control_deadline(tc, (double)tc->clock), &(Error){0}))
        return false;
    const SearchReport *report = driver_report(client->driver);
    explanation->info = report->info;
    if (strlen(report->pv) < sizeof explanation->line)
        snprintf(explanation->line, sizeof explanation->line, "%s", report->pv);
    return text_same_name(client->reply.word, explanation->move) &&
           report->info.score_kind != SCORE_ABSENT;
}

// A row of `eval` is the term, its count, its weight and their product.
static void add_term(Explanation *explanation, Words row, int sign) {
    int64_t weight, score;
    Error ignored;
    size_t used = strlen(explanation->terms);
    if (row.count == 4 && parse_integer(row.at[2], "", -MATE, MATE, &weight, &ignored) &&
        parse_integer(row.at[3], "", -MATE, MATE, &score, &ignored) && weight != 0)
        snprintf(explanation->terms + used, sizeof explanation->terms - used, "%s%s %+lld",
                 used ? ", " : "", row.at[0], sign * (long long)score);
}

static void evaluate_end_of_line(Explainer *explainer, Explanation *explanation) {
    BlockingClient *client = &explainer->client;
    const Situation *end = referee_situation(explainer->referee);
    Words line = words_split(explanation->line);
    Error ignored;
    bool legal =
        line.count > 0 && referee_set_now(explainer->referee, explainer->fen, line, &ignored);
    if (legal && end->result != RESULT_NONE) {
        snprintf(explanation->terms, sizeof explanation->terms, "the game is over");
    } else if (legal) {
        driver_position(client->driver, explainer->fen, line);
        driver_line(client->driver, "eval");
        driver_ask_ready(client->driver);
        double until = now_ms() + PATIENCE_MS;
        while (blocking_next(client, until) && client->reply.kind != REPLY_READY)
            if (client->reply.kind == REPLY_OTHER)
                add_term(explanation, client->reply.words, end->side == explainer->side ? 1 : -1);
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
    Explainer explainer = {.player = player,
                           .referee = referee_new(loop_main(), study->engine, &study->rules),
                           .fen = situation->fen,
                           .side = situation->side};
    Explanation *list = allocate(situation->legal.count, sizeof *list);
    bool ok = start_engine(&explainer, &study->rules);
    for (size_t i = 0; ok && i < situation->legal.count; i++) {
        snprintf(list[i].move, sizeof list[i].move, "%s", situation->legal.at[i]);
        if ((ok = search_alone(&explainer, &list[i])))
            evaluate_end_of_line(&explainer, &list[i]);
    }
    *count = ok ? situation->legal.count : 0;
    qsort(list, *count, sizeof *list, best_first);
    blocking_close(&explainer.client);
    referee_free(explainer.referee);
    return list;
}
