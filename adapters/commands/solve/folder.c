#include "adapters/commands/solve/folder.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/core/io/files/path.h"
#include "protocol/base/text.h"

enum { PROOF_FORMAT = 1 };

// Positions and moves go to engines, so none may hold a line end.
static bool is_one_line(const char *text) {
    char *printable = text_printable(text);
    bool same = text_equal(text, printable);
    free(printable);
    return same;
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

static bool take_verdict(const Proof *proof, ProofNode *node, const char *verdict, const char *move,
                         Error *error) {
    Range found;
    if (!range_from_verdict(verdict, proof->has_margins, &found, error))
        return false;
    node_prove(node, found, move);
    if (!node->verdict && range_is_exact(found))
        node->verdict = text_copy(verdict);
    return true;
}

static bool read_job(Proof *proof, ProofNode *node, json_t *entry, Error *error) {
    const char *verdict = NULL, *move = NULL;
    Range margin = ANY_VALUE;
    json_int_t nodes;
    json_error_t problem;
    if (json_unpack_ex(entry, &problem, 0, "{s?s, s?[ii], s?s, s:I}", "solved", &verdict, "margin",
                       &margin.lower, &margin.upper, "move", &move, "nodes", &nodes) != 0)
        return damaged(problem.text, error);
    if ((move && !is_one_line(move)) || nodes < 0 || nodes > INT64_MAX - proof->searched ||
        range_is_empty(margin) || !range_is_within(margin, ANY_VALUE))
        return damaged("it has an impossible value", error);
    proof->jobs++;
    proof->searched += nodes;
    if (verdict)
        return take_verdict(proof, node, verdict, move, error);
    node_prove(node, margin, move);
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
    if (!is_one_line(move) || !is_position(position))
        return damaged("a move or position is misspelt", error);
    bool is_new = !proof_find(proof, position);
    ProofNode *child = proof_add(proof, position, key);
    node_add_edge(node, move, child, again);
    if (is_new)
        child->score = clamp(score, -WON_ESTIMATE, WON_ESTIMATE);
    child->is_over |= verdict != NULL;
    return !verdict || take_verdict(proof, child, verdict, NULL, error);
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
    json_t *rules = json_object();
    for (size_t i = 0; i < problem->rules.count; i++)
        json_object_set_new(rules, problem->rules.at[i].name,
                            json_string(problem->rules.at[i].value));
    return must_exist(json_pack("{s:i, s:s, s:o, s:s, s:b}", "format", PROOF_FORMAT, "game",
                                problem->game, "rules", rules, "position", problem->position,
                                "margins", problem->has_margins));
}

bool folder_open(Folder *folder, const char *path, const ProofProblem *problem, Error *error) {
    char *file = text_format("%s/proof.jsonl", path);
    if (problem && !path_make_parents(file, error)) {
        free(file);
        return false;
    }
    json_t *heading = problem ? heading_of(problem) : NULL;
    bool ok = journal_open(&folder->journal, file, heading, on_entry, folder, error) &&
              (folder->proof.count > 0 || fail(error, "%s holds no proof", file));
    json_decref(heading);
    return ok;
}

bool folder_update(Folder *folder, Error *error) {
    return journal_read(&folder->journal, error);
}

static bool add_entry(Folder *folder, json_t *entry, Error *error) {
    bool ok = entry ? journal_append(&folder->journal, entry, error)
                    : fail(error, "the engine's answer is not UTF-8");
    json_decref(entry);
    return ok;
}

static const char *unless_empty(const char *text) {
    return *text ? text : NULL;
}

bool folder_add_job(Folder *folder, const ProofNode *node, const JobResult *result, Error *error) {
    Range margin = result->margin;
    bool has_bounds = !*result->verdict && !range_is_within(ANY_VALUE, margin);
    json_t *bounds = has_bounds ? json_pack("[ii]", margin.lower, margin.upper) : NULL;
    const char *move = has_bounds || *result->verdict ? unless_empty(result->move) : NULL;
    return add_entry(folder,
                     json_pack("{s:s, s:s*, s:o*, s:s*, s:I, s:I}", "position", node->position,
                               "solved", unless_empty(result->verdict), "margin", bounds, "move",
                               move, "nodes", (json_int_t)result->nodes, "ms",
                               (json_int_t)llround(result->ms)),
                     error);
}

bool folder_add_split(Folder *folder, const ProofNode *node, const Branch *branches, size_t count,
                      double ms, Error *error) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        const Branch *branch = &branches[i];
        json_array_append_new(
            list, must_exist(json_pack("{s:s, s:s, s:s*, s:s*, s:o*, s:i}", "move", branch->move,
                                       "position", branch->position, "key", branch->key, "over",
                                       branch->verdict, "again", branch->again ? json_true() : NULL,
                                       "score", branch->score)));
    }
    return add_entry(folder,
                     json_pack("{s:s, s:o, s:I}", "position", node->position, "split", list, "ms",
                               (json_int_t)llround(ms)),
                     error);
}

void folder_close(Folder *folder) {
    journal_close(&folder->journal);
    problem_free(&folder->problem);
    proof_free(&folder->proof);
}

void problem_free(ProofProblem *problem) {
    free(problem->game);
    free(problem->position);
    pairs_clear(&problem->rules);
}

void branch_free(Branch *branch) {
    free(branch->move);
    free(branch->position);
    free(branch->key);
    free(branch->verdict);
}
