// `plywood openings`: random openings that a search rates as even.
#include <stdlib.h>

#include "adapters/core/analysis/queue.h"
#include "adapters/core/arena/schedule/openings.h"
#include "adapters/core/cli/commands.h"
#include "adapters/core/game/engine.h"
#include "adapters/core/io/keymap.h"
#include "adapters/core/io/terminal/terminal.h"
#include "adapters/core/io/text/print.h"

enum { DEFAULT_NODES = 2000, MOST_MISSES_IN_A_ROW = 5000, MOST_IMAGES_IN_A_ROW = 500 };

typedef struct {
    EngineSettings settings;
    OpeningSource source;
    int64_t count, within;

    Openings *candidates;
    Engine *referee;
    Queue *queue;
    KeyMap fens, keys; // of the candidates so far; mirror images have the same key
    int64_t tried, found, misses_in_a_row, images_in_a_row;
    Error failure; // why the queue was stopped, or ""
} Sieve;

static bool read_flags(Sieve *sieve, Words arguments, Error *error) {
    const Flag flags[] = {
        {"count", "N", "how many to print (100)", INTEGER_FLAG(&sieve->count, 1, 1e7)},
        {"plies", "P", "random moves from the start (4)",
         INTEGER_FLAG(&sieve->source.plies, 0, 1000)},
        {"within", "CP", "how far from 0 the score may be (50)",
         INTEGER_FLAG(&sieve->within, 0, 1e9)},
        {"seed", "N", "of the random moves and boards (1)",
         INTEGER_FLAG(&sieve->source.seed, 0, 9e18)},
    };
    CommandLine command = {
        "openings", "GAME [FLAG...]",
        "Prints distinct positions that a search of 2000 nodes rates as even, for\n"
        "`plywood match -openings file=FILE`.",
        "plywood openings kalah --count 50 --plies 4 --nodes 100000 > even.txt", FLAGS(flags)};
    EngineSettings *settings = &sieve->settings;
    if (!engine_settings_read(settings, command, arguments, error))
        return false;
    if (!time_control_has_limit(&settings->engine->tc))
        settings->engine->tc.nodes = DEFAULT_NODES;
    return true;
}

static bool only_misses_come(const Sieve *sieve) {
    return sieve->misses_in_a_row >= MOST_MISSES_IN_A_ROW;
}

// Once nearly every candidate is a mirror image of an earlier one, the rest would take minutes.
static bool only_images_come(const Sieve *sieve) {
    return sieve->images_in_a_row >= MOST_IMAGES_IN_A_ROW;
}

// Returns whether the search for openings goes on.
static bool judge(Sieve *sieve, const char *fen, bool is_even) {
    sieve->tried++;
    sieve->misses_in_a_row = is_even ? 0 : sieve->misses_in_a_row + 1;
    if (is_even) {
        sieve->found++;
        status_line_erase();
        print_line(stdout, "%s", fen);
        if (fflush(stdout) != 0)
            return fail_on_file(&sieve->failure, "standard output");
    }
    status_line_show("%lld of %lld openings, from %lld positions", (long long)sieve->found,
                     (long long)sieve->count, (long long)sieve->tried);
    return sieve->found < sieve->count && !only_misses_come(sieve);
}

static bool on_searched(void *context, const AnalysisJob *candidate) {
    Sieve *sieve = context;
    Info best = result_best_line(&candidate->results[0]);
    if (*candidate->problem.text)
        return fail(&sieve->failure, "%s", candidate->problem.text);
    if (best.score_kind == SCORE_ABSENT)
        return fail(&sieve->failure, "the engine gives no score, so nothing can be rated as even");
    return judge(sieve, candidate->results[0].fen,
                 best.score_kind == SCORE_CP && llabs(best.score) <= sieve->within);
}

// A search proves who wins a race, however close. So a race is judged by its `lead` instead.
static bool rate(Sieve *sieve, const Opening *opening, char *fen, const char *lead) {
    int64_t cp;
    if (parse_integer(lead, "lead", INT32_MIN, INT32_MAX, &cp, &(Error){0}))
        return queue_finish(sieve->queue) && judge(sieve, fen, llabs(cp) <= sieve->within);
    Situation situation = {opening->start, opening->moves, fen, .result = RESULT_NONE};
    AnalysisJob candidate = {0};
    job_add_position(&candidate, &situation);
    return queue_add(sieve->queue, &candidate);
}

static char *query(Engine *engine, const char *what, Error *error) {
    return await(engine_query(engine, what), error) ? text_copy(engine->answer) : NULL;
}

// Returns whether to go on. A position repeats only when there are no new ones left.
static bool try_candidate(Sieve *sieve, int64_t round) {
    Error *error = &sieve->failure;
    const Opening *opening = openings_get(sieve->candidates, round, error);
    if (!opening)
        return false;
    driver_position(sieve->referee->driver, opening->start, opening->moves);
    char *fen = query(sieve->referee, "fen", error);
    char *key = fen ? query(sieve->referee, "key", error) : NULL;
    char *lead = key ? query(sieve->referee, "lead", error) : NULL;
    bool goes_on = lead && keymap_add(&sieve->fens, hash_text(0, fen), 0);
    if (goes_on) {
        bool is_new = text_equal(key, "none") || keymap_add(&sieve->keys, hash_text(0, key), 0);
        sieve->images_in_a_row = is_new ? 0 : sieve->images_in_a_row + 1;
        goes_on = is_new ? rate(sieve, opening, fen, lead) : !only_images_come(sieve);
    }
    free(fen);
    free(key);
    free(lead);
    return goes_on;
}

static bool start(Sieve *sieve, Error *error) {
    EngineSettings *settings = &sieve->settings;
    sieve->source.game = settings->game;
    sieve->source.referee = settings->referee;
    sieve->source.rules = &settings->rules;
    sieve->referee = engine_new(
        &(EngineSetup){settings->referee, .options = &settings->rules, .label = "referee"});
    QueueSetup setup = {settings, .multipv = 1, sieve, on_searched};
    return engine_settings_try(settings, error) && (sieve->queue = queue_new(&setup, error)) &&
           (sieve->candidates = openings_open(&sieve->source, error)) &&
           await(engine_start(sieve->referee, HANDSHAKE_MS), error);
}

static bool sift(Sieve *sieve, Error *error) {
    for (int64_t round = 0; try_candidate(sieve, round);)
        round++;
    queue_finish(sieve->queue);
    status_line_erase();
    if (loop_interrupted() || *sieve->failure.text)
        return fail(error, "%s", loop_interrupted() ? "interrupted" : sieve->failure.text);
    bool gave_up = only_misses_come(sieve) || only_images_come(sieve);
    return sieve->found == sieve->count ||
           fail(error,
                "found only %lld of %lld, %s %lld distinct positions: raise --within, or change "
                "--plies",
                (long long)sieve->found, (long long)sieve->count,
                gave_up ? "and gave up after" : "among all", (long long)sieve->tried);
}

static int openings_command(Words arguments) {
    Sieve sieve = {.source = {.plies = 4, .seed = 1}, .count = 100, .within = 50};
    Error error;
    bool valid = read_flags(&sieve, arguments, &error);
    int status = command_status(&sieve.settings.line, valid,
                                valid && start(&sieve, &error) && sift(&sieve, &error), &error);
    queue_free(sieve.queue);
    openings_close(sieve.candidates);
    engine_free(sieve.referee);
    keymap_clear(&sieve.fens);
    keymap_clear(&sieve.keys);
    engine_settings_free(&sieve.settings);
    return status;
}

SUBCOMMAND(openings_command, "openings", NULL, "GAME", "print even openings for a match")
