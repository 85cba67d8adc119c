// `plywood tune`: each iteration of SPSA is a short match in the arena. The games' records are all
// the state there is: resuming counts their results again.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/commands/tune/spsa.h"
#include "adapters/core/analysis/settings.h"
#include "adapters/core/arena/entrants/description.h"
#include "adapters/core/arena/schedule/resume.h"
#include "adapters/core/cli/commands.h"
#include "adapters/core/io/terminal/terminal.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/records/record_file.h"

enum { DEFAULT_NODES = 1000, DEFAULT_PLIES = 4 };

static const char *const PLAYER_NAMES[2] = {"plus", "minus"};

typedef struct {
    EngineSettings settings;
    Spsa spsa;
    OpeningSource openings;
    RecordFile out;
    int64_t rounds; // of each iteration

    Player players[2]; // copies of the engine that own only their options
    Tournament tournament;
    char id[17];
    int64_t lead; // of `plus`, in this iteration
    int64_t forfeits;
} Tuner;

static bool read_flags(Tuner *tuner, Words arguments, Error *error) {
    Spsa *spsa = &tuner->spsa;
    const Flag flags[] = {
        {"param", "NAME=START,MIN,MAX...",
         "an option to tune, or Weights.TERM; may repeat. A fourth number\n"
         "sets the step, which is otherwise a tenth of the range",
         GROUP_FLAG(&spsa->parameters, parameters_flag)},
        {"iterations", "N", "how often the values are updated (250)",
         INTEGER_FLAG(&spsa->iterations, 1, 1e7)},
        {"rounds", "N", "openings that each iteration plays from both sides (8)",
         INTEGER_FLAG(&tuner->rounds, 1, 1e5)},
        {"rate", "X", "the share of a step that a win moves the values (0.01)",
         REAL_FLAG(&spsa->rate, 1e-9, 10)},
        {"plies", "P", "random moves that open each round (4)",
         INTEGER_FLAG(&tuner->openings.plies, 0, 1000)},
        {"openings", "FILE", "take the openings from a file instead",
         TEXT_FLAG(&tuner->openings.file)},
        {"seed", "N", "of the steps and the openings (1)", INTEGER_FLAG(&spsa->seed, 0, 9e18)},
        {"out", "FILE", "write a record of each game", TEXT_FLAG(&tuner->out.path)},
        {"resume", "", "go on from the games in that file", SWITCH_FLAG(&tuner->out.resume)},
    };
    CommandLine command = {
        "tune", "GAME --param NAME=START,MIN,MAX... [FLAG...]",
        "Tunes an engine's numeric options by SPSA, in games against itself at 1000 nodes a\n"
        "move. Prints the result as an [options] section.",
        "plywood tune kalah --option Agent=alphabeta --option Heuristic=store --depth 4 \\\n"
        "      --param Weights.stones=0,-100,100 Weights.extra-turns=0,-400,400 > tuned.ini",
        FLAGS(flags)};
    return engine_settings_read(&tuner->settings, command, arguments, error);
}

static bool check_flags(Tuner *tuner, Error *error) {
    EngineSettings *settings = &tuner->settings;
    OpeningSource *openings = &tuner->openings;
    if (tuner->spsa.parameters.count == 0)
        return fail(error, "what is to be tuned? Give --param NAME=START,MIN,MAX");
    if (openings->file && openings->plies != NO_LIMIT)
        return fail(error, "give --openings or --plies, not both");
    if (settings->concurrency > 2 * tuner->rounds)
        return fail(error,
                    "an iteration has only %" PRId64 " games to play at once: raise --rounds",
                    2 * tuner->rounds);
    if (openings->plies == NO_LIMIT)
        openings->plies = openings->file ? 0 : DEFAULT_PLIES;
    if (!time_control_has_limit(&settings->engine->tc))
        settings->engine->tc.nodes = DEFAULT_NODES;
    return record_file_check(&tuner->out, error);
}

// Makes a player the engine as the user gave it.
static Player *reset_player(Tuner *tuner, int index) {
    Player *player = &tuner->players[index];
    pairs_clear(&player->options);
    *player = *tuner->settings.engine;
    player->name = PLAYER_NAMES[index];
    player->options = (Pairs){0};
    pairs_set_all(&player->options, &tuner->settings.engine->options);
    return player;
}

