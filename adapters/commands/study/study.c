#include "adapters/commands/study/study.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/core/arena/shared_rules.h"
#include "adapters/core/cli/shell.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/submissions/program.h"

enum { TIMED_ENTRANT_MS = 100 };

// Leaves out the flags that the game's study has no use for: those whose name is NULL.
static size_t drop_unused(Flag *flags, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (flags[i].name)
            flags[kept++] = flags[i];
    return kept;
}

static bool read_flags(Study *study, Words arguments, Error *error) {
    const StudyPlan *plan = study->plan;
    Flag flags[] = {
        {"engine", "KEY=VALUE...", "measure this player too; the keys are those of `plywood match`",
         GROUP_FLAG(&study->entrants, roster_engine_flag)},
        {"each", "KEY=VALUE...", "the same keys, for every --engine",
         GROUP_FLAG(&study->entrants, roster_each_flag)},
        {"classpath", "PATH", "the course's classes, for a Java client",
         TEXT_FLAG(&study->entrants.classpath)},
        {"out", "FOLDER", "where the files go (study-GAME)", TEXT_FLAG(&study->report.folder)},
        {"overwrite", "", "replace an earlier study there", SWITCH_FLAG(&study->report.overwrite)},
        {"scale", "X", "multiply the games, the positions and the patience (1)",
         REAL_FLAG(&study->scale, 0.001, 1000)},
        {plan->rounds ? "rounds" : NULL, "N", "openings in a match, each played from both sides",
         INTEGER_FLAG(&study->rounds, 1, 1e6)},
        {"positions", "N", "positions or problems to average over",
         INTEGER_FLAG(&study->positions, 1, 1e6)},
        {plan->depth ? "depth" : NULL, "N", "plies that the players of a match look ahead",
         INTEGER_FLAG(&study->depth, 1, 64)},
        {plan->deepest ? "deepest" : NULL, "N", "the last depth in the table of time and nodes",
         INTEGER_FLAG(&study->deepest, 1, 64)},
        {plan->reads_board ? "board" : NULL, "FILE", "the second start state, as `sim` reads it",
         TEXT_FLAG(&study->board_file)},
        {"rules", "NAME=VALUE...", "board options", GROUP_FLAG(&study->rules, add_pair)},
        {"seed", "N", "of the openings, the boards and the random agent (1)",
         INTEGER_FLAG(&study->seed, 0, 2e9)},
        {plan->rounds ? "concurrency" : NULL, "N", "games at once (1)",
         INTEGER_FLAG(&study->concurrency, 1, 256)},
    };
    char usage[64], example[160];
    snprintf(usage, sizeof usage, "%s [FLAG...]", plan->game);
    snprintf(example, sizeof example,
             "plywood study %s --engine name=mine cmd=./my-engine --scale 0.5 --out results",
             plan->game);
    study->line = (CommandLine){"study",
                                usage,
                                plan->summary,
                                example,
                                .flags = flags,
                                .flag_count = drop_unused(flags, COUNT(flags)),
                                .other_entry = roster_entry,
                                .context = &study->entrants,
                                .rules = &study->rules};
    return command_line_read(&study->line, arguments, error) &&
           words_end(study->line.arguments, error);
}

