// A process's share of a proof. Each worker of its pool claims a job, runs it, and splits it if it
// is too hard. Answers are taken outside callbacks, since saving one may have to wait for a lock.
#include <math.h>

#include "adapters/commands/solve/helper_engine.h"
#include "adapters/commands/solve/plan.h"
#include "adapters/commands/solve/solve.h"
#include "adapters/commands/solve/solver_engine.h"
#include "adapters/core/game/pool.h"

// A job lasts about a hundredth of the work so far. So a proof of any size has few enough jobs to
// keep, and enough to share, and a killed process loses little.
enum { JOBS_PER_PROOF = 100, SHORTEST_JOB_MS = 500, LONGEST_JOB_MS = 120000 };

// Estimating the value of one move gets this share of a job.
enum { ESTIMATES_PER_JOB = 200 };

enum { FIRST_NODES = 1000, POLL_MS = 25 };

// When the time is up, the engines have this long to say what they have found.
enum { STOP_MS = 5000 };

typedef struct {
    Solve *solve;
    Pool pool;
    SolverSetup solvers;
    bool is_solo;    // a one-player problem, which is a single job
    bool has_answer; // one that has not been taken yet
} ProofRun;

typedef struct {
    Worker worker;
    Plan plan;
    SolverEngine solver;
    HelperEngine helper;
    const PathStep *job;
    bool is_splitting; // its job
    Future *request;   // to the helper during a split, and otherwise to the solver
    bool is_stopping;
    int64_t nodes; // about what the solver searches in the length of a job
} Prover;

static Prover *prover_at(const ProofRun *run, size_t index) {
    return (Prover *)run->pool.workers[index];
}

static double job_ms(const Solve *solve) {
    double so_far = solve->folder.proof.nodes[0]->ms;
    return fmin(fmax(so_far / JOBS_PER_PROOF, SHORTEST_JOB_MS), LONGEST_JOB_MS);
}

static Future *estimate_next(const Solve *solve, HelperEngine *helper) {
    const TimeControl *tc = &solve->settings.engine->tc;
    Limits limits = limits_none();
    if (tc->nodes != NO_LIMIT)
        limits.nodes = tc->nodes / ESTIMATES_PER_JOB + 1;
    double ms = tc->movetime != NO_LIMIT ? (double)tc->movetime : job_ms(solve);
    limits.movetime = (int64_t)(ms / ESTIMATES_PER_JOB) + 1;
    return helper_estimate_next(helper, &solve->folder.proof, &limits);
}

static void on_answer(void *run, const char *problem) {
    (void)problem;
    ((ProofRun *)run)->has_answer = true;
}

// Unless the user sets the limits, a job's length is found by doubling the nodes. A limit on time
// would cut off the engine while it builds a table.
static bool doubles_nodes(const ProofRun *run) {
    return !run->is_solo && !time_control_has_limit(&run->solve->settings.engine->tc);
}

static bool start_job(void *context) {
    Prover *prover = context;
    ProofRun *run = prover->worker.context;
    Error error;
    if (now_ms() >= run->solve->end_at)
        return false;
    if (!plan_next_job(&prover->plan, &prover->job, &error))
        pool_fail(&run->pool, error.text);
    if (!prover->job)
        return false;
    const TimeControl *tc = &run->solve->settings.engine->tc;
    Limits limits = run->is_solo ? limits_none() : time_control_limits_alone(tc);
    limits.nodes = doubles_nodes(run) ? prover->nodes : limits.nodes;
    limits.has_target = true;
    limits.target = prover->job->target;
    prover->is_stopping = false;
    prover->request = solver_solve(&prover->solver, prover->job->node->position, limits);
    future_then(prover->request, on_answer, run);
    return true;
}

static bool is_wanted(const ProofRun *run, const Prover *prover) {
    return now_ms() < run->solve->end_at && plan_is_needed(&prover->plan);
}

// Saves the solver's result, and begins a split if the job was too hard.
static bool finish_job(ProofRun *run, Prover *prover, Error *error) {
    const JobResult *result = &prover->solver.result;
    if (!folder_add_job(&run->solve->folder, prover->job->node, result, error))
        return false;
    if (!is_wanted(run, prover))
        return true;
    if (run->is_solo)
        return fail(error, "the engine cannot solve this one-player problem");
    if (doubles_nodes(run) && result->ms < job_ms(run->solve) &&
        result->nodes >= prover->nodes / 2) {
        prover->nodes *= 2;
        return true;
    }
    prover->is_splitting = true;
    return helper_follow(&prover->helper, prover->job->node->position, NULL, error);
}

static bool finish_split(ProofRun *run, Prover *prover, Error *error) {
    const ProofNode *node = prover->job->node;
    prover->is_splitting = false;
    if (!helper_save_split(&prover->helper, &run->solve->folder, node, error))
        return false;
    const Edge *searched = node_edge(node, prover->solver.result.move);
    if (searched)
        plan_set_warm(&prover->plan, node, searched);
    return true;
}