// The engine must take both ends of every range, or the run could fail half way.
static bool try_ranges(Tuner *tuner, Error *error) {
    const Parameters *parameters = &tuner->spsa.parameters;
    for (size_t i = 0; i < parameters->count; i++)
        if (engine_settings_is_rule(&tuner->settings, parameters->at[i].name))
            return fail(error, "%s is a rule, which both sides share", parameters->at[i].name);
    for (int end = 0; end < 2; end++) {
        Player *player = reset_player(tuner, end);
        player->name = "param";
        for (const Parameter *at = parameters->at; at < parameters->at + parameters->count; at++)
            parameter_apply(at, end ? at->high : at->low, &player->options);
        if (!player_try(player, &tuner->settings.rules, error))
            return false;
    }
    return true;
}

static int64_t first_game(const Tuner *tuner) {
    return 2 * tuner->rounds * tuner->spsa.iteration;
}

static void count_result(Tuner *tuner, const Record *record) {
    KeyMap *played = &tuner->tournament.played;
    if (record->index < first_game(tuner) || !keymap_add(played, (uint64_t)record->index, 0))
        return;
    int side_of_plus = !text_equal(record->names[0], PLAYER_NAMES[0]);
    if (record->result != RESULT_DRAW)
        tuner->lead += record->result == win_for(side_of_plus) ? 1 : -1;
    if ((int64_t)played->count < 2 * tuner->rounds)
        return;
    spsa_update(&tuner->spsa, tuner->lead);
    tuner->lead = 0;
    keymap_clear(played);
}

// Older records hold no settings, but each has the options that they led to.
static bool check_options(Tuner *tuner, const Record *record, Error *error) {
    Player *plus = reset_player(tuner, 0);
    spsa_perturb(&tuner->spsa, 1, &plus->options);
    return record->index < first_game(tuner) ||
           settings_match(json_object_get(record->json, plus->name), &plus->options, error) ||
           fail(error, "cannot resume: it was played with other settings: %s", error->text);
}

static bool on_old_record(void *context, const Record *record, Error *error) {
    Tuner *tuner = context;
    if (!resume_check(&tuner->tournament, record, error))
        return false;
    if (record->index >= first_game(tuner) + 2 * tuner->rounds || record->result == RESULT_NONE)
        return fail(error, "cannot resume: a game before this one is missing or unfinished");
    if (!check_options(tuner, record, error))
        return false;
    snprintf(tuner->id, sizeof tuner->id, "%s", record->match);
    count_result(tuner, record);
    return true;
}

static bool on_record(void *context, const Record *record, const GameLoop *game, Error *error) {
    (void)game;
    Tuner *tuner = context;
    if (!record_file_append(&tuner->out, record->json, error))
        return false;
    if (*record->detail && tuner->forfeits++ == 0) {
        status_line_erase();
        print_warning("forfeits count as losses, and will sway the result: %s", record->detail);
    }
    count_result(tuner, record);
    return true;
}

// Everything that decides the run's games goes into its records, and names it.
static void describe_run(Tuner *tuner) {
    const Parameters *parameters = &tuner->spsa.parameters;
    Pairs *setup = &tuner->tournament.setup;
    player_describe(tuner->settings.engine, setup);
    openings_describe(tuner->tournament.openings, setup);
    describe(setup, "referee", "%s", tuner->settings.referee);
    describe(setup, "rate", "%.15g", tuner->spsa.rate);
    describe_number(setup, "iterations", tuner->spsa.iterations, 0);
    describe_number(setup, "rounds", tuner->rounds, 0);
    for (const Parameter *at = parameters->at; at < parameters->at + parameters->count; at++)
        describe(setup, at->name, "%.15g,%.15g,%.15g,%.15g", at->value, at->low, at->high,
                 at->step);
    uint64_t hash = pairs_hash(hash_text(0, tuner->settings.game), &tuner->settings.rules);
    snprintf(tuner->id, sizeof tuner->id, "%016" PRIx64, pairs_hash(hash, setup));
}

