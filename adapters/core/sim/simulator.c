#include "adapters/core/sim/simulator.h"

#include <stdlib.h>

#include "adapters/core/cli/shell.h"
#include "adapters/core/io/terminal/console.h"
#include "protocol/os/path.h"

const char *const DETAIL_NAMES[3] = {"steps", "boards", "summary"};

static const Scenario **scenarios;
static size_t scenario_count;

void scenario_register(const Scenario *scenario) {
    scenarios = array_grow(scenarios, scenario_count, sizeof(const Scenario *));
    scenarios[scenario_count++] = scenario;
}

const Scenario *scenario_of(const char *game) {
    for (size_t i = 0; i < scenario_count; i++)
        if (text_same_name(scenarios[i]->game, game))
            return scenarios[i];
    return NULL;
}

void simulator_init(Simulator *simulator, const Scenario *scenario, const HumanStyle *style) {
    *simulator = (Simulator){scenario, *style, .seed = 1, .movetime = NO_LIMIT, .depth = NO_LIMIT};
    simulator->style.context = simulator;
}

// The command line's engines replace those of a file. A command may be followed by its arguments.
bool simulator_engine_flag(void *context, const char *word, const char *origin, Error *error) {
    Roster *roster = context;
    EngineEntry *last = roster->engine_count ? &roster->engines[roster->engine_count - 1] : NULL;
    if (last && last->from_file && !*origin) {
        roster_free(roster);
        *roster = (Roster){0};
    } else if (last && word && last->keys.count > 0 &&
               (player_word_is_command(word) || *word == '-')) {
        pairs_add(&last->keys, "arg", word, origin);
        return true;
    }
    return roster_engine_flag(roster, word, origin, error);
}

// A board's file may follow the keys.
bool simulator_is_engine_word(const char *word, size_t place) {
    return place == 0 || (!player_word_is_command(word) && !path_exists(word));
}

bool simulator_read(Simulator *simulator, Words arguments, Error *error) {
    if (!command_line_read(&simulator->line, arguments, error))
        return false;
    Words rest = simulator->line.arguments;
    if (!command_line_take(&simulator->line, "board", &rest, &simulator->file, error))
        return false;
    if (simulator->file && text_equal(simulator->file, "-")) {
        simulator->file = NULL;
        simulator->typed = true;
    }
    if ((simulator->file != NULL) + simulator->typed + (simulator->instances > 0) > 1)
        return fail(error, "choose one of a board file, --typed and --random");
    const Pairs *options = &simulator->line.options;
    for (size_t i = 0; i < options->count; i++)
        if (names_find(simulator->scenario->own_options, options->at[i].name) >= 0)
            return fail(error,
                        "%sthe simulator sets the option %s itself: see --help for its flags",
                        options->at[i].origin, options->at[i].name);
    return words_end(rest, error) && agents_check(simulator, error);
}

static bool has_person_left(const Simulator *simulator) {
    for (size_t i = 0; i < simulator->agent_count; i++)
        if (simulator->agents[i].is_person && human_seat_left(simulator->agents[i].seat))
            return true;
    return false;
}

// Frees the fen, which is NULL after an error.
static bool run_instance(Simulator *simulator, char *fen, int64_t seed, Error *error) {
    bool ok = fen && (simulator->agents || agents_seat(simulator, error)) &&
              await(referee_set(simulator->referee, fen, (Words){0}), error);
    if (ok && simulator->instances > 0)
        printf("%sInstance with seed %lld\n", seed > simulator->seed ? "\n" : "", (long long)seed);
    if (ok && simulator->detail != SHOW_SUMMARY)
        style_draw(&simulator->style, referee_situation(simulator->referee));
    ok = ok && (simulator->for_two ? run_duel : run_alone)(simulator, fen, seed, error);
    free(fen);
    return ok;
}

static bool run_written(Simulator *simulator, Error *error) {
    const Scenario *scenario = simulator->scenario;
    char *fen = simulator->file
                    ? instance_from_file(simulator->file, scenario->read, simulator->referee, error)
                    : instance_from_prompt(scenario->typing_help, scenario->read,
                                           simulator->referee, error);
    if (fen && scenario->adopt && !scenario->adopt(simulator, fen, error)) {
        free(fen);
        return false;
    }
    return run_instance(simulator, fen, simulator->seed, error);
}

static bool run_generated(Simulator *simulator, Error *error) {
    for (int64_t i = 0; i < max64(simulator->instances, 1); i++) {
        int64_t seed = simulator->seed + i;
        if (!run_instance(simulator, simulator->scenario->make(simulator, seed, error), seed,
                          error))
            return false;
    }
    if (simulator->instances > 1)
        (simulator->for_two ? write_totals_of_duels : write_totals_alone)(simulator);
    return true;
}

static bool simulate(Simulator *simulator, Error *error) {
    const char *engine = engine_of_game(simulator->style.game, &simulator->line.texts);
    simulator->referee = referee_new(loop_main(), engine, &simulator->rules);
    simulator->solver = engine_new(&(EngineSetup){engine, .options = &simulator->rules});
    referee_want_drawings(simulator->referee);
    // A referee that cannot start must not look like a mistyped board.
    if (!await(referee_set(simulator->referee, NULL, (Words){0}), error))
        return false;
    bool ok = (simulator->file || simulator->typed ? run_written : run_generated)(simulator, error);
    if (loop_interrupted())
        return fail(error, "interrupted");
    if (!ok && !has_person_left(simulator))
        return false;
    return !simulator->fault.text[0] || fail(error, "%s", simulator->fault.text);
}

int simulator_finish(Simulator *simulator, bool ready, Error *error) {
    int status =
        command_status(&simulator->line, ready, ready && simulate(simulator, error), error);
    for (size_t i = 0; i < simulator->agent_count; i++) {
        seat_free(simulator->agents[i].seat);
        player_free(&simulator->agents[i].player);
    }
    free(simulator->agents);
    roster_free(&simulator->roster);
    engine_free(simulator->solver);
    referee_free(simulator->referee);
    console_close();
    pairs_clear(&simulator->rules);
    command_line_free(&simulator->line);
    return status;
}