// Takes the answer to the worker's request, and makes its next one.
static bool advance(ProofRun *run, Prover *prover, Error *error) {
    if (!await(prover->request, error) ||
        (!prover->is_splitting && !finish_job(run, prover, error)))
        return false;
    if (prover->is_splitting && (prover->request = estimate_next(run->solve, &prover->helper))) {
        future_then(prover->request, on_answer, run);
        return true;
    }
    if (prover->is_splitting && !finish_split(run, prover, error))
        return false;
    worker_done(&prover->worker);
    return true;
}

// Takes the answers that have come, and stops the jobs that are no longer wanted.
static bool tend_workers(ProofRun *run, Error *error) {
    run->has_answer = false;
    for (size_t i = 0; i < run->pool.setup.count; i++) {
        Prover *prover = prover_at(run, i);
        if (prover->worker.busy && prover->request->settled && !advance(run, prover, error))
            return false;
        if (prover->worker.busy && !prover->is_splitting && !prover->is_stopping &&
            !is_wanted(run, prover)) {
            driver_interrupt(prover->solver.engine->driver);
            prover->is_stopping = true;
        }
    }
    return true;
}

// Keeps in step with the other processes, and gives jobs to the idle workers.
static bool poll_folder(ProofRun *run, Error *error) {
    if (!folder_update(&run->solve->folder, error))
        return false;
    for (size_t i = 0; i < run->pool.setup.count; i++)
        plan_renew_claims(&prover_at(run, i)->plan);
    pool_run(&run->pool);
    solve_show_progress(&run->solve->folder.proof);
    return true;
}

static bool work(ProofRun *run, Error *error) {
    Solve *solve = run->solve;
    Future *all_idle = &run->pool.drained;
    for (double poll_at = 0; !loop_interrupted() && now_ms() < solve->end_at + STOP_MS;) {
        if (now_ms() >= poll_at) {
            if (!poll_folder(run, error))
                return false;
            poll_at = now_ms() + POLL_MS;
        }
        bool is_finished = false;
        if (!tend_workers(run, error) ||
            (all_idle->settled && (!await(all_idle, error) ||
                                   !goals_back_up(&solve->folder.proof, &is_finished, error))))
            return false;
        if (is_finished || (all_idle->settled && now_ms() >= solve->end_at))
            break;
        loop_until(loop_main(), &run->has_answer, poll_at - now_ms());
    }
    return true;
}

static bool ends_in_time(const Solve *solve, const Future *search) {
    double ms_left = solve->end_at + STOP_MS - now_ms();
    return ms_left > 0 && loop_until(loop_main(), &search->settled, ms_left);
}

// If the time runs out, the root is left for the next run to split.
static bool split_root(Solve *solve, HelperEngine *helper, Error *error) {
    const ProofNode *root = solve->folder.proof.nodes[0];
    bool ok = helper_follow(helper, root->position, NULL, error);
    for (Future *search; ok && (search = estimate_next(solve, helper));) {
        if (!ends_in_time(solve, search))
            return true;
        ok = await(search, error);
    }
    return ok && helper_save_split(helper, &solve->folder, root, error);
}

static bool prepare(ProofRun *run, HelperEngine *helper, Error *error) {
    Solve *solve = run->solve;
    const ProofNode *root = solve->folder.proof.nodes[0];
    Limits limits = limits_none();
    limits.nodes = 1;
    Future *search = helper_search(helper, root->position, &limits);
    if (!ends_in_time(solve, search))
        return true;
    if (!await(search, error))
        return false;
    bool has_moves = !text_equal(helper->engine->driver->reply.word, "none");
    run->is_solo = has_moves && helper->engine->driver->report.info.score_kind == SCORE_ABSENT;
    if (run->is_solo && solve->folder.proof.all_moves)
        return fail(error, "--moves needs a game of two players");
    // The rest of the pool would wait while one worker tried the root.
    bool splits = solve->folder.proof.all_moves || (solve->settings.concurrency > 1 &&
                                                    !run->is_solo && !range_is_exact(root->range));
    return !splits || !has_moves || root->edge_count > 0 || split_root(solve, helper, error);
}

static bool open_prover(ProofRun *run, Prover *prover, Error *error) {
    Solve *solve = run->solve;
    prover->plan =
        (Plan){&solve->folder.proof, solve->folder.journal.claims, solve->settings.scale};
    prover->nodes = FIRST_NODES;
    return helper_open(&prover->helper, &solve->settings, solve->end_at, error) &&
           solver_open(&prover->solver, &run->solvers, error);
}

static void close_prover(void *context) {
    Prover *prover = context;
    engine_free(prover->solver.engine);
    helper_close(&prover->helper);
    plan_free(&prover->plan);
}

bool solve_work(Solve *solve, Error *error) {
    ProofRun run = {solve, .solvers = {&solve->settings, &solve->folder.problem}};
    pool_init(&run.pool, &(PoolSetup){(size_t)solve->settings.concurrency, sizeof(Prover), &run,
                                      start_job, .clear = close_prover});
    bool ok = true;
    for (size_t i = 0; ok && i < run.pool.setup.count; i++)
        ok = open_prover(&run, prover_at(&run, i), error);
    ok = ok && prepare(&run, &prover_at(&run, 0)->helper, error) && work(&run, error);
    pool_free(&run.pool);
    solver_setup_free(&run.solvers);
    return ok || loop_interrupted();
}
