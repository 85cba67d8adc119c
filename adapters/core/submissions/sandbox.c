#include "adapters/core/submissions/sandbox.h"

#include <event2/event.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/loop.h"
#include "protocol/base/text.h"

enum { PROBE_MS = 60000 };

static void on_line(void *outcome, char *line) {
    ((Outcome *)outcome)->spoke |= strlen(line) > 0;
}

static void on_end(void *context, const char *how) {
    Outcome *outcome = context;
    outcome->ended = true;
    error_set(&outcome->how, "%s", how);
}

Outcome run_to_end(Words argv, const Confinement *confinement, double timeout_ms) {
    Outcome outcome = {0};
    struct event_base *base = loop_new();
    Process *process = process_start(
        base, argv.at, &(ProcessSetup){"tool", &outcome, on_line, on_end, *confinement},
        &outcome.how);
    if (process && !loop_until(base, &outcome.ended, timeout_ms))
        error_set(&outcome.how, "did not finish within %.0f s", timeout_ms / 1000);
    char *errors = text_copy(process ? process_last_errors(process) : "");
    for (char *rest = errors; rest && *rest;)
        words_append(&outcome.errors, strsep(&rest, "\n"));
    free(errors);
    process_stop(process, false);
    event_base_free(base);
    return outcome;
}

static bool try_sandbox(Error *problem) {
    Words argv = {0};
    Confinement confinement = {0};
    words_append(&argv, "pwd");
    sandbox_wrap(&(Sandbox){0}, &argv, &confinement);
    Outcome outcome = run_to_end(argv, &confinement, PROBE_MS);
    error_set(problem, "bubblewrap cannot run (%.150s)",
              outcome.errors.count ? outcome.errors.at[0] : outcome.how.text);
    words_clear(&outcome.errors);
    words_clear(&argv);
    return outcome.spoke;
}

// Bubblewrap may be installed and still be forbidden, as in most containers, so it is tried once.
const char *sandbox_problem(void) {
    static bool tried, works;
    static Error problem;
    if (SANDBOX_ABSENCE)
        return SANDBOX_ABSENCE;
    if (!tried)
        works = try_sandbox(&problem) || (sandbox_adapt(problem.text) && try_sandbox(&problem));
    tried = true;
    return works ? NULL : problem.text;
}

bool sandbox_decide(const Player *player, bool *sandboxed, Error *error) {
    if (player->sandbox == SANDBOX_NOBODY && !sandbox_can_change_user())
        return fail(error, "sandbox=nobody needs root, and the program setpriv");
    *sandboxed = player->sandbox == SANDBOX_ON || player->sandbox == SANDBOX_AUTO;
    return !*sandboxed || !sandbox_problem() ||
           fail(error, "%s, but %s. %s. With sandbox=off, programs run with all your rights",
                player->sandbox == SANDBOX_ON ? "sandbox=on" : "submissions need the sandbox",
                sandbox_problem(), SANDBOX_ADVICE);
}
