// The players of an experiment.
#include <stdlib.h>

#include "adapters/commands/study/study.h"
#include "adapters/core/submissions/program.h"

// Our own agents are never forfeited for being late on a busy machine.
enum { MARGIN_MS = 10000, TIMEOUT_MS = 3600000 };

// An engine with no option Agent has one way to play, which counts as `best`.
static void add_built_in(Lineup *lineup, Study *study, BuiltIn built_in) {
    const char *agent = built_in.agent ? built_in.agent : built_in.name;
    bool is_offered = words_index(study->agents, agent) >= 0;
    if (!(is_offered || text_equal(agent, "best")) ||
        lineup->count + MOST_ENTRANTS == MOST_IN_LINEUP)
        return;
    Player player = player_for(study->plan->game);
    player_rename(&player, built_in.name);
    if (study->has_move_overhead)
        pairs_set(&player.options, "MoveOverhead", "0", "");
    pairs_set_all(&player.options, &study->line.options);
    if (is_offered)
        pairs_set(&player.options, "Agent", agent, "");
    add_pair(&player.options, built_in.option, "", &(Error){0});
    player.tc.depth = study->depth ? study->depth : NO_LIMIT;
    player.tc.movetime = study->depth ? NO_LIMIT : PLANNING_MS;
    player.tc.margin = MARGIN_MS;
    player.tc.timeout = TIMEOUT_MS;
    ARRAY_PUSH(study->built, study->built_count) = lineup->at[lineup->count++] = player;
}

static Lineup with_entrants(Lineup lineup, const Study *study) {
    for (int i = 0; i < study->entrants.count; i++)
        lineup.at[lineup.count++] = study->entrants.players[i];
    return lineup;
}

Lineup lineup_without_entrants(Study *study, const BuiltIn *agents) {
    Lineup lineup = {0};
    for (; agents->name; agents++)
        add_built_in(&lineup, study, *agents);
    return lineup;
}

Lineup lineup_of(Study *study, const BuiltIn *agents) {
    return with_entrants(lineup_without_entrants(study, agents), study);
}

Lineup lineup_of_heuristics(Study *study) {
    Lineup lineup = {0};
    for (size_t i = 0; i < study->heuristics.count; i++) {
        char *option = text_format("Heuristic=%s", study->heuristics.at[i]);
        add_built_in(&lineup, study, (BuiltIn){study->heuristics.at[i], "alphabeta", option});
        free(option);
    }
    return with_entrants(lineup, study);
}

Lineup lineup_of_opponent(Study *study, const char *agent) {
    char name[48];
    snprintf(name, sizeof name, "%s at depth %lld", agent, (long long)study->depth);
    return lineup_without_entrants(study, BUILT_INS({name, agent}));
}

bool takes_depth(const Player *player) {
    return player_takes_depth(player) && player->tc.depth != NO_LIMIT;
}

Lineup lineup_by_depth(const Lineup *lineup, Section *section) {
    Lineup kept = {0};
    for (const Player *player = lineup->at; player < lineup->at + lineup->count; player++) {
        char *name = markdown_text(player->name);
        if (takes_depth(player))
            kept.at[kept.count++] = *player;
        else
            section_say(section, "Left out, since %s: %s.",
                        player_takes_depth(player) ? "it ignores the depth"
                                                   : "its protocol has no depth",
                        name);
        free(name);
    }
    return kept;
}
