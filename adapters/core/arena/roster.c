#include "adapters/core/arena/roster.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/arena/entrants/entrants.h"
#include "adapters/core/arena/stats/standings.h"
#include "adapters/core/cli/shell.h"
#include "adapters/core/io/files/path.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/submissions/program.h"
#include "protocol/base/text.h"

enum { DEFAULT_MOVETIME = 100, SUBMISSION_MEMORY_MB = 2048 };

static Pairs *last_engine(Roster *roster) {
    return &roster->engines[roster->engine_count - 1].keys;
}

static Pairs *add_engine(Roster *roster, bool from_file) {
    ARRAY_PUSH(roster->engines, roster->engine_count) = (EngineEntry){.from_file = from_file};
    return last_engine(roster);
}

// A key is tried on a blank player at once, so that an error comes with its place in the file.
static bool add_key(Pairs *keys, const char *key, const char *value, const char *origin,
                    Error *error) {
    Player trial = player_for(NULL);
    bool ok = player_set(&trial, key, value, origin, error);
    player_free(&trial);
    if (ok)
        pairs_add(keys, key, value, origin);
    return ok;
}

static bool add_word(Pairs *keys, const char *word, const char *origin, Error *error) {
    char *key;
    const char *value;
    if (player_word_is_switch(word))
        return add_key(keys, word, "true", origin, error);
    if (!pair_split(word, &key, &value, error))
        return false;
    bool ok = add_key(keys, key, value, origin, error);
    free(key);
    return ok;
}

bool roster_engine_flag(void *context, const char *word, const char *origin, Error *error) {
    Roster *roster = context;
    if (!word)
        return add_engine(roster, *origin) != NULL;
    Pairs *keys = last_engine(roster);
    // `--engine CMD`, as the other subcommands have it.
    if (keys->count == 0 && player_word_is_command(word))
        return add_key(keys, "cmd", word, origin, error);
    return add_word(keys, word, origin, error);
}

bool roster_each_flag(void *context, const char *word, const char *origin, Error *error) {
    Roster *roster = context;
    return !word || add_word(*origin ? &roster->each_in_file : &roster->each, word, origin, error);
}

bool roster_entry(void *context, const ConfigEntry *entry, Error *error) {
    Roster *roster = context;
    if (entry->key && text_same_name(entry->section, "each"))
        return add_key(&roster->each_in_file, entry->key, entry->value, entry->origin, error);
    if (!text_same_name(entry->section, "engine"))
        return true;
    if (entry->key)
        return add_key(last_engine(roster), entry->key, entry->value, entry->origin, error);
    Pairs *keys = add_engine(roster, true);
    return !*entry->value || add_key(keys, "name", entry->value, entry->origin, error);
}

static void apply_keys(Player *player, const Pairs *keys) {
    Error never; // each was tried when it was added
    for (size_t i = 0; keys && i < keys->count; i++)
        player_set(player, keys->at[i].name, keys->at[i].value, keys->at[i].origin, &never);
}

static void apply_options(Player *player, const Pairs *options, bool from_file) {
    for (size_t i = 0; i < options->count; i++)
        if ((*options->at[i].origin != '\0') == from_file)
            pairs_set(&player->options, options->at[i].name, options->at[i].value,
                      options->at[i].origin);
}

static const Pairs *section_named(const Roster *roster, const char *name) {
    for (size_t i = 0; name && i < roster->engine_count; i++) {
        const char *own = pairs_get(&roster->engines[i].keys, "name");
        if (roster->engines[i].from_file && own && text_equal(own, name))
            return &roster->engines[i].keys;
    }
    return NULL;
}

// Beside another limit, a limit of 0 means none, as in fastchess.
static void drop_zero_limits(TimeControl *tc) {
    TimeControl rest = *tc;
    rest.nodes = tc->nodes ? tc->nodes : NO_LIMIT;
    rest.depth = tc->depth ? tc->depth : NO_LIMIT;
    rest.movetime = tc->movetime ? tc->movetime : NO_LIMIT;
    rest.clock = tc->clock || tc->increment ? tc->clock : NO_LIMIT;
    if (time_control_has_limit(&rest))
        *tc = rest;
}