static bool start(Tuner *tuner, Error *error) {
    EngineSettings *settings = &tuner->settings;
    if (!engine_settings_try(settings, error) || !try_ranges(tuner, error))
        return false;
    tuner->openings.game = settings->game;
    tuner->openings.referee = settings->referee;
    tuner->openings.rules = &settings->rules;
    tuner->openings.seed = tuner->spsa.seed;
    tuner->tournament = (Tournament){
        .game = settings->game,
        .referee = settings->referee,
        .id = tuner->id,
        .rules = &settings->rules,
        .entrants = allocate(2, sizeof(Entrant)),
        .schedule = {.players = 2, .rounds = tuner->rounds * tuner->spsa.iterations, .shards = 1},
        .openings = openings_open(&tuner->openings, error),
        .concurrency = settings->concurrency,
        .max_moves = DEFAULT_MAX_MOVES,
        .seed = tuner->spsa.seed,
        .extra = json_object(),
        .context = tuner,
        .on_record = on_record};
    if (!tuner->tournament.openings)
        return false;
    describe_run(tuner);
    return record_file_open(&tuner->out, on_old_record, tuner, error);
}

// Each record notes both engines' options, as "plus" and "minus".
static bool play_iteration(Tuner *tuner, Error *error) {
    Tournament *tournament = &tuner->tournament;
    for (int i = 0; i < 2; i++) {
        Player *player = reset_player(tuner, i);
        spsa_perturb(&tuner->spsa, i ? -1 : 1, &player->options);
        tournament->entrants[i].player = player;
        json_object_set_new(tournament->extra, player->name, json_pairs(&player->options));
    }
    tournament->first_index = first_game(tuner);
    tournament->schedule.rounds = tuner->rounds * (tuner->spsa.iteration + 1);
    return tournament_play(tournament, error);
}

static void show_progress(const Tuner *tuner, double ms_per_iteration) {
    const Spsa *spsa = &tuner->spsa;
    Words values = {0};
    for (size_t i = 0; i < spsa->parameters.count; i++)
        words_adopt(&values, text_format("%.4g", spsa->parameters.at[i].value));
    char *text = words_join(values);
    status_line_show("Iteration %" PRId64 " of %" PRId64 ", %.0f s left: %s", spsa->iteration,
                     spsa->iterations,
                     ms_per_iteration * (double)(spsa->iterations - spsa->iteration) / 1000, text);
    words_clear(&values);
    free(text);
}

// The options that were given come too, since the values were tuned under them.
static bool write_result(Tuner *tuner, Error *error) {
    const Spsa *spsa = &tuner->spsa;
    Pairs *options = &reset_player(tuner, 0)->options;
    for (size_t i = 0; i < spsa->parameters.count; i++)
        parameter_apply(&spsa->parameters.at[i], spsa->parameters.at[i].value, options);
    printf("[options]\n; tuned in %" PRId64 " of %" PRId64 " iterations, %" PRId64 " games\n",
           spsa->iteration, spsa->iterations, first_game(tuner));
    for (const Pair *option = options->at; option < options->at + options->count; option++) {
        const char *quote = strpbrk(option->value, ";#") ? "\"" : "";
        print_line(stdout, "%s = %s%s%s", option->name, quote, option->value, quote);
    }
    return fflush(stdout) == 0 || fail_on_file(error, "standard output");
}

static bool tune(Tuner *tuner, Error *error) {
    const Spsa *spsa = &tuner->spsa;
    double started = now_ms();
    bool ok = true;
    for (int64_t done = 1; ok && spsa->iteration < spsa->iterations; done++) {
        ok = play_iteration(tuner, error);
        show_progress(tuner, (now_ms() - started) / (double)done);
    }
    status_line_erase();
    if (tuner->forfeits > 1)
        print_warning("%" PRId64 " games were forfeited", tuner->forfeits);
    if (!ok && tuner->out.path)
        error_set(error, "%s; add --resume to go on", error->text);
    return write_result(tuner, error) && ok;
}

static int tune_command(Words arguments) {
    Tuner tuner = {.settings = {.plays_games = true},
                   .spsa = {.iterations = 250, .seed = 1, .rate = 0.01},
                   .openings = {.plies = NO_LIMIT},
                   .rounds = 8};
    Error error;
    bool valid = read_flags(&tuner, arguments, &error) && check_flags(&tuner, &error);
    int status = command_status(&tuner.settings.line, valid,
                                valid && start(&tuner, &error) && tune(&tuner, &error), &error);
    record_file_close(&tuner.out);
    tournament_free(&tuner.tournament);
    pairs_clear(&tuner.players[0].options);
    pairs_clear(&tuner.players[1].options);
    parameters_free(&tuner.spsa.parameters);
    engine_settings_free(&tuner.settings);
    return status;
}

SUBCOMMAND(tune_command, "tune", NULL, "GAME", "tune an engine's options by playing games")
