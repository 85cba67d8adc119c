#include "adapters/commands/solve/split.h"

#include <stdlib.h>

static double helper_cpu_ms(const HelperEngine *helper) {
    return process_cpu_ms(driver_process(helper->engine->driver));
}

bool split_begin(Split *split, ProofNode *node, HelperEngine *helper, Error *error) {
    *split = (Split){node, helper, .cpu_ms = helper_cpu_ms(helper)};
    return helper_follow_all(helper, node->position, &split->branches, error) &&
           (split->branches.count > 0 ||
            fail(error, "the engine gives no value for the finished game '%s'", node->position));
}

// A transposition or a mirror image takes the position of the node that it is to share.
static bool share_node(const Split *split, Branch *branch, const Proof *proof) {
    const char *known = proof_position_with_key(proof, branch->key);
    for (const Branch *earlier = split->branches.at; !known && earlier < branch; earlier++)
        if (earlier->key && text_equal(earlier->key, branch->key))
            known = earlier->position;
    if (known) {
        free(branch->position);
        branch->position = text_copy(known);
    }
    return known != NULL;
}

static int estimate_of(const Info *info) {
    if (info->score_kind != SCORE_MATE)
        return (int)info->score;
    return info->score > 0 ? WON_ESTIMATE : -WON_ESTIMATE;
}

Future *split_estimate_next(Split *split, const Proof *proof, const Limits *limits) {
    if (split->searched)
        split->searched->score = estimate_of(&helper_report(split->helper)->info);
    while (split->next < split->branches.count) {
        Branch *branch = &split->branches.at[split->next++];
        if (branch->verdict || (branch->key && share_node(split, branch, proof)))
            continue;
        split->searched = branch;
        return helper_search(split->helper, branch->position, limits);
    }
    return NULL;
}

bool split_save(const Split *split, Folder *folder, Error *error) {
    return folder_add_split(folder, split->node, split->branches,
                            split->helper->engine->setup.command,
                            helper_cpu_ms(split->helper) - split->cpu_ms, error);
}

void split_clear(Split *split) {
    branches_clear(&split->branches);
    *split = (Split){0};
}
