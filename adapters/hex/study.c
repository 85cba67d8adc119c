// The Hex assignment's report: three agents, three values of F, two start states.
#include <math.h>
#include <stdlib.h>

#include "adapters/commands/study/study.h"
#include "adapters/core/sim/instance.h"
#include "adapters/hex/sim_board.h"

// A board on which A* has real work to do.
static char *SECOND_START[] = {"size 7", "B A3 A5 C7 D4 E4 E5 E6 F6 G3"};

static bool prepare(Study *study, Error *error) {
    if (!pairs_get(&study->settings.rules, "Size"))
        study_set_rule(study, "Size", "11");
    study_set_rule(study, "Mode", "path");
    char *fen =
        study->settings.board_file
            ? instance_from_file(study->settings.board_file, diamond_read, study->referee, error)
            : diamond_read((Words){SECOND_START, COUNT(SECOND_START)}, error);
    if (!fen)
        return false;
    study->board = words_adopt(&study->settings.line.texts, fen);
    double least;
    return oracle_least_cost(study->solver, fen, &least, error) &&
           (!isinf(least) ||
            fail(error, "%s: the goal is unreachable", study->settings.board_file));
}

static void describe_start(Section *section, const char *name, const char *fen) {
    TextBuilder builder;
    diamond_draw(text_begin(&builder), fen, NULL);
    char *picture = text_end(&builder);
    section_say(section, "The %s start state:\n\n```\n%s```", name, picture);
    free(picture);
}

static void add_tiles(TextTable *table, const Situation *situation) {
    Words cells = {0};
    for (size_t i = 0; i < situation->moves.count; i++)
        words_adopt(&cells, diamond_cell_of_move(situation->fen, situation->moves.at[i]));
    char *list = words_join(cells);
    text_table_add(table, "%s", list);
    free(list);
    words_clear(&cells);
}

static void add_walk(Study *study, Section *section, Chart *chart, const Player *player,
                     const char *fen) {
    Seat *seat = seat_new(player, NULL);
    Walk walk = study_walk(study, section, seat, fen);
    seat_free(seat);
    text_table_add(&section->table, "%s", player->name);
    measure_add_walk(&HEX_MEASURE, &section->table, &walk, true, 0);
    add_tiles(&section->table, referee_situation(study->referee));
    for (size_t i = 0; i < HEX_MEASURE.factor_count; i++) {
        int factor = HEX_MEASURE.factors[i];
        chart_add(chart, player->name, short_text("%d", factor).text, -walk_score(&walk, factor));
    }
}

static bool score_agents(Study *study, const Lineup *players, Error *error) {
    const char *names[] = {"default", "second"};
    const char *fens[] = {
        words_adopt(&study->settings.line.texts, diamond_random(DIAMOND_DEFAULT, 0, 0, 0)),
        study->board};
    Section section = {
        "scores",
        "Scores of the agents",
        {{"scores-default", "F", "Minus the score, default start", CHART_BARS, SCALE_LOG},
         {"scores-second", "F", "Minus the score, second start", CHART_BARS, SCALE_LOG}}};
    section_say(&section,
                "The score is F x steps - expansions. `first` takes the first legal step, "
                "`astar` plans once, and `rta` makes up to 10 expansions before each step.");
    text_table_add_columns(&section.table, "Start|Agent");
    measure_add_columns(&HEX_MEASURE, &section.table, true);
    text_table_add_columns(&section.table, "Tiles placed");
    for (size_t start = 0; start < COUNT(fens); start++) {
        describe_start(&section, names[start], fens[start]);
        for (size_t i = 0; i < players->count && !loop_interrupted(); i++) {
            text_table_add(&section.table, "%s", names[start]);
            add_walk(study, &section, &section.charts[start], &players->at[i], fens[start]);
        }
    }
    return report_add(&study->report, &section, true, error);
}

static bool try_random_boards(Study *study, const Lineup *players, Error *error) {
    int size = (int)strtol(pairs_get(&study->settings.rules, "Size"), NULL, 10),
        opposing = size * size / 6;
    Words fens = {0};
    for (int64_t i = 0; i < study->settings.positions; i++)
        words_adopt(&fens, diamond_random(size, opposing, 0, study->settings.seed + i));
    Section section = {"random-boards", "The agents on random boards"};
    section_say(&section, "The boards are %dx%d, with %d opposing tiles.", size, size, opposing);
    bool ok = study_routes(study, &section, players, fens, &HEX_MEASURE, error);
    words_clear(&fens);
    return ok;
}

static bool run(Study *study, Error *error) {
    Lineup players = lineup_of(&study->catalogue, BUILT_INS({"first"}, {"astar"}, {"rta"}));
    Lineup more =
        lineup_of(&study->catalogue, BUILT_INS({"first"}, {"astar"}, {"rta"},
                                               {"rta, 1 expansion", "rta", "Expansions=1"},
                                               {"rta, 100 expansions", "rta", "Expansions=100"}));
    return score_agents(study, &players, error) && try_random_boards(study, &more, error);
}

static const StudyPlan HEX = {
    "hex",
    "Hex",
    "Scores the three path agents for three values of F from two start states, and on random\n"
    "boards. Writes Markdown, CSV and SVG.",
    .positions = 200,
    .reads_board = true,
    .prepare = prepare,
    .run = run};

STUDY(HEX, "hex", "measure the tables of the Hex report")
