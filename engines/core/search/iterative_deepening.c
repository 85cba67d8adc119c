#include "engines/core/search/iterative_deepening.h"

typedef struct {
    Value value;    // exact for the best candidates, and an upper bound for the others
    int at_most;    // the lowest score that it was ever proved not to exceed
    Variation line; // starts with the move
} Candidate;

// The first `wanted` candidates are kept in order of their exact scores.
typedef struct {
    Searcher searcher;
    Candidate candidates[MAX_MOVES];
    int count, wanted;
} Root;

typedef struct {
    Method method;
    int completed;
} RootSearch;

static Value search_candidate(Root *root, Candidate *candidate, int depth, Bounds window) {
    Searcher *searcher = &root->searcher;
    Value value =
        search_child(root->searcher.method.subtree, searcher, searcher->worker.search->root,
                     candidate->line.moves[0], depth, 0, window);
    if (!searcher->worker.stopped && value.score < window.upper &&
        (value.proved || value.score <= -SCORE_DECISIVE))
        candidate->at_most = min(candidate->at_most, value.score);
    return value;
}

// Principal variation search (PVS) at the root. Most moves do not beat `alpha`, and a null window
// shows that cheaply. One that does is searched again for its exact score.
static Value search_with_pvs(Root *root, Candidate *candidate, int depth, int alpha) {
    if (root->searcher.method.techniques && alpha > -SCORE_INFINITE) {
        Value value = search_candidate(root, candidate, depth, (Bounds){alpha, alpha + 1});
        if (value.score <= alpha || root->searcher.worker.stopped)
            return value;
    }
    return search_candidate(root, candidate, depth, (Bounds){alpha, SCORE_INFINITE});
}

// Aspiration window: the best move's score seldom changes much from one depth to the next, and a
// narrow window round it is searched faster. The window widens until the score falls inside.
static Value search_with_aspiration(Root *root, Candidate *candidate, int depth) {
    int expected = candidate->value.score;
    for (int width = root->searcher.method.aspiration_width;; width *= 4) {
        Bounds window = width < 1000 && !is_decisive(expected)
                            ? (Bounds){expected - width, expected + width}
                            : UNBOUNDED;
        Value value = search_candidate(root, candidate, depth, window);
        if ((value.score > window.lower && value.score < window.upper) ||
            root->searcher.worker.stopped)
            return value;
        expected = value.score;
    }
}

static void promote(Root *root, int index) {
    Candidate *candidates = root->candidates, promoted = candidates[index];
    for (; index > 0; index--) {
        if (index < root->wanted && candidates[index - 1].value.score >= promoted.value.score)
            break;
        candidates[index] = candidates[index - 1];
    }
    candidates[index] = promoted;
}

// The best move of the last depth is searched first, so even an unfinished pass can be used.
static bool search_to_depth(Root *root, int depth) {
    for (int i = 0; i < root->count; i++) {
        Candidate *candidate = &root->candidates[i];
        Move move = candidate->line.moves[0];
        int alpha =
            i < root->wanted ? -SCORE_INFINITE : root->candidates[root->wanted - 1].value.score;
        Value value = i == 0 && root->searcher.method.aspiration_width > 0 && depth >= 5
                          ? search_with_aspiration(root, candidate, depth)
                          : search_with_pvs(root, candidate, depth, alpha);
        if (root->searcher.worker.stopped)
            return false;
        candidate->value = value;
        if (value.score > alpha) {
            extend_line(&root->searcher, 0, move);
            candidate->line = root->searcher.lines[0];
            promote(root, i);
        }
    }
    return true;
}

static bool all_proved(const Root *root) {
    for (int i = 0; i < root->count; i++)
        if (!root->candidates[i].value.proved)
            return false;
    return true;
}

// Whether a deeper search could not change the answer. A win that is further away than the depth is
// certain, and enough for `go solve`, but in play there may be a quicker one.
static bool is_settled(const Root *root, int depth) {
    bool decided = true;
    for (int i = 0; i < root->wanted; i++) {
        int score = root->candidates[i].value.score;
        decided &= is_decisive(score) &&
                   (root->searcher.worker.search->limits.solve || plies_to_end(score) <= depth);
    }
    return decided || all_proved(root);
}

