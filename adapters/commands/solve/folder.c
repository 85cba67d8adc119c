#include "adapters/commands/solve/folder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/records/record.h"
#include "protocol/base/text.h"

enum { PROOF_FORMAT = 1 };

// Positions and moves go to engines, so none may hold a line end.
static bool is_one_line(const char *text) {
    char *printable = text_printable(text);
    bool same = text_equal(text, printable);
    free(printable);
    return same;
}

static bool is_move(const char *text) {
    return *text && !strchr(text, ' ') && is_one_line(text);
}

static bool is_position(const char *text) {
    return text_after(text, "fen ") && is_one_line(text);
}

static bool damaged(const char *cause, Error *error) {
    return fail(error, "the line is damaged: %s", cause);
}

static bool read_heading(Folder *folder, json_t *entry, Error *error) {
    json_int_t format = json_integer_value(json_object_get(entry, "format"));
    if (format > PROOF_FORMAT)
        return fail(error, "the proof has format %lld, and this version reads format %d",
                    (long long)format, PROOF_FORMAT);
    const char *game, *position, *name;
    json_t *rules, *value;
    int has_margins;
    if (format != PROOF_FORMAT ||
        json_unpack(entry, "{s:s, s:o, s:s, s:b}", "game", &game, "rules", &rules, "position",
                    &position, "margins", &has_margins) != 0 ||
        !is_position(position))
        return fail(error, "this is not the start of a proof");
    folder->problem =
        (ProofProblem){text_copy(game), text_copy(position), .has_margins = has_margins};
    json_object_foreach(rules, name, value) {
        if (!json_is_string(value))
            return damaged("a rule's value is not text", error);
        pairs_add(&folder->problem.rules, name, json_string_value(value), "");
    }
    folder->proof.has_margins = has_margins;
    proof_add(&folder->proof, position, NULL);
    return true;
}

static bool take_verdict(const Proof *proof, ProofNode *node, const char *verdict, Range *found,
                         Error *error) {
    if (!range_from_verdict(verdict, proof->has_margins, found, error))
        return false;
    if (!node->verdict && range_is_exact(*found))
        node->verdict = text_copy(verdict);
    return true;
}

static bool read_job(Proof *proof, ProofNode *node, json_t *entry, Error *error) {
    const char *verdict = NULL, *move = NULL, *engine = "an unnamed engine";
    Range found = ANY_VALUE;
    json_int_t nodes;
    json_error_t problem;
    if (json_unpack_ex(entry, &problem, 0, "{s?s, s?[ii], s?s, s:I, s?s}", "solved", &verdict,
                       "margin", &found.lower, &found.upper, "move", &move, "nodes", &nodes,
                       "engine", &engine) != 0)
        return damaged(problem.text, error);
    if ((move && !is_move(move)) || nodes < 0 || nodes > INT64_MAX - proof->searched ||
        range_is_empty(found) || !range_is_within(found, ANY_VALUE))
        return damaged("it has an impossible value", error);
    if (verdict && !take_verdict(proof, node, verdict, &found, error))
        return false;
    node_prove(node, found, move, proof_count_job(proof, engine, nodes));
    return true;
}

static bool read_branch(Proof *proof, ProofNode *node, json_t *branch, Error *error) {
    const char *move, *position, *key = NULL, *verdict = NULL;
    int again = false, score = 0;
    json_error_t problem;
    if (json_unpack_ex(branch, &problem, 0, "{s:s, s:s, s?s, s?s, s?b, s?i}", "move", &move,
                       "position", &position, "key", &key, "over", &verdict, "again", &again,
                       "score", &score) != 0)
        return damaged(problem.text, error);
    if (!is_move(move) || !is_position(position))
        return damaged("a move or position is misspelt", error);
    bool is_new = !proof_find(proof, position);
    ProofNode *child = proof_add(proof, position, key);
    node_add_edge(node, move, child, again);
    if (is_new)
        child->score = clamp(score, -WON_ESTIMATE, WON_ESTIMATE);
    child->is_over |= verdict != NULL;
    Range found = ANY_VALUE;
    if (verdict && !take_verdict(proof, child, verdict, &found, error))
        return false;
    node_prove(child, found, NULL, "the rules");
    return true;
}

