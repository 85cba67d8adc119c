#include "adapters/commands/study/lineup.h"

#include <stdlib.h>

#include "adapters/core/game/engine.h"
#include "adapters/core/submissions/program.h"

// Our own agents are never forfeited for being late on a busy machine.
enum { MARGIN_MS = 10000, TIMEOUT_MS = 3600000 };

static Words choices_of(const Driver *driver, const char *name) {
    const Option *option = driver_option(driver, name);
    return option ? words_copy(option->choices) : (Words){0};
}

// They come from the handshake, so a heuristic that a student adds to the engine is measured too.
bool catalogue_open(Catalogue *catalogue, const StudySettings *settings, const char *command,
                    Error *error) {
    Engine *engine = engine_new(&(EngineSetup){command, .options = &settings->line.options});
    bool ok = await(engine_start(engine, HANDSHAKE_MS), error);
    if (ok)
        *catalogue = (Catalogue){settings, choices_of(engine->driver, "Agent"),
                                 choices_of(engine->driver, "Heuristic"),
                                 driver_option(engine->driver, "MoveOverhead") != NULL};
    engine_free(engine);
    return ok;
}

void catalogue_free(Catalogue *catalogue) {
    for (size_t i = 0; i < catalogue->built_count; i++)
        player_free(&catalogue->built[i]);
    free(catalogue->built);
    words_clear(&catalogue->agents);
    words_clear(&catalogue->heuristics);
}

// An engine with no option Agent has one way to play, which counts as `best`.
static void add_built_in(Lineup *lineup, Catalogue *catalogue, BuiltIn built_in) {
    const char *agent = built_in.agent ? built_in.agent : built_in.name;
    bool is_offered = words_index(catalogue->agents, agent) >= 0;
    if (!(is_offered || text_equal(agent, "best")) || lineup->count == MOST_IN_LINEUP)
        return;
    Player player = player_for(catalogue->settings->plan->game);
    player_rename(&player, built_in.name);
    if (catalogue->has_move_overhead)
        pairs_set(&player.options, "MoveOverhead", "0", "");
    pairs_set_all(&player.options, &catalogue->settings->line.options);
    if (is_offered)
        pairs_set(&player.options, "Agent", agent, "");
    add_pair(&player.options, built_in.option, "", &(Error){0});
    player.tc.depth = catalogue->settings->depth ? catalogue->settings->depth : NO_LIMIT;
    player.tc.movetime = catalogue->settings->depth ? NO_LIMIT : PLANNING_MS;
    player.tc.margin = MARGIN_MS;
    player.tc.timeout = TIMEOUT_MS;
    ARRAY_PUSH(catalogue->built, catalogue->built_count) = lineup->at[lineup->count++] = player;
}

// The search that the assignments ask for, if it is there.
static const Player *yardstick_of(const Lineup *ours) {
    for (const Player *player = ours->at; player < ours->at + ours->count; player++)
        if (text_equal(player->name, "alphabeta") || text_equal(player->name, "astar"))
            return player;
    return ours->at;
}

static Lineup with_entrants(Lineup ours, const Catalogue *catalogue) {
    const Roster *entrants = &catalogue->settings->entrants;
    if (entrants->count == 0)
        return ours;
    Lineup lineup = {0};
    for (int i = 0; i < entrants->count; i++)
        lineup.at[lineup.count++] = entrants->players[i];
    if (ours.count > 0)
        lineup.at[lineup.count++] = *yardstick_of(&ours);
    return lineup;
}

Lineup lineup_without_entrants(Catalogue *catalogue, const BuiltIn *agents) {
    Lineup lineup = {0};
    for (; agents->name; agents++)
        add_built_in(&lineup, catalogue, *agents);
    return lineup;
}

Lineup lineup_of(Catalogue *catalogue, const BuiltIn *agents) {
    return with_entrants(lineup_without_entrants(catalogue, agents), catalogue);
}

Lineup lineup_of_heuristics(Catalogue *catalogue) {
    Lineup lineup = {0};
    for (size_t i = 0; i < catalogue->heuristics.count; i++) {
        const char *name = catalogue->heuristics.at[i];
        ShortText option = short_text("Heuristic=%s", name);
        add_built_in(&lineup, catalogue, (BuiltIn){name, "alphabeta", option.text});
    }
    return with_entrants(lineup, catalogue);
}

Lineup lineup_of_opponent(Catalogue *catalogue, const char *agent) {
    ShortText name = short_text("%s at depth %lld", agent, (long long)catalogue->settings->depth);
    return lineup_without_entrants(catalogue, BUILT_INS({name.text, agent}));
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
