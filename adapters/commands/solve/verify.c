// --verify: checks the tree against the rules, and solves its leaves again.
#include <stdlib.h>

#include "adapters/commands/solve/proof_tree.h"
#include "adapters/commands/solve/solve.h"
#include "adapters/commands/solve/solver_engine.h"
#include "adapters/core/game/pool.h"
#include "adapters/core/io/terminal/terminal.h"
#include "adapters/core/io/text/print.h"

typedef struct {
    const ProofNode *node;
    uint64_t draw; // a random number; the sample is the leaves with the lowest
    bool is_wrong, is_undecided;
} Leaf;

// One `go solve`, and what the proof says that it will find.
typedef struct {
    Leaf *leaf;
    char *position;
    Range claim;
    const char *verdict; // or NULL, if the claim is enough
    char *move;          // the leaf's move, if this checks that
    bool forces_move;    // the position is the one before that move
} LeafCheck;

typedef struct {
    Solve *solve;
    Leaf *leaves;
    size_t leaf_count, sample, splits;
    LeafCheck *checks;
    size_t check_count, started;
} Verifier;

typedef struct {
    Worker worker;
    SolverEngine solver;
    LeafCheck *check;
} Checker;

static int by_draw(const void *first, const void *second) {
    const Leaf *a = first, *b = second;
    return (a->draw > b->draw) - (a->draw < b->draw);
}

static void choose_leaves(Verifier *verifier) {
    const Solve *solve = verifier->solve;
    for (size_t i = 0; i < solve->folder.proof.count; i++) {
        const ProofNode *node = solve->folder.proof.nodes[i];
        // No checked move leads to the root, so it cannot be taken as a finished game.
        if ((i == 0 || !node->is_over) && !range_is_within(ANY_VALUE, needed_of_jobs(node)))
            ARRAY_PUSH(verifier->leaves, verifier->leaf_count) =
                (Leaf){node, hash_number(hash_text(0, node->position), (uint64_t)solve->seed)};
    }
    verifier->sample = verifier->leaf_count;
    if (solve->sample != NO_LIMIT && (size_t)solve->sample < verifier->leaf_count) {
        qsort(verifier->leaves, verifier->leaf_count, sizeof(Leaf), by_draw);
        verifier->sample = (size_t)solve->sample;
    }
}

// The position in another orientation, if the game has one. The caller frees it.
static char *mirror_of(HelperEngine *helper, const char *position) {
    const char *fen =
        has_history(position) ? NULL : helper_query(helper, position, "mirror", &(Error){0});
    return fen && !text_equal(fen, "none") ? text_format("fen %s", fen) : text_copy(position);
}

// Solving the position after the leaf's move checks both the move and the lower bound. In a
// one-player problem the move has a cost of its own, so there it is forced by `searchmoves`.
static bool add_checks(Verifier *verifier, Leaf *leaf, HelperEngine *helper, Error *error) {
    const ProofNode *node = leaf->node;
    Range claim = needed_of_jobs(node);
    bool has_move = node->move && claim.lower > -WIN;
    bool ok = !has_move || helper_follow(helper, node->position, node->move, error) ||
              fail(error, "%s; proved by %s", error->text, node->lower_by);
    if (has_move && node->verdict && text_after(node->verdict, "cost ")) {
        ARRAY_PUSH(verifier->checks, verifier->check_count) =
            (LeafCheck){leaf, text_copy(node->position), claim, node->verdict, node->move, true};
    } else if (has_move && ok) {
        const Branch *played = helper->branches.at;
        Range after = edge_turn(&(Edge){.again = played->again}, (Range){claim.lower, WIN});
        ARRAY_PUSH(verifier->checks, verifier->check_count) =
            (LeafCheck){leaf, mirror_of(helper, played->position), after, .move = node->move};
        claim.lower = -WIN;
    }
    if (!range_is_within(ANY_VALUE, claim))
        ARRAY_PUSH(verifier->checks, verifier->check_count) =
            (LeafCheck){leaf, mirror_of(helper, node->position), claim, node->verdict};
    return ok;
}

static bool check_tree(Verifier *verifier, Error *error) {
    Solve *solve = verifier->solve;
    Proof *proof = &solve->folder.proof;
    HelperEngine helper = {0};
    bool ok = proof_tree_mark(proof, error) &&
              helper_open(&helper, &solve->settings, solve->end_at, error) &&
              proof_tree_check(proof, &helper, &verifier->splits, error);
    choose_leaves(verifier);
    for (size_t i = 0; ok && i < verifier->sample; i++)
        ok = add_checks(verifier, &verifier->leaves[i], &helper, error);
    helper_close(&helper);
    return ok;
}

