// Example moves: what each player chooses in a position, beside the best that it passed over.
#include <math.h>
#include <stdlib.h>

#include "adapters/commands/study/study.h"
#include "adapters/core/game/terminal_board.h"

enum { EXAMPLES = 3, ALTERNATIVES = 2 };

static void add_row(TextTable *table, const Player *player, const Explanation *move, bool chosen) {
    const Info *info = &move->info;
    text_table_add(table, "%s", player->name);
    text_table_add(table, "%s", move->move);
    text_table_add(table, "%s", chosen ? "chosen" : "");
    if (info->score_kind == SCORE_MATE)
        text_table_add(table, "%s in %lld", info->score > 0 ? "win" : "loss", llabs(info->score));
    else
        text_table_add_number(table, info->score_kind == SCORE_CP ? (double)info->score : NAN, 0);
    text_table_add(table, "%s", move->line);
    text_table_add(table, "%s", move->terms);
}

static void add_choice(Study *study, TextTable *table, const Player *player, const Answer *answer) {
    size_t count;
    Explanation *moves = explain_moves(study, player, &count), chosen = {.info = answer->info};
    snprintf(chosen.move, sizeof chosen.move, "%s", answer->move);
    for (size_t i = 0; i < count; i++)
        if (text_equal(moves[i].move, answer->move))
            chosen = moves[i];
    add_row(table, player, &chosen, true);
    for (size_t i = 0, shown = 0; i < count && shown < ALTERNATIVES; i++)
        if (!text_equal(moves[i].move, answer->move)) {
            add_row(table, player, &moves[i], false);
            shown++;
        }
    free(moves);
}

static void describe_position(const Study *study, Section *section) {
    const Situation *situation = referee_situation(study->referee);
    TextBuilder builder;
    board_draw(text_begin(&builder), study->settings.plan->game, situation);
    char *picture = text_end(&builder);
    section_say(section, "%s is to move in `%s`.\n\n```\n%s```",
                situation->sides.at[situation->side], situation->fen, picture);
    free(picture);
    section_say(section,
                "Each player searches to depth %lld. Its choice is followed by the best moves that "
                "it passed over. A plain alpha-beta score is the evaluation at the end of the "
                "expected line, so the terms, seen from the mover's side, add up to it.",
                (long long)study->settings.depth);
}

static bool add_example(Study *study, const Lineup *players, int number, Error *error) {
    ShortText file = short_text("example-%d", number),
              title = short_text("Example move %d", number);
    Section section = {file.text, title.text};
    describe_position(study, &section);
    text_table_add_columns(&section.table,
                           "Player|Move|Choice|Score|Expected line|Terms at its end");
    for (size_t i = 0; i < players->count && !loop_interrupted(); i++) {
        Seat *seat = seat_new(&players->at[i], NULL);
        if (await(seat_ask_alone(seat, &study->settings.rules, study->settings.seed,
                                 referee_situation(study->referee)),
                  error))
            add_choice(study, &section.table, &players->at[i], &seat->answer);
        else
            section_warn(&section, error->text);
        seat_free(seat);
    }
    return report_add(&study->report, &section, true, error);
}

bool study_examples(Study *study, const Lineup *players, Error *error) {
    bool ok = true;
    referee_want_drawings(study->referee);
    for (int i = 0; ok && i < min64(EXAMPLES, study->settings.positions); i++)
        ok = study_go_to(study, i, error) && add_example(study, players, i + 1, error);
    return ok;
}
