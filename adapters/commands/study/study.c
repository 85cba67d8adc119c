#include "adapters/commands/study/study.h"

#include <stdlib.h>

#include "adapters/core/cli/shell.h"

void study_set_rule(Study *study, const char *name, const char *value) {
    pairs_set(&study->settings.rules, name, value, "");
    openings_close(study->openings);
    study->openings = NULL;
    engine_stop(study->solver);
    referee_free(study->referee);
    study->referee = referee_new(loop_main(), study->engine, &study->settings.rules);
}

Openings *study_openings(const Study *study, Error *error) {
    return openings_open(&(OpeningSource){.referee = study->engine,
                                          .rules = &study->settings.rules,
                                          .game = study->settings.plan->game,
                                          .plies = study->settings.plan->opening_plies,
                                          .seed = study->settings.seed},
                         error);
}

bool study_go_to(Study *study, int64_t index, Error *error) {
    if (!study->openings)
        study->openings = study_openings(study, error);
    const Opening *opening = study->openings ? openings_get(study->openings, index, error) : NULL;
    return opening && await(referee_set(study->referee, opening->start, opening->moves), error);
}

static bool try_entrants(Study *study, Error *error) {
    for (int i = 0; i < study->settings.entrants.count; i++)
        if (!player_try(&study->settings.entrants.players[i], &study->settings.rules, error))
            return false;
    return true;
}

// Whatever can be wrong with the settings shows before the first file is written.
static bool run(Study *study, Words arguments, Error *error) {
    const StudyPlan *plan = study->settings.plan;
    study->engine = engine_of_game(plan->game, &study->settings.line.texts);
    if (!roster_share_rules(&study->settings.entrants, study->engine, &study->settings.rules,
                            error))
        return false;
    study->referee = referee_new(loop_main(), study->engine, &study->settings.rules);
    study->solver = engine_new(&(EngineSetup){study->engine, .options = &study->settings.rules});
    if ((plan->prepare && !plan->prepare(study, error)) ||
        !await(referee_set(study->referee, NULL, (Words){0}), error) ||
        !catalogue_open(&study->catalogue, &study->settings, study->engine, error) ||
        !try_entrants(study, error))
        return false;
    study_check_depths(study);
    char *flags = words_join(arguments);
    char *command = text_format("plywood study %s%s%s", plan->game, *flags ? " " : "", flags);
    study->report = (Report){study->settings.folder, study->settings.overwrite};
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
    Study study = {0};
    Error error;
    bool valid = study_settings_read(&study.settings, plan, arguments, &error);
    int status = command_status(&study.settings.line, valid,
                                valid && run(&study, arguments, &error), &error);
    catalogue_free(&study.catalogue);
    openings_close(study.openings);
    engine_free(study.solver);
    referee_free(study.referee);
    report_close(&study.report);
    study_settings_free(&study.settings);
    return status;
}
