#include "adapters/core/game/engine.h"

#include "adapters/core/game/seats/launcher.h"
#include "protocol/base/text.h"

Driver *engine_start(struct event_base *base, const char *command, const char *label,
                     Dialect dialect, OnReply on_reply, void *context, Error *error) {
    Driver *driver;
    ProcessSetup setup = driver_new(&driver, label, dialect, on_reply, context);
    return driver_attach(driver, launch_command(base, command, &setup, error));
}

Dialect engine_dialect(const Player *player) {
    return SEAT_KINDS[player->proto].kind == &UCI_SEAT ? DIALECT_UCI : DIALECT_UGI;
}

Driver *engine_start_player(const Player *player, const Pairs *rules, OnReply on_reply,
                            void *context, Error *error) {
    Driver *driver;
    ProcessSetup setup =
        driver_new(&driver, player->name, engine_dialect(player), on_reply, context);
    return driver_attach(driver, launch_player(player, rules, setup, error));
}

bool engine_set_options(Driver *driver, const Pairs *options, WhichOptions which, Error *error) {
    for (size_t i = 0; options && i < options->count; i++) {
        const Pair *option = &options->at[i];
        if ((which == ALL_OPTIONS || driver_option(driver, option->name)) &&
            !driver_set_option(driver, option->name, option->value, error))
            return fail(error, "%s%s", option->origin, error->text);
    }
    return true;
}

bool engine_configure(Driver *driver, const Player *player, const Pairs *rules, Error *error) {
    if (!engine_set_options(driver, rules, KNOWN_OPTIONS, error) ||
        !engine_set_options(driver, &player->options, ALL_OPTIONS, error))
        return false;
    for (size_t i = 0; i < player->init.count; i++)
        driver_line(driver, player->init.at[i]);
    return true;
}

void move_options_to_rules(Pairs *options, Words rule_names, Pairs *rules) {
    Pairs moved = {0}, kept = {0};
    for (size_t i = 0; i < options->count; i++) {
        const Pair *option = &options->at[i];
        bool is_rule = names_find(NAMES_OF(rule_names.at, rule_names.count), option->name) >= 0;
        pairs_add(is_rule ? &moved : &kept, option->name, option->value, option->origin);
    }
    pairs_set_all(&moved, rules);
    pairs_clear(rules);
    pairs_clear(options);
    *rules = moved;
    *options = kept;
}