static int64_t scaled(const Study *study, int64_t chosen, int usual) {
    return chosen ? chosen : max64(llround(study->scale * usual), 1);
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
static bool read_entrants(Study *study, Error *error) {
    Pairs *defaults = &study->entrants.each_in_file;
    const char *key = study->depth ? "depth" : "movetime";
    if (!pairs_get(defaults, key))
        pairs_set_number(defaults, key, study->depth ? study->depth : PLANNING_MS);
    if (!roster_build(&study->entrants, study->plan->game, &(Pairs){0}, 0, error))
        return false;
    for (int i = 0; i < study->entrants.count; i++)
        if (!player_takes_depth(&study->entrants.players[i]))
            limit_by_time(&study->entrants.players[i]);
    return study->entrants.count <= MOST_ENTRANTS ||
           fail(error, "a study takes at most %d engines", MOST_ENTRANTS);
}

static bool read_settings(Study *study, Words arguments, Error *error) {
    if (!read_flags(study, arguments, error))
        return false;
    if (study->plan->rule && !pairs_get(&study->rules, study->plan->rule))
        pairs_set(&study->rules, study->plan->rule, "true", "");
    study->rounds = scaled(study, study->rounds, study->plan->rounds);
    study->positions = scaled(study, study->positions, study->plan->positions);
    if (!study->report.folder)
        study->report.folder =
            words_adopt(&study->line.texts, text_format("study-%s", study->plan->game));
    static const char *const VARIED[] = {"Agent", "Heuristic", "ActionOrder", "Expansions"};
    for (size_t i = 0; i < COUNT(VARIED); i++)
        if (pairs_get(&study->line.options, VARIED[i]))
            return fail(error,
                        "the study varies %s itself; to add a player, use --engine option.%s=%s",
                        VARIED[i], VARIED[i], pairs_get(&study->line.options, VARIED[i]));
    return read_entrants(study, error);
}

void study_set_rule(Study *study, const char *name, const char *value) {
    pairs_set(&study->rules, name, value, "");
    openings_close(study->openings);
    study->openings = NULL;
    engine_stop(study->solver);
    referee_free(study->referee);
    study->referee = referee_new(loop_main(), study->engine, &study->rules);
}

Openings *study_openings(const Study *study, Error *error) {
    return openings_open(&(OpeningSource){.referee = study->engine,
                                          .rules = &study->rules,
                                          .plies = study->plan->opening_plies,
                                          .seed = study->seed},
                         error);
}

bool study_go_to(Study *study, int64_t index, Error *error) {
    if (!study->openings)
        study->openings = study_openings(study, error);
    const Opening *opening = study->openings ? openings_get(study->openings, index, error) : NULL;
    return opening && await(referee_set(study->referee, opening->start, opening->moves), error);
}

static Words choices_of(const Driver *driver, const char *name) {
    const Option *option = driver_option(driver, name);
    return option ? words_copy(option->choices) : (Words){0};
}

// They come from the handshake, so a heuristic that a student adds to the engine is measured too.
static bool list_agents(Study *study, Error *error) {
    Engine *engine = engine_new(&(EngineSetup){study->engine, .options = &study->line.options});
    bool ok = await(engine_start(engine, HANDSHAKE_MS), error);
    if (ok) {
        study->agents = choices_of(engine->driver, "Agent");
        study->heuristics = choices_of(engine->driver, "Heuristic");
        study->has_move_overhead = driver_option(engine->driver, "MoveOverhead") != NULL;
    }
    engine_free(engine);
    return ok;
}

static bool try_entrants(Study *study, Error *error) {
    for (int i = 0; i < study->entrants.count; i++)
        if (!player_try(&study->entrants.players[i], &study->rules, error))
            return false;
    return true;
}

// Whatever can be wrong with the settings shows before the first file is written.
static bool run(Study *study, Words arguments, Error *error) {
    const StudyPlan *plan = study->plan;
    study->engine = engine_of_game(plan->game, &study->line.texts);
    if (!roster_share_rules(&study->entrants, study->engine, &study->rules, error))
        return false;
    study->referee = referee_new(loop_main(), study->engine, &study->rules);
    study->solver = engine_new(&(EngineSetup){study->engine, .options = &study->rules});
    if ((plan->prepare && !plan->prepare(study, error)) ||
        !await(referee_set(study->referee, NULL, (Words){0}), error) ||
        !list_agents(study, error) || !try_entrants(study, error))
        return false;
    study_check_depths(study);
    char *flags = words_join(arguments);
    char *command = text_format("plywood study %s%s%s", plan->game, *flags ? " " : "", flags);
    bool ok = report_open(&study->report, plan->title, command, error);
    free(flags);
    free(command);
    if (!ok)
        return false;
    if (!plan->run(study, error))
        return fail(error, "%s; the finished tables are in %s", error->text, study->report.folder);
    putchar('\n');
    print_line(stdout, "The report, with its CSV files and plots, is in %s/report.md",
               study->report.folder);
    return true;
}

int study_main(const StudyPlan *plan, Words arguments) {
    Study study = {plan,      .scale = 1,      .depth = plan->depth, .deepest = plan->deepest,
                   .seed = 1, .concurrency = 1};
    Error error;
    int status = STATUS_OK;
    if (!read_settings(&study, arguments, &error))
        status = complain(&study.line, &error, STATUS_USAGE);
    else if (!run(&study, arguments, &error))
        status = complain(&study.line, &error, STATUS_FAILED);
    for (size_t i = 0; i < study.built_count; i++)
        player_free(&study.built[i]);
    free(study.built);
    words_clear(&study.agents);
    words_clear(&study.heuristics);
    openings_close(study.openings);
    engine_free(study.solver);
    referee_free(study.referee);
    report_close(&study.report);
    roster_free(&study.entrants);
    pairs_clear(&study.rules);
    command_line_free(&study.line);
    return status;
}
