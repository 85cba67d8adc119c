#include "adapters/core/game/engine.h"

#include "adapters/core/cli/shell.h"
#include "adapters/core/submissions/program.h"
#include "protocol/base/text.h"

Driver *engine_start(struct event_base *base, const char *command, const char *label,
                     Dialect dialect, OnReply on_reply, void *context, Error *error) {
    Words argv = {0};
    Driver *driver = NULL;
    if (command_split(command, &argv, error))
        driver = driver_start(base, argv.at, &(Confinement){0}, label, dialect, on_reply, context,
                              error);
    words_clear(&argv);
    return driver;
}

Driver *engine_start_player(Seat *seat, Dialect dialect, OnReply on_reply, void *context) {
    Program program;
    Driver *driver = NULL;
    Error error;
    if (program_prepare(&program, seat, false) &&
        !(driver = driver_start(loop_main(), program.argv.at, &program.confinement,
                                seat->player->name, dialect, on_reply, context, &error)))
        program_fault(seat, error.text);
    program_free(&program);
    return driver;
}

Dialect engine_dialect(const Player *player) {
    return SEAT_KINDS[player->proto].kind == &UCI_SEAT ? DIALECT_UCI : DIALECT_UGI;
}

// A player's folder, sandbox and limits come with a seat, so one is borrowed for the start.
Driver *engine_start_alone(const Player *player, const Pairs *rules, OnReply on_reply,
                           void *context, Error *error) {
    Seat *seat = seat_new(player, NULL);
    seat->setup.rules = rules;
    Driver *driver = engine_start_player(seat, engine_dialect(player), on_reply, context);
    if (!driver)
        seat_describe_fault(seat, error);
    seat_free(seat);
    return driver;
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
