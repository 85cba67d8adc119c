#include "adapters/study/explain.h"

#include <stdlib.h>
#include <string.h>

enum { PATIENCE_MS = 10000, MATE = 1000000000 };

typedef struct {
    BlockingClient client;
    const Player *player;
    Referee *referee;
    char *fen;
    int side;
} Witness;

static bool open_witness(Witness *witness, const Pairs *rules) {
    const Player *player = witness->player;
    Error ignored;
    if (SEAT_KINDS[player->proto].kind != &UGI_SEAT ||
        !blocking_open(&witness->client, player->command, &player->options, &ignored))
        return false;
    for (size_t i = 0; i < rules->count; i++)
        driver_set_option(witness->client.driver, rules->at[i].name, rules->at[i].value, &ignored);
    for (size_t i = 0; i < player->init.count; i++)
        driver_line(witness->client.driver, player->init.at[i]);
    return true;
}

static bool search_alone(Witness *witness, Explanation *explanation) {
    BlockingClient *client = &witness->client;
    const Pace *pace = &witness->player->pace;
    double clock = (double)pace->clock;
    Limits limits =
        pace_limits((const Pace *[]){pace, pace}, (double[]){clock, clock}, witness->side);
    limits.searchmoves = (Words){(char *[]){explanation->move}, 1};
    driver_position(client->driver, witness->fen, (Words){0});
    driver_go(client->driver, &limits);
    explanation->info = info_none();
    for (double until = now_ms() + pace_deadline(pace, clock); blocking_next(client, until);) {
        if (client->reply.kind == REPLY_BESTMOVE)
            return text_same_name(blocking_word(client), explanation->move) &&
                   explanation->info.score_kind != SCORE_ABSENT;
        if (client->reply.kind != REPLY_INFO)
            continue;
        info_parse(client->reply.words, DIALECT_UGI, &explanation->info);
        char *line = words_join(explanation->info.pv);
        if (*line && strlen(line) < sizeof explanation->line)
            snprintf(explanation->line, sizeof explanation->line, "%s", line);
        explanation->info.pv = (Words){0};
        free(line);
    }
    return false;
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

static void evaluate_end_of_line(Witness *witness, Explanation *explanation) {
    BlockingClient *client = &witness->client;
    const Situation *end = referee_situation(witness->referee);
    Words line = words_split(explanation->line);
    Error ignored;
    bool legal = line.count > 0 && referee_set_now(witness->referee, witness->fen, line, &ignored);
    if (legal && end->result != RESULT_NONE) {
        snprintf(explanation->terms, sizeof explanation->terms, "the game is over");
    } else if (legal) {
        driver_position(client->driver, witness->fen, line);
        driver_line(client->driver, "eval");
        driver_ask_ready(client->driver);
        double until = now_ms() + PATIENCE_MS;
        while (blocking_next(client, until) && client->reply.kind != REPLY_READY)
            if (client->reply.kind == REPLY_OTHER)
                add_term(explanation, client->reply.words, end->side == witness->side ? 1 : -1);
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
    Witness witness = {.player = player,
                       .referee = referee_new(loop_main(), study->engine, &study->rules),
                       .fen = situation->fen,
                       .side = situation->side};
    Explanation *list = allocate(situation->legal.count, sizeof *list);
    bool ok = open_witness(&witness, &study->rules);
    for (size_t i = 0; ok && i < situation->legal.count; i++) {
        snprintf(list[i].move, sizeof list[i].move, "%s", situation->legal.at[i]);
        if ((ok = search_alone(&witness, &list[i])))
            evaluate_end_of_line(&witness, &list[i]);
    }
    *count = ok ? situation->legal.count : 0;
    qsort(list, *count, sizeof *list, best_first);
    blocking_close(&witness.client);
    referee_free(witness.referee);
    return list;
}
