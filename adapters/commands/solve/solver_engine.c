#include "adapters/commands/solve/solver_engine.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/terminal/status_line.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/io/text/text_builder.h"

enum { POLL_MS = 100, STOP_MS = 60000 };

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

// An empty search shows whether the engine reports bounds on a margin. If so, it takes a target.
bool solver_open(SolverEngine *solver, const EngineSettings *settings, const ProofProblem *problem,
                 Error *error) {
    Limits limits = limits_none();
    limits.nodes = 0;
    JobResult result;
    if (!blocking_open_player(&solver->client, settings->engine, &settings->rules, error))
        return false;
    solver->name = describe(settings->engine);
    if (solver->check_seed)
        driver_set_number(solver->client.driver, "Seed", solver->check_seed);
    if (solver->check_seed && !pairs_get(&settings->engine->options, "TableSize"))
        driver_set_number(solver->client.driver, "TableSize", 0);
    return !problem->has_margins || solver_run(solver, problem->position, limits, &result, error);
}

void solver_close(SolverEngine *solver) {
    blocking_close(&solver->client);
    free(solver->name);
    keymap_clear(&solver->advice);
}

// Reads `info string margin LOWER to UPPER`, and passes on each piece of advice once.
static void take_note(SolverEngine *solver, const Reply *note, JobResult *result) {
    if (strstr(note->text, "would speed it up") && !solver->check_seed &&
        keymap_add(&solver->advice, hash_text(0, note->text), 0)) {
        status_line_erase();
        print_warning("%s", note->text);
    }
    Words words = note->words;
    int64_t lower, upper;
    Error ignored;
    if (words_skip(&words, "margin") &&
        parse_integer(words_take(&words), "", -WIN, WIN, &lower, &ignored) &&
        words_skip(&words, "to") &&
        parse_integer(words_take(&words), "", lower, WIN, &upper, &ignored)) {
        result->margin = (Range){(int)lower, (int)upper};
        solver->takes_target = true;
    }
}

static bool await_move(SolverEngine *solver, JobResult *result, Error *error) {
    BlockingClient *client = &solver->client;
    double poll_at = now_ms() + POLL_MS, give_up_at = INFINITY;
    bool has_answered = false;
    while (client->reply.kind != REPLY_GONE && !loop_interrupted() && now_ms() < give_up_at) {
        blocking_next(client, poll_at);
        has_answered |= client->reply.kind == REPLY_SOLVED;
        if (client->reply.kind == REPLY_REFUSAL)
            return fail(error, "it refuses: %s", client->reply.text);
        if (client->reply.kind == REPLY_NOTE)
            take_note(solver, &client->reply, result);
        if (client->reply.kind == REPLY_BESTMOVE)
            return has_answered || fail(error, "it says neither 'solved' nor 'unsolved'");
        if (now_ms() < poll_at)
            continue;
        poll_at = now_ms() + POLL_MS;
        if (isinf(give_up_at) && !solver->may_go_on(solver->context)) {
            driver_interrupt(client->driver);
            give_up_at = now_ms() + STOP_MS;
        }
    }
    return blocking_failure(client, REPLY_BESTMOVE, STOP_MS, error);
}

bool solver_run(SolverEngine *solver, const char *position, Limits limits, JobResult *result,
                Error *error) {
    BlockingClient *client = &solver->client;
    *result = (JobResult){.margin = ANY_VALUE, .engine = solver->name};
    limits.solve = true;
    limits.has_target &= solver->takes_target;
    double started = now_ms();
    blocking_send(client, "position %s", position);
    driver_go(client->driver, &limits);
    if (!await_move(solver, result, error))
        return fail(error, "the engine, on '%.200s': %s", position, error->text);
    const SearchReport *report = driver_report(client->driver);
    snprintf(result->verdict, sizeof result->verdict, "%s", report->verdict);
    if (!text_equal(client->reply.word, "none") && !text_equal(client->reply.word, "(none)"))
        snprintf(result->move, sizeof result->move, "%s", client->reply.word);
    text_make_printable(result->move);
    result->nodes = max64(report->info.nodes, 0);
    double cpu_ms = process_cpu_ms(driver_process(client->driver));
    result->ms = cpu_ms > 0 ? fmax(cpu_ms - solver->cpu_ms, 0) : now_ms() - started;
    solver->cpu_ms = cpu_ms;
    return true;
}

bool job_result_range(const JobResult *result, bool has_margins, Range *range, Error *error) {
    *range = has_margins ? result->margin : ANY_VALUE;
    return !*result->verdict || range_from_verdict(result->verdict, has_margins, range, error) ||
           fail(error, "the engine's answer %s", error->text);
}
