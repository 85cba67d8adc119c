// Turns the names after --agent into seats.
#include <stdlib.h>
#include <string.h>

#include "adapters/core/game/job_rules.h"
#include "adapters/core/sim/simulator.h"
#include "adapters/core/submissions/program.h"

// The margin is wide, since a simulator measures agents and has no need to forfeit them.
enum { SOLO_MOVETIME = 10000, DUEL_MOVETIME = 1000, MARGIN_MS = 10000 };

static Words split_names(const char *list) {
    char *copy = text_copy(list);
    for (char *comma = copy; (comma = strchr(comma, ','));)
        *comma = ' ';
    Words names = words_split(copy);
    free(copy);
    return names;
}

// Lists the names as the scenario spells them. In a game for two, a missing second is the default.
static bool list_agents(const Simulator *simulator, Words *list, Error *error) {
    const Scenario *scenario = simulator->scenario;
    const char *chosen = simulator->agent_names;
    // --engine or the option Agent, with no --agent, runs just the engines.
    if (!chosen && (simulator->roster.engine_count || pairs_get(&simulator->line.options, "Agent")))
        chosen = "engine";
    const char *defaults = simulator->for_two ? scenario->duel_agents : scenario->solo_agents;
    Words names = split_names(chosen ? chosen : defaults),
          pair = split_names(scenario->duel_agents);
    bool ok = names.count > 0 || fail(error, "agent needs a name");
    for (size_t i = 0; ok && i < names.count; i++) {
        int index = names_choose(scenario->agents, names.at[i], "agent", error);
        if ((ok = index >= 0))
            words_append(list, ((const char *const *)scenario->agents.rows)[index]);
    }
    size_t listed = 0;
    for (size_t i = 0; i < list->count; i++)
        listed += text_equal(list->at[i], "engine");
    for (; listed > 0 && listed < simulator->roster.engine_count; listed++)
        words_append(list, "engine");
    if (simulator->for_two && list->count == 1)
        words_append(list, pair.at[1]);
    free(names.at);
    free(pair.at);
    if (ok && simulator->for_two && list->count != 2)
        return fail(error, "a game has two agents, not %zu", list->count);
    if (ok && simulator->roster.engine_count && listed == 0)
        return fail(error, "--engine would not play: add `engine` to the list after --agent");
    return ok;
}

// The n-th `engine` in the list is the n-th --engine, and they go round if there are fewer.
static bool apply_engine_keys(const Simulator *simulator, size_t n, Player *player, Error *error) {
    const Pairs *keys = simulator->roster.engine_count
                            ? &simulator->roster.engines[n % simulator->roster.engine_count].keys
                            : &(Pairs){0};
    for (size_t i = 0; i < keys->count; i++)
        if (!player_set(player, keys->at[i].name, keys->at[i].value, "", error))
            return false;
    if (player->name)
        player_rename(player, player->name); // which makes it printable
    player_infer_proto(player);
    return player_check(player, error);
}

bool agents_check(const Simulator *simulator, Error *error) {
    Words list = {0};
    bool ok = list_agents(simulator, &list, error);
    for (size_t i = 0; ok && i < simulator->roster.engine_count; i++) {
        Player player = player_for(simulator->style.game);
        ok = apply_engine_keys(simulator, i, &player, error);
        player_free(&player);
    }
    words_clear(&list);
    return ok;
}

static TimeControl time_control_of(const Simulator *simulator, TimeControl tc) {
    tc.depth = simulator->depth;
    tc.movetime = simulator->movetime;
    tc.margin = MARGIN_MS;
    if (tc.movetime == NO_LIMIT)
        tc.movetime = simulator->for_two && tc.depth == NO_LIMIT ? DUEL_MOVETIME : SOLO_MOVETIME;
    return tc;
}

// With --engine, the user's options go to those engines alone, since ours may not have them.
static void seat_agent(Simulator *simulator, Agent *agent, const char *name,
                       size_t engines_before) {
    Player *player = &agent->player;
    *player = player_for(simulator->style.game);
    bool is_engine = text_equal(name, "engine");
    char *label =
        text_format(is_engine && engines_before ? "%s-%zu" : "%s", name, engines_before + 1);
    player_rename(player, label);
    free(label);
    player->tc = time_control_of(simulator, player->tc);
    agent->is_person = text_equal(name, "human");
    const SeatKind *kind = NULL;
    if (is_engine || !simulator->roster.engine_count)
        pairs_set_all(&player->options, &simulator->line.options);
    if (is_engine)
        apply_engine_keys(simulator, engines_before, player,
                          &(Error){0}); // agents_check has tried them
    if (!is_engine)
        pairs_set(&player->options, "Agent", name, "");
    if (simulator->scenario->adapt)
        kind = simulator->scenario->adapt(simulator, name, player);
    if (agent->is_person && simulator->style.notation)
        puts(simulator->style.notation);
    agent->seat =
        agent->is_person ? human_seat_new(player, &simulator->style) : seat_new(player, kind);
}

bool agents_seat(Simulator *simulator, Error *error) {
    Words list = {0};
    bool ok = list_agents(simulator, &list, error);
    simulator->agents = allocate(list.count + 1, sizeof(Agent));
    for (size_t i = 0, engines = 0; ok && i < list.count; i++) {
        Agent *agent = &simulator->agents[simulator->agent_count++];
        seat_agent(simulator, agent, list.at[i], engines);
        job_rules_bind(&agent->player, simulator->referee);
        engines += text_equal(list.at[i], "engine");
        ok = await(seat_prepare(agent->seat, &simulator->rules, NO_LIMIT), error);
    }
    words_clear(&list);
    return ok;
}