static int without_bonus(const Root *root, int score) {
    int bonus = root->searcher.method.win_bonus;
    return abs(score) < bonus / 2 ? score : score > 0 ? score - bonus : score + bonus;
}

static void report_lines(Root *root, int depth) {
    Searcher *searcher = &root->searcher;
    worker_check(&searcher->worker);
    bool counts_entries = searcher->tt.slots && searcher->worker.search->callbacks.report;
    for (int i = 0; i < root->wanted; i++) {
        const Candidate *candidate = &root->candidates[i];
        Report report = {.depth = depth,
                         .seldepth = searcher->seldepth,
                         .rank = i + 1,
                         .scored = depth > 0 || is_decisive(candidate->value.score),
                         .score = without_bonus(root, candidate->value.score),
                         .hashfull = counts_entries ? tt_hashfull(&searcher->tt) : 0,
                         .pv = candidate->line.moves,
                         .pv_length = candidate->line.length};
        search_report(searcher->worker.search, &report);
    }
}

static void give_answer(Root *root, Search *search, bool scored) {
    const Candidate *best = &root->candidates[0];
    search->result.best = best->line.moves[0];
    search->result.score = without_bonus(root, best->value.score);
    search->result.reply = best->line.length > 1 ? best->line.moves[1] : NO_MOVE;
    if (scored && (is_decisive(best->value.score) || all_proved(root)))
        search_set_verdict(search, search->result.score);
}

// An unfinished iteration may have refuted the best move before reaching the others. Then the move
// with the highest score takes its place, so the score shows a loss only if every move is refuted.
static void replace_refuted_best(Root *root) {
    Candidate *candidates = root->candidates;
    if (candidates[0].at_most >= 0)
        return;
    int best = 0;
    for (int i = 0; i < root->count; i++) {
        candidates[i].value.score = min(candidates[i].value.score, candidates[i].at_most);
        best = candidates[i].value.score > candidates[best].value.score ? i : best;
    }
    Candidate refuted = candidates[0];
    candidates[0] = candidates[best];
    candidates[best] = refuted;
}

static int deepen_and_report(Root *root, Search *search) {
    int limit = MAX_PLY - 1;
    if (search->limits.depth != NO_LIMIT)
        limit = (int)min64(limit, search->limits.depth);
    int depth = 0;
    give_answer(root, search, false);
    while (depth < limit) {
        if (!search_to_depth(root, depth + 1)) {
            replace_refuted_best(root);
            for (int i = 1; i < root->wanted; i++) // the lines have scores from two depths
                promote(root, i);
            give_answer(root, search, is_decisive(root->candidates[0].value.score));
            report_lines(root, depth);
            break;
        }
        give_answer(root, search, true);
        report_lines(root, ++depth);
        if (is_settled(root, depth))
            return MAX_PLY;
        // Each depth takes about as long as all before it.
        if (search_is_forced(search) || search_has_used(search, 0.6))
            break;
    }
    return depth;
}

// Helper threads search the same tree, and share what they find through the transposition table.
static void deepen_as_helper(Root *root) {
    for (int depth = 1; depth < MAX_PLY; depth++)
        if (!search_to_depth(root, depth) || all_proved(root))
            return;
}

static void work(Worker worker, void *shared) {
    RootSearch *deepening = shared;
    Search *search = worker.search;
    Root *root = allocate(1, sizeof *root);
    root->searcher.method = deepening->method;
    root->searcher.worker = worker;
    root->searcher.heuristic = search->options.heuristic;
    if (deepening->method.uses_tt)
        root->searcher.tt =
            tt_over(search->memory->base, search->memory->size, search->memory->searches);
    root->count = search->move_count;
    root->wanted = min(search->options.multipv, root->count);
    for (int i = 0; i < root->count; i++) {
        root->candidates[i].line.moves[0] = search->moves[i];
        root->candidates[i].line.length = 1;
        root->candidates[i].at_most = SCORE_INFINITE;
    }
    if (worker.id == 0)
        deepening->completed = deepen_and_report(root, search);
    else
        deepen_as_helper(root);
    free(root);
}

int deepen(Search *search, Method method) {
    RootSearch deepening = {.method = method};
    if (method.uses_tt)
        memory_claim(search->memory, method.techniques ? "alpha-beta" : "textbook");
    if (!method.techniques)
        search->options.threads = 1;
    search_in_parallel(search, work, &deepening);
    return deepening.completed;
}
