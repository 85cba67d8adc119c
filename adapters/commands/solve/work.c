// One process's share of a proof: claim a job, run it, and split it if it is too hard.
#include <math.h>
#include <stdlib.h>

#include "adapters/commands/solve/helper_engine.h"
#include "adapters/commands/solve/plan.h"
#include "adapters/commands/solve/solve.h"
#include "adapters/commands/solve/solver_engine.h"

// A job lasts about a hundredth of the work so far. So a proof of any size has few enough jobs to
// keep, and enough to share, and a killed process loses little.
enum { JOBS_PER_PROOF = 100, SHORTEST_JOB_MS = 500, LONGEST_JOB_MS = 120000 };

// Guessing the value of one move gets this share of a job.
enum { GUESSES_PER_JOB = 200 };

enum { FIRST_NODES = 1000, IDLE_MS = 20 };

typedef struct {
    Solve *solve;
    Plan plan;
    HelperEngine helper;
    SolverEngine solver;
    bool is_solo;  // a one-player problem, which is a single job
    int64_t nodes; // about what the engine searches in the length of a job
    Error failure; // met while the engine was searching; or ""
} Worker;

static double job_ms(const Worker *worker) {
    double so_far = worker->plan.proof->nodes[0]->ms;
    return fmin(fmax(so_far / JOBS_PER_PROOF, SHORTEST_JOB_MS), LONGEST_JOB_MS);
}

static bool must_end(const Worker *worker) {
    return now_ms() >= worker->solve->end_at || loop_interrupted() ||
           crew_is_abandoned(&worker->solve->crew);
}

static bool keeps_job(void *context) {
    Worker *worker = context;
    if (*worker->failure.text || !folder_update(&worker->solve->folder, &worker->failure))
        return false;
    plan_renew_claims(&worker->plan);
    solve_show_progress(worker->solve);
    return !must_end(worker) && plan_is_needed(&worker->plan);
}

static Limits guess_limits(const Worker *worker) {
    const TimeControl *tc = &worker->solve->settings.engine->tc;
    Limits limits = limits_none();
    if (tc->nodes != NO_LIMIT)
        limits.nodes = tc->nodes / GUESSES_PER_JOB + 1;
    double ms = tc->movetime != NO_LIMIT ? (double)tc->movetime : job_ms(worker);
    limits.movetime = (int64_t)(ms / GUESSES_PER_JOB) + 1;
    return limits;
}

// A position that the proof has already, in any image, needs no new node and no new guess.
static bool guess(Worker *worker, Branch *branches, size_t index, Error *error) {
    Branch *branch = &branches[index];
    const char *known =
        branch->key ? proof_position_with_key(worker->plan.proof, branch->key) : NULL;
    for (size_t i = 0; branch->key && !known && i < index; i++)
        if (branches[i].key && text_equal(branches[i].key, branch->key))
            known = branches[i].position;
    if (known) {
        free(branch->position);
        branch->position = text_copy(known);
    }
    if (known || branch->verdict)
        return true;
    Limits limits = guess_limits(worker);
    Info info;
    if (!helper_search(&worker->helper, branch->position, &limits, &info, error))
        return false;
    branch->score = info.score_kind != SCORE_MATE ? (int)info.score
                    : info.score > 0              ? WON_ESTIMATE
                                                  : -WON_ESTIMATE;
    return true;
}

static bool split(Worker *worker, ProofNode *node, Error *error) {
    Process *process = driver_process(worker->helper.client.driver);
    double before = process_cpu_ms(process);
    char *list = helper_query(&worker->helper, node->position, "moves", error);
    if (!list)
        return false;
    Words moves = words_split(list);
    Branch *branches = allocate(moves.count + 1, sizeof *branches);
    bool ok = moves.count > 0 ||
              fail(error, "the engine gives no value for the finished game '%s'", node->position);
    for (size_t i = 0; ok && i < moves.count; i++) {
        ok = helper_follow(&worker->helper, node->position, moves.at[i], &branches[i], error) &&
             guess(worker, branches, i, error);
        plan_renew_claims(&worker->plan);
    }
    ok = ok &&
         folder_add_split(&worker->solve->folder, node, branches, moves.count,
                          worker->solve->settings.referee, process_cpu_ms(process) - before, error);
    for (size_t i = 0; i < moves.count; i++)
        branch_free(&branches[i]);
    free(branches);
    free(moves.at);
    free(list);
    return ok;
}

