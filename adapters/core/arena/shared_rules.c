// A rule, such as Hex's Size, that was given as an engine option.
#include "adapters/core/arena/roster.h"
#include "adapters/core/game/job_rules.h"
#include "adapters/core/io/text/print.h"
#include "protocol/option.h"

// A course's own form of submission takes no options, but -each was meant for it too.
static const char *value_for(const Roster *roster, int player, const char *rule) {
    const char *value = pairs_get(&roster->players[player].options, rule);
    ShortText key = short_text("option.%s", rule);
    value = value ? value : pairs_get(&roster->each, key.text);
    return value ? value : pairs_get(&roster->each_in_file, key.text);
}

// That option only names the game, and engines may have different names for it.
static bool is_variant(const char *rule) {
    return text_same_name(rule, "UCI_Variant");
}

static bool share_rule(const Roster *roster, const char *rule, Pairs *rules, Error *error) {
    const char *ruled = pairs_get(rules, rule),
               *shared = ruled ? ruled : value_for(roster, 0, rule);
    for (int i = 0; i < roster->count; i++) {
        const char *own = value_for(roster, i, rule);
        if (own && shared ? !option_same_value(own, shared) : own || (shared && !ruled))
            return fail(error,
                        "%s is a rule of the game, so it must be the same for every player: "
                        "give it once, as -rules %s=%s",
                        rule, rule, own ? own : shared);
    }
    if (shared && !ruled)
        pairs_set(rules, rule, shared, "");
    return true;
}

bool roster_share_rules(const Roster *roster, const char *referee, Pairs *rules, Error *error) {
    Pairs none = {0};
    Referee *asked = referee_new(NULL, referee, &none);
    bool ok = await(referee_set(asked, NULL, (Words){0}), error);
    Words names = referee_situation(asked)->rules;
    for (size_t i = 0; ok && roster->count > 0 && i < names.count; i++)
        ok = is_variant(names.at[i]) || share_rule(roster, names.at[i], rules, error);
    for (int i = 0; ok && i < roster->count; i++)
        job_rules_bind(&roster->players[i], asked);
    if (ok && roster->count > 0)
        job_rules_complete(rules, asked, roster->players[0].game);
    referee_free(asked);
    return ok;
}
