// Turns the names after --agent into seats.
#include <stdlib.h>
#include <string.h>

#include "adapters/sim/simulator.h"

// A simulator is no tournament: a late answer is still an answer.
enum { SOLO_MOVETIME = 10000, DUEL_MOVETIME = 1000, MARGIN_MS = 10000 };

static Words split_names(const char *list) {
    char *copy = text_copy(list);
    for (char *comma = copy; (comma = strchr(comma, ','));)
        *comma = ' ';
    Words names = words_split(copy);
    free(copy);
    return names;
}

// As the scenario spells them. A game for two takes whoever is missing from the default pair.
static bool list_agents(const Simulator *simulator, Words *list, Error *error) {
    const Scenario *scenario = simulator->scenario;
    const char *chosen = simulator->agents;
    // Those who name an engine, or one of its agents, want to see that one.
    if (!chosen && (simulator->engine || pairs_get(&simulator->line.options, "Agent")))
        chosen = "engine";
    const char *defaults = simulator->for_two ? scenario->duellists : scenario->solo_agents;
    Words names = split_names(chosen ? chosen : defaults), pair = split_names(scenario->duellists);
    bool ok = names.count > 0 || fail(error, "agent needs a name");
    for (size_t i = 0; ok && i < names.count; i++) {
        int index = names_choose(scenario->agents, names.at[i], "agent", error);
        if ((ok = index >= 0))
            words_append(list, ((const char *const *)scenario->agents.rows)[index]);
    }
    if (simulator->for_two && list->count == 1)
        words_append(list, pair.at[1]);
    free(names.at);
    free(pair.at);
    if (ok && simulator->for_two && list->count != 2)
        return fail(error, "a game has two agents, not %zu", list->count);
    if (ok && simulator->engine && names_find(NAMES_OF(list->at, list->count), "engine") < 0)
        return fail(error, "--engine would not play: add `engine` to the list after --agent");
    return ok;
}

bool cast_check(const Simulator *simulator, Error *error) {
    Words list = {0};
    bool ok = list_agents(simulator, &list, error);
    words_clear(&list);
    return ok;
}

static Pace pace_of(const Simulator *simulator, Pace pace) {
    pace.depth = simulator->depth;
    pace.movetime = simulator->movetime;
    pace.margin = MARGIN_MS;
    if (pace.movetime == NO_LIMIT)
        pace.movetime =
            simulator->for_two && pace.depth == NO_LIMIT ? DUEL_MOVETIME : SOLO_MOVETIME;
    return pace;
}

// Another program need not have our options, nor we its: so with --engine they are all for it.
static void cast_actor(Simulator *simulator, Actor *actor, const char *agent) {
    Player *player = &actor->player;
    *player = player_for(simulator->style.game);
    player_rename(player, agent);
    player->pace = pace_of(simulator, player->pace);
    actor->is_person = text_equal(agent, "human");
    bool is_engine = text_equal(agent, "engine");
    const SeatKind *kind = NULL;
    if (is_engine || !simulator->engine)
        pairs_set_all(&player->options, &simulator->line.options);
    if (is_engine && simulator->engine)
        player->command = simulator->engine;
    if (!is_engine)
        pairs_set(&player->options, "Agent", agent, "");
    if (simulator->scenario->adapt)
        kind = simulator->scenario->adapt(simulator, agent, player);
    if (actor->is_person && simulator->style.notation)
        puts(simulator->style.notation);
    actor->seat =
        actor->is_person ? human_seat_new(player, &simulator->style) : seat_new(player, kind);
}

bool cast_actors(Simulator *simulator, Error *error) {
    Words list = {0};
    bool ok = list_agents(simulator, &list, error);
    simulator->actors = allocate(list.count + 1, sizeof(Actor));
    for (size_t i = 0; ok && i < list.count; i++) {
        Actor *actor = &simulator->actors[simulator->actor_count++];
        cast_actor(simulator, actor, list.at[i]);
        ok = seat_prepare(actor->seat, &simulator->rules, NO_LIMIT, error);
    }
    words_clear(&list);
    return ok;
}

bool actor_has_left(const Actor *actor) {
    return actor->is_person && human_seat_left(actor->seat);
}