// Unless the user sets the limits, a job's length is found by doubling the nodes. A limit on time
// would cut off the engine while it builds a table.
static bool run_job(Worker *worker, const PathStep *job, Error *error) {
    Solve *solve = worker->solve;
    const TimeControl *tc = &solve->settings.engine->tc;
    Limits limits = worker->is_solo ? limits_none() : time_control_limits_alone(tc);
    bool adapts = !worker->is_solo && !time_control_has_limit(tc);
    limits.nodes = adapts ? worker->nodes : limits.nodes;
    limits.has_target = true;
    limits.target = job->target;
    JobResult result;
    Range found;
    if (!solver_run(&worker->solver, job->node->position, limits, &result, error))
        return false;
    if (*worker->failure.text)
        return fail(error, "%s", worker->failure.text);
    if (!job_result_range(&result, solve->folder.proof.has_margins, &found, error) ||
        !folder_add_job(&solve->folder, job->node, &result, error))
        return false;
    if (must_end(worker) || !plan_is_needed(&worker->plan))
        return true;
    if (worker->is_solo)
        return fail(error, "the engine cannot solve this one-player problem");
    if (adapts && result.ms < job_ms(worker) && result.nodes >= worker->nodes / 2) {
        worker->nodes *= 2;
        return true;
    }
    if (!split(worker, job->node, error))
        return false;
    for (size_t i = 0; i < job->node->edge_count; i++)
        if (text_same_name(job->node->edges[i].move, result.move))
            job->node->warm = &job->node->edges[i];
    return true;
}

static bool work(Worker *worker, Error *error) {
    Solve *solve = worker->solve;
    for (bool is_finished = false; !must_end(worker);) {
        const PathStep *job;
        if (!folder_update(&solve->folder, error) || !plan_next_job(&worker->plan, &job, error) ||
            (job ? !run_job(worker, job, error)
                 : !goals_back_up(&solve->folder.proof, solve->all_moves, &is_finished, error)))
            return false;
        if (is_finished)
            break;
        if (!job)
            loop_until(loop_main(), &is_finished, IDLE_MS);
        solve_show_progress(solve);
    }
    return true;
}

static bool prepare(Worker *worker, Error *error) {
    Solve *solve = worker->solve;
    ProofNode *root = solve->folder.proof.nodes[0];
    Limits glance = limits_none();
    glance.nodes = 1;
    Info info;
    if (!helper_search(&worker->helper, root->position, &glance, &info, error))
        return false;
    bool has_moves = !text_equal(worker->helper.client.reply.word, "none");
    worker->is_solo = has_moves && info.score_kind == SCORE_ABSENT;
    if (worker->is_solo && solve->all_moves)
        return fail(error, "--moves needs a game of two players");
    // The rest of a crew would wait while one worker tried the root.
    bool splits = solve->all_moves || (solve->settings.concurrency > 1 && !worker->is_solo &&
                                       !range_is_exact(root->range));
    return !splits || !has_moves || root->edge_count > 0 || split(worker, root, error);
}

bool solve_work(Solve *solve, Error *error) {
    Worker worker = {solve, .solver = {keeps_job, &worker}, .nodes = FIRST_NODES};
    worker.plan = (Plan){&solve->folder.proof, solve->folder.journal.claims, solve->all_moves,
                         solve->settings.scale};
    bool ok = crew_fork(&solve->crew, solve->settings.concurrency, error) &&
              helper_open(&worker.helper, &solve->settings, error) && prepare(&worker, error) &&
              solver_open(&worker.solver, &solve->settings, &solve->folder.problem, error) &&
              work(&worker, error);
    solver_close(&worker.solver);
    helper_close(&worker.helper);
    plan_free(&worker.plan);
    crew_join(&solve->crew, !ok || loop_interrupted());
    return ok || loop_interrupted();
}