// A course's own kind of program plays on that course's clock.
static void set_default_limit(const Roster *roster, Player *player) {
    const SubmissionType *type = SEAT_KINDS[player->proto].submission;
    if (time_control_has_limit(&player->tc))
        return;
    if (type)
        set_course_limit(type, &player->tc);
    else
        player->tc.movetime =
            roster->default_movetime ? roster->default_movetime : DEFAULT_MOVETIME;
}

// `player` has its defaults.
static Player *add_player(Roster *roster, Player defaults, const Pairs *options,
                          const EngineEntry *engine) {
    Player *player = &roster->players[roster->count++];
    *player = defaults;
    if (roster->classpath)
        player->classpath = roster->classpath;
    apply_keys(player, &roster->each_in_file);
    apply_options(player, options, true);
    apply_keys(player, engine->from_file ? &engine->keys
                                         : section_named(roster, pairs_get(&engine->keys, "name")));
    apply_options(player, options, false);
    apply_keys(player, &roster->each);
    apply_keys(player, engine->from_file ? NULL : &engine->keys);
    drop_zero_limits(&player->tc);
    player_infer_proto(player);
    return player;
}

static bool is_taken(const Roster *roster, const char *name, const Player *asker) {
    for (const Player *other = roster->players; other < roster->players + roster->count; other++)
        if (other != asker && other->name && text_equal(other->name, name))
            return true;
    return false;
}

// `python3 bot.py` is called bot.py, and `java Bot` Bot; but `./bot serve` is called bot.
static bool runs_second_word(Words argv) {
    return argv.count > 1 && argv.at[1][0] != '-' && *path_name(argv.at[1]) &&
           (strpbrk(argv.at[1], "." FOLDER_SEPARATORS) ||
            text_equal(path_name(argv.at[0]), "java"));
}

static bool name_after_command(const Roster *roster, Player *player, Error *error) {
    Words argv = {0};
    bool ok = command_split(player->program ? player->program : player->command, &argv, error);
    const char *file = ok ? path_name(argv.at[runs_second_word(argv)]) : "";
    int length = (int)strlen(file);
    if (text_same_name(path_extension(file), PROGRAM_EXTENSION))
        length -= (int)strlen(PROGRAM_EXTENSION);
    for (int copy = 1; ok && (!player->name || is_taken(roster, player->name, player)); copy++) {
        char *name = text_format(copy > 1 ? "%.*s-%d" : "%.*s", length, file, copy);
        player_rename(player, name);
        free(name);
    }
    words_clear(&argv);
    return ok;
}

static bool name_players(Roster *roster, Error *error) {
    Player *end = roster->players + roster->count;
    for (Player *player = roster->players; player < end; player++)
        if (player->name)
            player_rename(player, player->name);
    for (Player *player = roster->players; player < end; player++) {
        if (!player->name && !name_after_command(roster, player, error))
            return false;
        if (is_taken(roster, player->name, player))
            return fail(error, "two engines are named '%s'", player->name);
    }
    return true;
}

static const char *key_for_each(const Roster *roster, const char *key) {
    const char *value = pairs_get(&roster->each, key);
    return value ? value : pairs_get(&roster->each_in_file, key);
}

// An executable may be the course's client or an engine, and only starting it tells which.
static bool answers_ugi(Player player, const Proto *proto) {
    player.proto = (int)(proto - SEAT_KINDS);
    player.options = (Pairs){0};
    Seat *seat = seat_new(&player, NULL);
    bool answers = !await(seat_prepare(seat, &(Pairs){0}, NO_LIMIT), &(Error){0}) &&
                   text_equal(seat->fault.detail.text, SPEAKS_UGI);
    seat_free(seat);
    return answers;
}

static bool is_of_course(const Roster *roster, const Player *player, const HandIn *entry,
                         const Proto *proto) {
    if (!proto || entry->failure || !entry->fits_type)
        return proto && entry->failure;
    if (!entry->is_executable || !proto->submission->takes_executables)
        return true;
    return key_for_each(roster, "proto") ? &SEAT_KINDS[player->proto] == proto
                                         : !answers_ugi(*player, proto);
}