// Two processes may have split the same node. The first split stands.
static bool read_split(Proof *proof, ProofNode *node, const json_t *branches, Error *error) {
    bool ok = json_array_size(branches) > 0 || damaged("a split has no moves", error);
    size_t count = node->edge_count > 0 ? 0 : json_array_size(branches);
    for (size_t i = 0; ok && i < count; i++)
        ok = read_branch(proof, node, json_array_get(branches, i), error);
    return ok;
}

static bool on_entry(void *context, json_t *entry, Error *error) {
    Folder *folder = context;
    if (folder->proof.count == 0)
        return read_heading(folder, entry, error);
    const char *position = json_string_value(json_object_get(entry, "position"));
    ProofNode *node = position ? proof_find(&folder->proof, position) : NULL;
    if (!node)
        return fail(error, "no earlier line leads to this line's position");
    proof_charge(&folder->proof, node, json_number_value(json_object_get(entry, "ms")));
    json_t *branches = json_object_get(entry, "split");
    return (branches ? read_split(&folder->proof, node, branches, error)
                     : read_job(&folder->proof, node, entry, error)) &&
           node_propagate(node, error);
}

static json_t *heading_of(const ProofProblem *problem) {
    return must_exist(json_pack("{s:i, s:s, s:o, s:s, s:b}", "format", PROOF_FORMAT, "game",
                                problem->game, "rules", json_pairs(&problem->rules), "position",
                                problem->position, "margins", problem->has_margins));
}

bool folder_open(Folder *folder, const char *path, const ProofProblem *problem, double end_at,
                 Error *error) {
    Journal *journal = &folder->journal;
    *journal = (Journal){text_format("%s/proof.jsonl", path), on_entry, folder, .end_at = end_at};
    json_t *heading = problem ? heading_of(problem) : NULL;
    bool ok = problem ? journal_begin(journal, path, heading, error) : journal_read(journal, error);
    json_decref(heading);
    return ok && (folder->proof.count > 0 || fail(error, "%s holds no proof", journal->path));
}

bool folder_update(Folder *folder, Error *error) {
    return journal_read(&folder->journal, error);
}

static bool add_entry(Folder *folder, json_t *entry, Error *error) {
    bool ok = entry ? journal_append(&folder->journal, entry, error)
                    : fail(error, "the engine's name or answer is not UTF-8");
    json_decref(entry);
    return ok;
}

static const char *unless_empty(const char *text) {
    return *text ? text : NULL;
}

bool folder_add_job(Folder *folder, const ProofNode *node, const JobResult *result, Error *error) {
    Range margin = result->found;
    bool has_bounds = !*result->verdict && !range_is_within(ANY_VALUE, margin);
    json_t *bounds = has_bounds ? json_pack("[ii]", margin.lower, margin.upper) : NULL;
    const char *move = has_bounds || *result->verdict ? unless_empty(result->move) : NULL;
    return add_entry(folder,
                     json_pack("{s:s, s:s*, s:o*, s:s*, s:I, s:I, s:s}", "position", node->position,
                               "solved", unless_empty(result->verdict), "margin", bounds, "move",
                               move, "nodes", (json_int_t)result->nodes, "ms",
                               (json_int_t)llround(result->ms), "engine", result->engine),
                     error);
}

bool folder_add_split(Folder *folder, const ProofNode *node, Branches branches, const char *engine,
                      double ms, Error *error) {
    json_t *list = json_array();
    for (size_t i = 0; i < branches.count; i++) {
        const Branch *branch = &branches.at[i];
        json_array_append_new(
            list, must_exist(json_pack("{s:s, s:s, s:s*, s:s*, s:o*, s:i}", "move", branch->move,
                                       "position", branch->position, "key", branch->key, "over",
                                       branch->verdict, "again", branch->again ? json_true() : NULL,
                                       "score", branch->score)));
    }
    return add_entry(folder,
                     json_pack("{s:s, s:o, s:I, s:s}", "position", node->position, "split", list,
                               "ms", (json_int_t)llround(ms), "engine", engine),
                     error);
}

void folder_close(Folder *folder) {
    lock_file_close(folder->journal.claims);
    free(folder->journal.path);
    problem_free(&folder->problem);
    proof_free(&folder->proof);
}

void problem_free(ProofProblem *problem) {
    free(problem->game);
    free(problem->position);
    pairs_clear(&problem->rules);
}
