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

typedef enum { CONFIRMED, UNDECIDED, REFUTED, FINDINGS } Finding; // from best to worst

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
        // No checked move leads to the root, so it cannot be taken as a finished game.
        if ((i == 0 || !node->is_over) && !range_is_within(ANY_VALUE, needed_of_jobs(node)))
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

// One `go solve`, and what the proof says that it will find.
typedef struct {
    const ProofNode *leaf;
    char *move; // the leaf's move, if this is the check of that
    const char *position;
    Range claim;
    const char *verdict; // or NULL, if the claim is enough
} LeafCheck;

static void report(const LeafCheck *check, Finding finding, const char *found, bool has_margins) {
    const ProofNode *leaf = check->leaf;
    char *after = check->move ? text_format(" after its move %s", check->move) : text_copy("");
    status_line_erase();
    print_line(stdout, "%s: '%s'%s is %s in the proof, and the engine finds %s; proved by %s",
               finding == REFUTED ? "wrong" : "undecided", leaf->position, after,
               check->verdict ? check->verdict : range_text(check->claim, has_margins).text, found,
               check->move || check->claim.upper == WIN ? leaf->lower_by : leaf->upper_by);
    fflush(stdout);
    free(after);
}

// One bound on a margin needs only a target.
static bool run_check(Verifier *verifier, const LeafCheck *check, Finding *worst, Error *error) {
    bool has_margins = verifier->solve->folder.proof.has_margins;
    Range claim = check->claim, found;
    Limits limits = time_control_limits_alone(&verifier->solve->settings.engine->tc);
    limits.has_target = claim.lower == -WIN || claim.upper == WIN;
    limits.target = claim.lower > -WIN ? claim.lower : claim.upper + 1;
    char *move = check->move;
    bool forces_move = move && check->verdict;
    limits.searchmoves = (Words){&move, forces_move};
    char *position =
        forces_move ? text_copy(check->position) : mirror_of(&verifier->helper, check->position);
    JobResult result;
    bool ok = solver_run(&verifier->solver, position, limits, &result, error) &&
              job_result_range(&result, has_margins, &found, error);
    free(position);
    if (!ok)
        return false;
    bool differs = check->verdict && range_is_exact(found) && *result.verdict &&
                   !text_equal(check->verdict, result.verdict);
    bool is_answer = !forces_move || text_same_name(result.move, move);
    Finding finding = differs || range_is_empty(range_overlap(found, claim)) ? REFUTED
                      : range_is_within(found, claim) && is_answer           ? CONFIRMED
                                                                             : UNDECIDED;
    if (finding != CONFIRMED)
        report(check, finding,
               *result.verdict ? result.verdict : range_text(found, has_margins).text, has_margins);
    *worst = finding > *worst ? finding : *worst;
    return true;
}

// Solving the position after the leaf's move checks both the move and the lower bound. In a
// one-player problem the move has a cost of its own, so there it is forced by `searchmoves`.
static bool check_leaf(Verifier *verifier, const ProofNode *leaf, Finding *finding, Error *error) {
    LeafCheck value = {leaf, NULL, leaf->position, needed_of_jobs(leaf), leaf->verdict};
    *finding = CONFIRMED;
    if (leaf->move && value.claim.lower > -WIN) {
        LeafCheck move = {leaf, leaf->move, leaf->position, value.claim, leaf->verdict};
        Branch branch;
        bool ok = helper_follow(&verifier->helper, leaf->position, leaf->move, &branch, error) ||
                  fail(error, "%s; proved by %s", error->text, leaf->lower_by);
        if (!leaf->verdict || !text_after(leaf->verdict, "cost ")) {
            Range claim =
                edge_turn(&(Edge){.again = branch.again}, (Range){value.claim.lower, WIN});
            move = (LeafCheck){leaf, leaf->move, branch.position, claim};
            value.claim.lower = -WIN;
        }
        ok = ok && run_check(verifier, &move, finding, error);
        branch_free(&branch);
        if (!ok)
            return false;
    }
    return range_is_within(ANY_VALUE, value.claim) || run_check(verifier, &value, finding, error);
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
        if ((ok = check_leaf(verifier, verifier->leaves[i].node, &finding, error)))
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

// The solvers' hash keys follow their Seed. This one depends on all the work in the proof, so it is
// not the one that the proof was made with, whatever options are given.
static int64_t seed_for_check(const Solve *solve) {
    const char *given = pairs_get(&solve->settings.engine->options, "Seed");
    uint64_t hash = hash_text((uint64_t)solve->folder.journal.read_to, given ? given : "");
    return 1 + (int64_t)(hash_number(hash, (uint64_t)solve->seed) % INT32_MAX);
}

bool solve_verify(Solve *solve, Error *error) {
    Tally *tally =
        mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (tally == MAP_FAILED)
        return fail_on_file(error, "mmap");
    Verifier verifier = {solve, .solver = {is_wanted, &verifier, seed_for_check(solve)},
                         .tally = tally};
    bool ok = check_tree(&verifier, error) && check_leaves(&verifier, error) &&
              (solve->crew.leader || conclude(&verifier, error));
    free(verifier.leaves);
    munmap(tally, sizeof *tally);
    return ok;
}
