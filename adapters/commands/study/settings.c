#include "adapters/commands/study/settings.h"

#include <math.h>

#include "adapters/core/submissions/program.h"
#include "protocol/base/text.h"

enum { TIMED_ENTRANT_MS = 100 };

// Leaves out the flags that the game's study has no use for: those whose name is NULL.
static size_t drop_unused(Flag *flags, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (flags[i].name)
            flags[kept++] = flags[i];
    return kept;
}

static bool read_flags(StudySettings *settings, Words arguments, Error *error) {
    const StudyPlan *plan = settings->plan;
    Flag flags[] = {
        {"engine", "KEY=VALUE...", "measure this player too; the keys are those of `plywood match`",
         GROUP_FLAG(&settings->entrants, roster_engine_flag)},
        {"each", "KEY=VALUE...", "the same keys, for every --engine",
         GROUP_FLAG(&settings->entrants, roster_each_flag)},
        {"classpath", "PATH", "the course's classes, for a Java client",
         TEXT_FLAG(&settings->entrants.classpath)},
        {"out", "FOLDER", "where the files go (study-GAME)", TEXT_FLAG(&settings->folder)},
        {"overwrite", "", "replace an earlier study there", SWITCH_FLAG(&settings->overwrite)},
        {"scale", "X", "multiply the games, the positions and the patience (1)",
         REAL_FLAG(&settings->scale, 0.001, 1000)},
        {plan->rounds ? "rounds" : NULL, "N", "openings in a match, each played from both sides",
         INTEGER_FLAG(&settings->rounds, 1, 1e6)},
        {"positions", "N", "positions or problems to average over",
         INTEGER_FLAG(&settings->positions, 1, 1e6)},
        {plan->depth ? "depth" : NULL, "N", "plies that the players of a match look ahead",
         INTEGER_FLAG(&settings->depth, 1, 64)},
        {plan->deepest ? "deepest" : NULL, "N", "the last depth in the table of time and nodes",
         INTEGER_FLAG(&settings->deepest, 1, 64)},
        {plan->reads_board ? "board" : NULL, "FILE", "the second start state, as `sim` reads it",
         TEXT_FLAG(&settings->board_file)},
        {"rules", "NAME=VALUE...", "board options", GROUP_FLAG(&settings->rules, add_pair)},
        {"seed", "N", "of the openings, the boards and the random agent (1)",
         INTEGER_FLAG(&settings->seed, 0, 2e9)},
        {plan->rounds ? "concurrency" : NULL, "N", "games at once (1)",
         INTEGER_FLAG(&settings->concurrency, 1, 256)},
    };
    char usage[64], example[160];
    snprintf(usage, sizeof usage, "%s [FLAG...]", plan->game);
    snprintf(example, sizeof example,
             "plywood study %s --engine name=mine cmd=./my-engine --scale 0.5 --out results",
             plan->game);
    settings->line = (CommandLine){"study",
                                   usage,
                                   plan->summary,
                                   example,
                                   .flags = flags,
                                   .flag_count = drop_unused(flags, COUNT(flags)),
                                   .other_entry = roster_entry,
                                   .context = &settings->entrants,
                                   .rules = &settings->rules};
    return command_line_read(&settings->line, arguments, error) &&
           words_end(settings->line.arguments, error);
}

static int64_t scaled(const StudySettings *settings, int64_t chosen, int usual) {
    return chosen ? chosen : max64(llround(settings->scale * usual), 1);
}

static void limit_by_time(Player *player) {
    const SubmissionType *type = SEAT_KINDS[player->proto].submission;
    player->tc.depth = NO_LIMIT;
    if (!time_control_has_limit(&player->tc) && type)
        set_course_limit(type, &player->tc);
    else if (!time_control_has_limit(&player->tc))
        player->tc.movetime = TIMED_ENTRANT_MS;
}

// The study's limit is each entrant's default, which its own settings override or add to.
static bool read_entrants(StudySettings *settings, Error *error) {
    Pairs *defaults = &settings->entrants.each_in_file;
    const char *key = settings->depth ? "depth" : "movetime";
    if (!pairs_get(defaults, key))
        pairs_set_number(defaults, key, settings->depth ? settings->depth : PLANNING_MS);
    if (!roster_build(&settings->entrants, settings->plan->game, &(Pairs){0}, 0, error))
        return false;
    for (int i = 0; i < settings->entrants.count; i++)
        if (!player_takes_depth(&settings->entrants.players[i]))
            limit_by_time(&settings->entrants.players[i]);
    return settings->entrants.count <= MOST_ENTRANTS ||
           fail(error, "a study takes at most %d engines", MOST_ENTRANTS);
}

bool study_settings_read(StudySettings *settings, const StudyPlan *plan, Words arguments,
                         Error *error) {
    *settings =
        (StudySettings){plan,      .scale = 1,      .depth = plan->depth, .deepest = plan->deepest,
                        .seed = 1, .concurrency = 1};
    if (!read_flags(settings, arguments, error))
        return false;
    if (settings->plan->rule && !pairs_get(&settings->rules, settings->plan->rule))
        pairs_set(&settings->rules, settings->plan->rule, "true", "");
    settings->rounds = scaled(settings, settings->rounds, settings->plan->rounds);
    settings->positions = scaled(settings, settings->positions, settings->plan->positions);
    if (!settings->folder)
        settings->folder =
            words_adopt(&settings->line.texts, text_format("study-%s", settings->plan->game));
    static const char *const VARIED[] = {"Agent", "Heuristic", "ActionOrder", "Expansions"};
    for (size_t i = 0; i < COUNT(VARIED); i++)
        if (pairs_get(&settings->line.options, VARIED[i]))
            return fail(error,
                        "the study varies %s itself; to add a player, use --engine option.%s=%s",
                        VARIED[i], VARIED[i], pairs_get(&settings->line.options, VARIED[i]));
    return read_entrants(settings, error);
}

void study_settings_free(StudySettings *settings) {
    roster_free(&settings->entrants);
    pairs_clear(&settings->rules);
    command_line_free(&settings->line);
}
