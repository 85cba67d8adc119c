#include "adapters/study/study.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/cli/shell.h"
#include "adapters/game/blocking_client.h"
#include "adapters/io/escape.h"

enum { TIMED_GUEST_MS = 100 };

// Leaves out the flags that the game's study has no use for: those whose name is NULL.
static size_t drop_unused(Flag *flags, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (flags[i].name)
            flags[kept++] = flags[i];
    return kept;
}

static bool read_flags(Study *study, Words arguments, Error *error) {
    const Syllabus *syllabus = study->syllabus;
    Flag flags[] = {
        {"engine", "KEY=VALUE...", "measure this player too; the keys are those of `plywood match`",
         GROUP_FLAG(&study->guests, roster_engine_flag)},
        {"each", "KEY=VALUE...", "the same keys, for every --engine",
         GROUP_FLAG(&study->guests, roster_each_flag)},
        {"out", "FOLDER", "where the files go (study-GAME)", TEXT_FLAG(&study->paper.folder)},
        {"overwrite", "", "replace an earlier study there", SWITCH_FLAG(&study->paper.overwrite)},
        {"scale", "X", "multiply the games, the positions and the patience (1)",
         REAL_FLAG(&study->scale, 0.001, 1000)},
        {syllabus->rounds ? "rounds" : NULL, "N",
         "openings in a match, each played from both sides", INTEGER_FLAG(&study->rounds, 1, 1e6)},
        {"positions", "N", "positions or problems to average over",
         INTEGER_FLAG(&study->positions, 1, 1e6)},
        {syllabus->depth ? "depth" : NULL, "N", "plies that the players of a match look ahead",
         INTEGER_FLAG(&study->depth, 1, 64)},
        {syllabus->deepest ? "deepest" : NULL, "N", "the last depth in the table of time and nodes",
         INTEGER_FLAG(&study->deepest, 1, 64)},
        {syllabus->reads_board ? "board" : NULL, "FILE",
         "the second start state, as `sim` reads it", TEXT_FLAG(&study->board_file)},
        {"rules", "NAME=VALUE...", "board options", GROUP_FLAG(&study->rules, add_pair)},
        {"seed", "N", "of the openings, the boards and the random agent (1)",
         INTEGER_FLAG(&study->seed, 0, 2e9)},
        {syllabus->rounds ? "concurrency" : NULL, "N", "games at once (1)",
         INTEGER_FLAG(&study->concurrency, 1, 256)},
    };
    char usage[64], example[160];
    snprintf(usage, sizeof usage, "%s [FLAG...]", syllabus->game);
    snprintf(example, sizeof example,
             "plywood study %s --engine name=mine cmd=./my-engine --scale 0.5 --out results",
             syllabus->game);
    study->line = (CommandLine){"study",
                                usage,
                                syllabus->summary,
                                example,
                                false,
                                flags,
                                drop_unused(flags, COUNT(flags)),
                                roster_entry,
                                &study->guests,
                                &study->rules};
    return command_line_read(&study->line, arguments, error) &&
           words_end(study->line.arguments, error);
}

static int64_t scaled(const Study *study, int64_t chosen, int usual) {
    return chosen ? chosen : max64(llround(study->scale * usual), 1);
}

static void limit_by_time(Pace *pace) {
    pace->depth = NO_LIMIT;
    if (!pace_has_limit(pace))
        pace->movetime = TIMED_GUEST_MS;
}

// The study's limit is the weakest of a guest's settings, so the guest's own ones add to it.
static bool invite_guests(Study *study, Error *error) {
    Pairs *defaults = &study->guests.each_in_file;
    char limit[24];
    snprintf(limit, sizeof limit, "%lld", (long long)(study->depth ? study->depth : PLANNING_MS));
    const char *key = study->depth ? "depth" : "movetime";
    if (!pairs_get(defaults, key))
        pairs_add(defaults, key, limit, "");
    if (!roster_build(&study->guests, study->syllabus->game, &(Pairs){0}, 0, error))
        return false;
    for (int i = 0; i < study->guests.count; i++)
        if (!takes_depth(&study->guests.players[i]))
            limit_by_time(&study->guests.players[i].pace);
    return study->guests.count <= MOST_GUESTS ||
           fail(error, "a study takes at most %d engines", MOST_GUESTS);
}

