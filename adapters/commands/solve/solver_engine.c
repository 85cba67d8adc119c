#include "adapters/commands/solve/solver_engine.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/terminal/terminal.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/io/text/text_builder.h"

static char *describe(const Player *player) {
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    fputs(player->command, out);
    for (size_t i = 0; i < player->options.count; i++)
        fprintf(out, " option.%s=%s", player->options.at[i].name, player->options.at[i].value);
    char *name = text_end(&builder);
    text_make_printable(name);
    return name;
}

// Passes on each piece of advice once.
static void take_advice(SolverSetup *setup, const Reply *note) {
    if (strstr(note->text, "would speed it up") && !setup->check_seed &&
        keymap_add(&setup->advice, hash_text(0, note->text), 0)) {
        status_line_erase();
        print_warning("%s", note->text);
    }
}

// Reads `info string margin LOWER to UPPER`.
static void take_margin(SolverEngine *solver, const Reply *note) {
    Words words = note->words;
    int64_t lower, upper;
    Error ignored;
    if (words_skip(&words, "margin") &&
        parse_integer(words_take(&words), "", -WIN, WIN, &lower, &ignored) &&
        words_skip(&words, "to") &&
        parse_integer(words_take(&words), "", lower, WIN, &upper, &ignored)) {
        solver->result.found = (Range){(int)lower, (int)upper};
        solver->setup->takes_target = true;
    }
}

static void on_reply(void *context, const Reply *reply) {
    SolverEngine *solver = context;
    solver->has_answered |= reply->kind == REPLY_SOLVED;
    if (reply->kind == REPLY_NOTE && solver->setup->problem->has_margins)
        take_margin(solver, reply);
    if (reply->kind == REPLY_NOTE)
        take_advice(solver->setup, reply);
}

// The first solver of a pool makes an empty search, to show whether it reports bounds on a margin.
bool solver_open(SolverEngine *solver, SolverSetup *setup, Error *error) {
    const Player *player = setup->settings->engine;
    solver->setup = setup;
    solver->engine = engine_new(&(EngineSetup){.player = player,
                                               .defaults = &setup->settings->rules,
                                               .on_reply = on_reply,
                                               .context = solver});
    if (!await(engine_start(solver->engine, (double)player->tc.starttime), error))
        return false;
    if (setup->check_seed)
        driver_set_number(solver->engine->driver, "Seed", setup->check_seed);
    if (setup->check_seed && !pairs_get(&player->options, "TableSize"))
        driver_set_number(solver->engine->driver, "TableSize", 0);
    if (setup->name)
        return true;
    setup->name = describe(player);
    Limits limits = limits_none();
    limits.nodes = 0;
    return !setup->problem->has_margins ||
           await(solver_solve(solver, setup->problem->position, limits), error);
}

void solver_setup_free(SolverSetup *setup) {
    free(setup->name);
    keymap_clear(&setup->advice);
}

static bool take_result(SolverEngine *solver, Error *error) {
    Driver *driver = solver->engine->driver;
    const SearchReport *report = &driver->report;
    const char *move = driver->reply.word;
    JobResult *result = &solver->result;
    snprintf(result->verdict, sizeof result->verdict, "%s", report->verdict);
    if (!text_equal(move, "none"))
        snprintf(result->move, sizeof result->move, "%s", move);
    text_make_printable(result->move);
    result->nodes = max64(report->info.nodes, 0);
    double cpu_ms = process_cpu_ms(driver->process);
    result->ms = cpu_ms > 0 ? fmax(cpu_ms - solver->cpu_ms, 0) : now_ms() - solver->started;
    solver->cpu_ms = cpu_ms;
    if (!solver->has_answered)
        return fail(error, "the engine says neither 'solved' nor 'unsolved'");
    return !*result->verdict ||
           range_from_verdict(result->verdict, solver->setup->problem->has_margins, &result->found,
                              error) ||
           fail(error, "the engine's answer %s", error->text);
}

static void on_searched(void *context, const char *problem) {
    SolverEngine *solver = context;
    Error error;
    bool ok = problem ? fail(&error, "%s", problem) : take_result(solver, &error);
    if (!ok)
        error_set(&error, "on '%.200s': %s", solver->position, error.text);
    future_settle(&solver->done, ok ? NULL : error.text);
}

Future *solver_solve(SolverEngine *solver, const char *position, Limits limits) {
    solver->result = (JobResult){.found = ANY_VALUE, .engine = solver->setup->name};
    solver->position = position;
    solver->has_answered = false;
    solver->started = now_ms();
    limits.solve = true;
    limits.has_target &= solver->setup->takes_target;
    future_begin(&solver->done);
    SearchRequest request = {text_after(position, "fen "), .limits = limits};
    future_then(engine_search(solver->engine, &request, INFINITY), on_searched, solver);
    return &solver->done;
}
