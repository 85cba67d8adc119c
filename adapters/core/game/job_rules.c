#include "adapters/core/game/job_rules.h"

#include "adapters/core/cli/shell.h"
#include "adapters/core/game/engine.h"
#include "protocol/base/text.h"

// UCI_Variant only names the game, and engines may have different names for it.
static Pairs default_rules(const Referee *referee) {
    Pairs rules = {0};
    Words names = referee_situation(referee)->rules;
    for (size_t i = 0; i < names.count; i++) {
        const char *value = pairs_get(&referee_engine(referee)->advertised, names.at[i]);
        if (value && !text_same_name(names.at[i], "UCI_Variant"))
            pairs_add(&rules, names.at[i], value, "");
    }
    return rules;
}

void job_rules_bind(Player *player, const Referee *referee) {
    pairs_clear(&player->default_rules);
    player->default_rules = default_rules(referee);
}

void job_rules_complete(Pairs *rules, const Referee *referee, const char *game) {
    Words texts = {0};
    Pairs own = default_rules(referee);
    const EngineSetup *setup = &referee_engine(referee)->setup;
    Engine *usual = engine_new(&(EngineSetup){engine_of_game(game, &texts), .base = setup->base});
    if (!text_equal(setup->command, usual->setup.command))
        await(engine_start(usual, HANDSHAKE_MS), &(Error){0}); // the game may not be one of ours
    for (size_t i = 0; i < own.count; i++) {
        const Pair *rule = &own.at[i];
        const char *value = pairs_get(&usual->advertised, rule->name);
        if (value && !option_same_value(value, rule->value) && !pairs_get(rules, rule->name))
            pairs_add(rules, rule->name, rule->value, "");
    }
    engine_free(usual);
    pairs_clear(&own);
    words_clear(&texts);
}

bool job_rules_check_two_players(Referee *referee, const char *game, Error *error) {
    Engine *engine = referee_engine(referee);
    return await(engine_query(engine, "players"), error) &&
           (!text_equal(engine->answer, "1") ||
            fail(error,
                 "this is a problem for one player, with no opponent to beat: `plywood sim %s` "
                 "runs agents on it, and compares them",
                 game ? game : "GAME"));
}