static bool read_settings(Study *study, Words arguments, Error *error) {
    if (!read_flags(study, arguments, error))
        return false;
    study->rounds = scaled(study, study->rounds, study->syllabus->rounds);
    study->positions = scaled(study, study->positions, study->syllabus->positions);
    if (!study->paper.folder) {
        char *folder = text_format("study-%s", study->syllabus->game);
        study->paper.folder = words_append(&study->line.texts, folder);
        free(folder);
    }
    static const char *const VARIED[] = {"Agent", "Heuristic", "ActionOrder", "Expansions"};
    for (size_t i = 0; i < COUNT(VARIED); i++)
        if (pairs_get(&study->line.options, VARIED[i]))
            return fail(error,
                        "the study varies %s itself; to add a player, use --engine option.%s=%s",
                        VARIED[i], VARIED[i], pairs_get(&study->line.options, VARIED[i]));
    return invite_guests(study, error);
}

void study_set_rule(Study *study, const char *name, const char *value) {
    pairs_set(&study->rules, name, value, "");
    referee_free(study->referee);
    study->referee = referee_new(loop_main(), study->engine, &study->rules);
    referee_want_drawings(study->referee);
}

Openings *study_openings(const Study *study, Error *error) {
    return openings_open(&(OpeningSource){.referee = study->engine,
                                          .rules = &study->rules,
                                          .plies = study->syllabus->opening_plies,
                                          .seed = study->seed},
                         error);
}

bool study_go_to(Study *study, Openings *openings, int64_t index, Error *error) {
    const Opening *opening = openings_get(openings, index, error);
    return opening && referee_set_now(study->referee, opening->start, opening->moves, error);
}

// They come from the handshake, so one that a student adds to the engine is measured too.
static bool list_heuristics(Study *study, Error *error) {
    BlockingClient client;
    bool ok = blocking_open(&client, study->engine, &study->line.options, error);
    const Option *option = ok ? driver_option(client.driver, "Heuristic") : NULL;
    for (size_t i = 0; option && i < option->choices.count; i++)
        words_append(&study->heuristics, option->choices.at[i]);
    blocking_close(&client);
    return ok;
}

static bool try_guests(Study *study, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < study->guests.count; i++) {
        Seat *seat = seat_new(&study->guests.players[i], NULL);
        ok = seat_prepare(seat, &study->rules, NO_LIMIT, error);
        seat_free(seat);
    }
    return ok;
}

// Whatever can be wrong with the settings shows before the first file is written.
static bool run(Study *study, Words arguments, Error *error) {
    const Syllabus *syllabus = study->syllabus;
    study->engine = engine_of_game(syllabus->game, &study->line.texts);
    study->referee = referee_new(loop_main(), study->engine, &study->rules);
    referee_want_drawings(study->referee);
    if ((syllabus->prepare && !syllabus->prepare(study, error)) ||
        !referee_set_now(study->referee, NULL, (Words){0}, error) ||
        !list_heuristics(study, error) || !try_guests(study, error))
        return false;
    char *flags = words_join(arguments);
    char *command = text_format("plywood study %s%s%s", syllabus->game, *flags ? " " : "", flags);
    bool ok = paper_open(&study->paper, syllabus->title, command, error);
    free(flags);
    free(command);
    if (!ok)
        return false;
    if (!syllabus->run(study, error))
        return fail(error, "%s; the finished tables are in %s", error->text, study->paper.folder);
    fputs("\nThe report, with its CSV files and plots, is in ", stdout);
    write_padded(stdout, study->paper.folder, 0);
    puts("/report.md");
    return true;
}

int study_main(const Syllabus *syllabus, Words arguments) {
    Study study = {
        syllabus,  .scale = 1,      .depth = syllabus->depth, .deepest = syllabus->deepest,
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
    words_clear(&study.heuristics);
    referee_free(study.referee);
    paper_close(&study.paper);
    roster_free(&study.guests);
    pairs_clear(&study.rules);
    command_line_free(&study.line);
    return status;
}
