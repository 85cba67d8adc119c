// --verify: checks the tree against the rules, and solves its leaves again.
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "adapters/commands/solve/helper_engine.h"
#include "adapters/commands/solve/proof_tree.h"
#include "adapters/commands/solve/solve.h"
#include "adapters/commands/solve/solver_engine.h"
#include "adapters/core/io/terminal/status_line.h"
#include "adapters/core/io/text/print.h"

typedef enum { CONFIRMED, UNDECIDED, REFUTED, FINDINGS } Finding;

// The processes of a crew share this.
typedef struct {
    atomic_size_t taken, found[FINDINGS];
} Tally;

typedef struct {
    const ProofNode *node;
    uint64_t lot; // the sample is those with the lowest
} Leaf;

typedef struct {
    Solve *solve;
    HelperEngine helper;
    SolverEngine solver;
    Leaf *leaves;
    size_t leaf_count, wanted, splits;
    Tally *tally;
} Verifier;

static bool is_same_child(Verifier *verifier, const Branch *branch, const ProofNode *child) {
    bool has_margins = verifier->solve->folder.proof.has_margins;
    Error ignored;
    Range value;
    if (branch->verdict || child->is_over)
        return branch->verdict &&
               range_from_verdict(branch->verdict, has_margins, &value, &ignored) &&
               range_is_within(value, child->own) && range_is_exact(child->own);
    if (text_equal(branch->position, child->position))
        return true;
    char *key = helper_query(&verifier->helper, child->position, "key", &ignored);
    bool same = key && branch->key && text_equal(key, branch->key) && !has_history(child->position);
    free(key);
    return same;
}

static bool check_move(Verifier *verifier, const ProofNode *node, const char *move, Error *error) {
    const Edge *edge = NULL;
    for (size_t i = 0; i < node->edge_count && !edge; i++)
        edge = text_equal(node->edges[i].move, move) ? &node->edges[i] : NULL;
    if (!edge)
        return fail(error, "the proof leaves out the move %s in '%s'", move, node->position);
    Branch branch;
    bool ok = helper_follow(&verifier->helper, node->position, move, &branch, error) &&
              ((branch.again == edge->again && is_same_child(verifier, &branch, edge->child)) ||
               fail(error, "the move %s in '%s' does not lead where the proof says", move,
                    node->position));
    branch_free(&branch);
    return ok;
}

static bool check_split(Verifier *verifier, const ProofNode *node, Error *error) {
    char *list = helper_query(&verifier->helper, node->position, "moves", error);
    if (!list)
        return false;
    Words legal = words_split(list);
    bool ok = legal.count >= node->edge_count ||
              fail(error, "the proof has an illegal move in '%s'", node->position);
    for (size_t i = 0; ok && i < legal.count; i++)
        ok = check_move(verifier, node, legal.at[i], error);
    free(legal.at);
    free(list);
    return ok;
}

static int by_lot(const void *first, const void *second) {
    const Leaf *a = first, *b = second;
    return (a->lot > b->lot) - (a->lot < b->lot);
}

// Checks every split that the proof rests on, and draws the leaves to solve.
static bool check_tree(Verifier *verifier, Error *error) {
    Solve *solve = verifier->solve;
    Proof *proof = &solve->folder.proof;
    bool ok = proof_tree_mark(proof, solve->all_moves, error) &&
              helper_open(&verifier->helper, &solve->settings, error);
    for (size_t i = 0; ok && i < proof->count; i++) {
        const ProofNode *node = proof->nodes[i];
        if (rests_on_best_move(node) || rests_on_all_moves(node) ||
            (i == 0 && solve->all_moves && node->edge_count > 0)) {
            ok = check_split(verifier, node, error);
            status_line_show("%zu splits checked", ++verifier->splits);
        }
        if (!node->is_over && !range_is_within(ANY_VALUE, needed_of_jobs(node)))
            ARRAY_PUSH(verifier->leaves, verifier->leaf_count) =
                (Leaf){node, hash_number(hash_text(0, node->position), (uint64_t)solve->seed)};
    }
    helper_close(&verifier->helper);
    verifier->wanted = verifier->leaf_count;
    if (solve->sample != NO_LIMIT && (size_t)solve->sample < verifier->leaf_count) {
        qsort(verifier->leaves, verifier->leaf_count, sizeof(Leaf), by_lot);
        verifier->wanted = (size_t)solve->sample;
    }
    return ok;
}

