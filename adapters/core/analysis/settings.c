#include "adapters/core/analysis/settings.h"

#include "adapters/core/cli/shell.h"
#include "adapters/core/game/job_rules.h"
#include "adapters/core/game/seats/seat.h"

static bool read_flags(EngineSettings *settings, Words arguments, Error *error) {
    const Flag shared[] = {
        {"nodes", "N", "limit each search to so many nodes",
         INTEGER_FLAG(&settings->nodes, 1, 1e15)},
        {"depth", "N", "or plies", INTEGER_FLAG(&settings->depth, 1, 1e6)},
        {"movetime", "MS", "or milliseconds", INTEGER_FLAG(&settings->movetime, 1, 1e10)},
        {"concurrency", "N", "searches at once (1)", INTEGER_FLAG(&settings->concurrency, 1, 256)},
        {"engine", "CMD|KEY=VALUE...", "the engine, with the keys of `plywood match` (ply-GAME)",
         GROUP_FLAG(&settings->roster, roster_engine_flag)},
        {"rules", "NAME=VALUE...", "the board's size and variants",
         GROUP_FLAG(&settings->rules, add_pair)},
        {"referee", "CMD", "the engine that knows the rules (ply-GAME)",
         TEXT_FLAG(&settings->referee)},
        {"game", "GAME", "the game, for an INI file", TEXT_FLAG(&settings->game)},
    };
    CommandLine *line = &settings->line;
    line->more_flags = shared;
    line->more_count = COUNT(shared);
    line->other_entry = roster_entry;
    line->context = &settings->roster;
    line->rules = &settings->rules;
    return command_line_read(line, arguments, error);
}

static bool take_game(EngineSettings *settings, Error *error) {
    CommandLine *line = &settings->line;
    for (size_t i = 1; i < line->arguments.count; i++)
        words_append(&settings->files, line->arguments.at[i]);
    if (settings->reads_files && line->arguments.count > 1)
        words_cut(&line->arguments, 1);
    return command_line_game(line, &settings->game, error);
}

static bool choose_engine(EngineSettings *settings, Error *error) {
    Roster *roster = &settings->roster;
    roster->default_movetime = NO_LIMIT; // each command has its own default
    if (!roster_build(roster, settings->game, &settings->line.options, 1, error))
        return false;
    if (roster->count > 1)
        return fail(error, "there are %d engines; choose one with --engine", roster->count);
    settings->engine = &roster->players[0];
    TimeControl *tc = &settings->engine->tc;
    tc->nodes = settings->nodes ? settings->nodes : tc->nodes;
    tc->depth = settings->depth ? settings->depth : tc->depth;
    tc->movetime = settings->movetime ? settings->movetime : tc->movetime;
    return true;
}

bool engine_settings_read(EngineSettings *settings, CommandLine command, Words arguments,
                          Error *error) {
    settings->line = command;
    settings->concurrency = 1;
    if (!settings->plays_games) // an analysis may take days, unless the user sets a timeout
        pairs_add(&settings->roster.each_in_file, "timeout", "10000000000", "");
    if (!read_flags(settings, arguments, error) || !take_game(settings, error))
        return false;
    if (!settings->referee)
        settings->referee = engine_of_game(settings->game, &settings->line.texts);
    return choose_engine(settings, error);
}

bool engine_settings_is_rule(const EngineSettings *settings, const char *option) {
    return names_find(NAMES_OF(settings->rule_names.at, settings->rule_names.count), option) >= 0;
}

bool engine_settings_try(EngineSettings *settings, Error *error) {
    Referee *referee = referee_new(loop_main(), settings->referee, &settings->rules);
    bool ok = await(referee_set(referee, NULL, (Words){0}), error);
    settings->rule_names = words_copy(referee_situation(referee)->rules);
    settings->scale = referee_situation(referee)->scale;
    move_options_to_rules(&settings->engine->options, settings->rule_names, &settings->rules);
    job_rules_complete(&settings->rules, referee, settings->game);
    job_rules_bind(settings->engine, referee);
    referee_free(referee);
    return ok && player_try(settings->engine, &settings->rules, error);
}

bool engine_settings_check_protocol(const EngineSettings *settings, Error *error) {
    const Proto *proto = &SEAT_KINDS[settings->engine->proto];
    return proto->kind == &UGI_SEAT || proto->kind == &UCI_SEAT ||
           fail(error, "proto=%s gives no scores; analysis needs ugi or uci", proto->name);
}

void engine_settings_free(EngineSettings *settings) {
    roster_free(&settings->roster);
    pairs_clear(&settings->rules);
    words_clear(&settings->files);
    words_clear(&settings->rule_names);
    command_line_free(&settings->line);
}