static void add_submission(Roster *roster, const char *game, const Pairs *options,
                           const HandIn *entry) {
    Player defaults = player_for(game);
    defaults.sandbox = SANDBOX_AUTO;
    defaults.memory = child_can_be_limited() ? SUBMISSION_MEMORY_MB : 0;
    defaults.folder = entry->folder;
    defaults.fingerprint = entry->fingerprint;
    defaults.failure = entry->failure ? words_append(&defaults.texts, entry->failure) : NULL;
    EngineEntry engine = {0};
    pairs_add(&engine.keys, "name", entry->name, "");
    pairs_add(&engine.keys, "cmd", entry->path, "");
    if (entry->student)
        pairs_add(&engine.keys, "id", entry->student, "");
    Player *player = add_player(roster, defaults, options, &engine);
    const Proto *proto = proto_of_submissions(game);
    if (is_of_course(roster, player, entry, proto)) {
        player->proto = (int)(proto - SEAT_KINDS);
        pairs_clear(&player->options); // those are meant for the engines that it meets
    }
    roster->submitted++;
    pairs_clear(&engine.keys);
}

static void add_players(Roster *roster, const char *game, const Pairs *options, int fewest,
                        const HandIns *entries) {
    bool any_flag = false;
    for (size_t i = 0; i < roster->engine_count; i++)
        any_flag |= !roster->engines[i].from_file;
    roster->players =
        allocate(roster->engine_count + entries->count + (size_t)fewest, sizeof(Player));
    for (size_t i = 0; i < roster->engine_count; i++)
        if (roster->engines[i].from_file != any_flag)
            add_player(roster, player_for(game), options, &roster->engines[i]);
    while (roster->count + (int)entries->count < fewest)
        add_player(roster, player_for(game), options, &(EngineEntry){0});
    for (size_t i = 0; i < entries->count; i++)
        add_submission(roster, game, options, &entries->at[i]);
    for (int i = 0; i < roster->count; i++)
        set_default_limit(roster, &roster->players[i]);
}

static bool find_entries(const Roster *roster, const char *game, HandIns *entries, Error *error) {
    const Proto *proto = proto_of_submissions(game);
    const SubmissionType *type = proto ? proto->submission : NULL;
    int64_t most_mb = roster->most_mb ? roster->most_mb : DEFAULT_SUBMISSION_MB;
    if (roster->submission)
        entrants_add_one(roster->submission, type, most_mb, entries);
    if (!roster->entrants)
        return true;
    if (key_for_each(roster, "cmd"))
        return fail(error,
                    "-each cmd=%s cannot go with -entrants: each submission is its own command",
                    key_for_each(roster, "cmd"));
    const char *sandbox = key_for_each(roster, "sandbox");
    if (sandbox && text_same_name(sandbox, "nobody"))
        return fail(
            error, "sandbox=nobody cannot go with -entrants: they could change each other's files");
    return entrants_find(roster->entrants, type, most_mb, entries, error);
}

bool roster_build(Roster *roster, const char *game, const Pairs *options, int fewest,
                  Error *error) {
    HandIns entries = {0};
    bool ok = find_entries(roster, game, &entries, error) &&
              (roster->engine_count + entries.count <= MOST_PLAYERS ||
               fail(error, "there are more than %d engines", MOST_PLAYERS));
    if (ok)
        add_players(roster, game, options, fewest, &entries);
    hand_ins_free(&entries);
    for (int i = 0; ok && i < roster->count; i++)
        ok = player_check(&roster->players[i], error);
    return ok && name_players(roster, error);
}

void roster_excuse_missing_sandbox(Roster *roster) {
    if (!roster->submission || pairs_get(&roster->each, "sandbox") ||
        pairs_get(&roster->each_in_file, "sandbox") || !sandbox_problem())
        return;
    print_warning("it runs with your rights, and not in the tournament's sandbox: %s",
                  sandbox_problem());
    pairs_set(&roster->each, "sandbox", "off", "");
}

void roster_free(Roster *roster) {
    for (size_t i = 0; i < roster->engine_count; i++)
        pairs_clear(&roster->engines[i].keys);
    for (int i = 0; i < roster->count; i++)
        player_free(&roster->players[i]);
    pairs_clear(&roster->each_in_file);
    pairs_clear(&roster->each);
    free(roster->engines);
    free(roster->players);
}