static void report(const char *finding, const LeafCheck *check, const SolverEngine *solver) {
    const ProofNode *node = check->leaf->node;
    bool has_margins = solver->setup->problem->has_margins;
    const char *verdict = solver->result.verdict;
    status_line_erase();
    print_line(stdout, "%s: '%s'%s%s is %s in the proof, and the engine finds %s; proved by %s",
               finding, node->position, check->move ? " after its move " : "",
               check->move ? check->move : "",
               check->verdict ? check->verdict : range_text(check->claim, has_margins).text,
               *verdict ? verdict : range_text(solver->result.found, has_margins).text,
               check->move || check->claim.upper == WIN ? node->lower_by : node->upper_by);
    fflush(stdout);
}

static void judge(const LeafCheck *check, const SolverEngine *solver) {
    const JobResult *result = &solver->result;
    bool differs = check->verdict && range_is_exact(result->found) && *result->verdict &&
                   !text_equal(check->verdict, result->verdict);
    if (differs || range_is_empty(range_overlap(result->found, check->claim))) {
        check->leaf->is_wrong = true;
        report("wrong", check, solver);
    } else if (!range_is_within(result->found, check->claim) ||
               (check->forces_move && !text_same_name(result->move, check->move))) {
        check->leaf->is_undecided = true;
        report("undecided", check, solver);
    }
}

static void on_solved(void *context, const char *problem) {
    Checker *checker = context;
    if (problem)
        pool_fail(checker->worker.pool, problem);
    else
        judge(checker->check, &checker->solver);
    worker_done(&checker->worker);
}

// One bound on a margin needs only a target.
static bool start_check(void *context) {
    Checker *checker = context;
    Verifier *verifier = checker->worker.context;
    if (verifier->started == verifier->check_count)
        return false;
    LeafCheck *check = checker->check = &verifier->checks[verifier->started++];
    status_line_show("check %zu of %zu", verifier->started, verifier->check_count);
    Limits limits = time_control_limits_alone(&verifier->solve->settings.engine->tc);
    limits.has_target = check->claim.lower == -WIN || check->claim.upper == WIN;
    limits.target = check->claim.lower > -WIN ? check->claim.lower : check->claim.upper + 1;
    limits.searchmoves = (Words){&check->move, check->forces_move};
    future_then(solver_solve(&checker->solver, check->position, limits), on_solved, checker);
    return true;
}

static void close_checker(void *checker) {
    engine_free(((Checker *)checker)->solver.engine);
}

// The solvers' hash keys follow their Seed. This one depends on all the work in the proof, so it is
// not the one that the proof was made with, whatever options are given.
static int64_t seed_for_check(const Solve *solve) {
    const char *given = pairs_get(&solve->settings.engine->options, "Seed");
    uint64_t hash = hash_text((uint64_t)solve->folder.journal.read_to, given ? given : "");
    return 1 + (int64_t)(hash_number(hash, (uint64_t)solve->seed) % INT32_MAX);
}

static bool check_leaves(Verifier *verifier, Error *error) {
    const Solve *solve = verifier->solve;
    SolverSetup solvers = {&solve->settings, &solve->folder.problem, seed_for_check(solve)};
    Pool pool;
    pool_init(&pool, &(PoolSetup){(size_t)solve->settings.concurrency, sizeof(Checker), verifier,
                                  start_check, .clear = close_checker});
    bool ok = true;
    for (size_t i = 0; ok && i < pool.setup.count; i++)
        ok = solver_open(&((Checker *)pool.workers[i])->solver, &solvers, error);
    ok = ok && await(pool_run(&pool), error);
    pool_free(&pool);
    solver_setup_free(&solvers);
    return ok;
}

static bool conclude(const Verifier *verifier, Error *error) {
    size_t wrong = 0, failed = 0;
    for (size_t i = 0; i < verifier->sample; i++) {
        wrong += verifier->leaves[i].is_wrong;
        failed += verifier->leaves[i].is_wrong || verifier->leaves[i].is_undecided;
    }
    status_line_erase();
    printf("the tree is complete: %zu splits and %zu leaves\n", verifier->splits,
           verifier->leaf_count);
    printf("%zu of %zu leaves confirmed\n", verifier->sample - failed, verifier->sample);
    if (wrong > 0)
        return fail(error, "the proof is wrong: the engine contradicts %zu of its leaves", wrong);
    return failed == 0 ||
           fail(error, "the proof is not verified: the engine left %zu of its leaves undecided",
                failed);
}

bool solve_verify(Solve *solve, Error *error) {
    Verifier verifier = {solve};
    bool ok = check_tree(&verifier, error) && check_leaves(&verifier, error) &&
              conclude(&verifier, error);
    for (size_t i = 0; i < verifier.check_count; i++)
        free(verifier.checks[i].position);
    free(verifier.checks);
    free(verifier.leaves);
    return ok;
}