// The position in another orientation, if the game has one. The caller frees it.
static char *mirror_of(HelperEngine *helper, const char *position) {
    char *fen =
        has_history(position) ? NULL : helper_query(helper, position, "mirror", &(Error){0});
    char *image =
        fen && !text_equal(fen, "none") ? text_format("fen %s", fen) : text_copy(position);
    free(fen);
    return image;
}

// One bound on a margin needs only a target. A one-player problem must have the same cost, too.
static bool solve_again(Verifier *verifier, const ProofNode *node, Finding *finding, Error *error) {
    bool has_margins = verifier->solve->folder.proof.has_margins;
    Range needed = needed_of_jobs(node), found;
    Limits limits = time_control_limits_alone(&verifier->solve->settings.engine->tc);
    limits.has_target = needed.lower == -WIN || needed.upper == WIN;
    limits.target = needed.lower > -WIN ? needed.lower : needed.upper + 1;
    char *position = mirror_of(&verifier->helper, node->position);
    JobResult result;
    bool ok = solver_run(&verifier->solver, position, limits, &result, error) &&
              job_result_range(&result, has_margins, &found, error);
    free(position);
    if (!ok)
        return false;
    bool differs = node->verdict && range_is_exact(found) && *result.verdict &&
                   !text_equal(node->verdict, result.verdict);
    *finding = differs || range_is_empty(range_overlap(found, needed)) ? REFUTED
               : range_is_within(found, needed)                        ? CONFIRMED
                                                                       : UNDECIDED;
    if (*finding != CONFIRMED) {
        status_line_erase();
        print_line(stdout, "%s: '%s' is %s in the proof, and the engine finds %s",
                   *finding == REFUTED ? "wrong" : "undecided", node->position,
                   node->verdict ? node->verdict : range_text(needed, has_margins).text,
                   *result.verdict ? result.verdict : range_text(found, has_margins).text);
        fflush(stdout);
    }
    return true;
}

static bool is_wanted(void *context) {
    const Verifier *verifier = context;
    if (!verifier->solve->crew.leader)
        status_line_show("%zu of %zu leaves confirmed", verifier->tally->found[CONFIRMED],
                         verifier->wanted);
    return !crew_is_abandoned(&verifier->solve->crew);
}

static bool check_leaves(Verifier *verifier, Error *error) {
    Solve *solve = verifier->solve;
    bool ok = crew_fork(&solve->crew, solve->settings.concurrency, error) &&
              helper_open(&verifier->helper, &solve->settings, error) &&
              solver_open(&verifier->solver, &solve->settings, &solve->folder.problem, error);
    for (size_t i;
         ok && is_wanted(verifier) && (i = verifier->tally->taken++) < verifier->wanted;) {
        Finding finding;
        if ((ok = solve_again(verifier, verifier->leaves[i].node, &finding, error)))
            verifier->tally->found[finding]++;
    }
    solver_close(&verifier->solver);
    helper_close(&verifier->helper);
    crew_join(&solve->crew, !ok);
    return ok;
}

static bool conclude(const Verifier *verifier, Error *error) {
    size_t confirmed = verifier->tally->found[CONFIRMED], wrong = verifier->tally->found[REFUTED];
    status_line_erase();
    printf("the tree is complete: %zu splits and %zu leaves\n", verifier->splits,
           verifier->leaf_count);
    printf("%zu of %zu leaves confirmed\n", confirmed, verifier->wanted);
    if (wrong > 0)
        return fail(error, "the proof is wrong: the engine contradicts %zu of its leaves", wrong);
    return confirmed == verifier->wanted ||
           fail(error, "the proof is not verified: the engine left %zu of its leaves undecided",
                verifier->wanted - confirmed);
}

bool solve_verify(Solve *solve, Error *error) {
    Tally *tally =
        mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (tally == MAP_FAILED)
        return fail_on_file(error, "mmap");
    Verifier verifier = {solve, .solver = {is_wanted, &verifier, .skips_tables = true},
                         .tally = tally};
    bool ok = check_tree(&verifier, error) && check_leaves(&verifier, error) &&
              (solve->crew.leader || conclude(&verifier, error));
    free(verifier.leaves);
    munmap(tally, sizeof *tally);
    return ok;
}
