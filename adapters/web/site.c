#include "adapters/web/site.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/game/blocking_client.h"
#include "adapters/game/seat.h"
#include "protocol/base/text.h"

enum { ANSWER_MS = 10000 };
static const char *const GAMES[] = {"kalah", "clobber", "gobblet", "hex", "labyrinth"};

static SiteEngine *add_engine(Site *site, const char *game) {
    site->engines = reallocate(site->engines, site->engine_count + 1, sizeof *site->engines);
    site->engines[site->engine_count] = (SiteEngine){game, player_for(game)};
    return &site->engines[site->engine_count++];
}

Site site_new(void) {
    Site site = {
        .max_games = 40, .max_analyses = 8, .max_seconds = 10, .hash = 16, .idle_seconds = 3600};
    for (size_t i = 0; i < COUNT(GAMES); i++)
        player_rename(&add_engine(&site, GAMES[i])->player, "Plywood");
    return site;
}

void site_free(Site *site) {
    for (size_t i = 0; i < site->engine_count; i++)
        player_free(&site->engines[i].player);
    free(site->engines);
}

static bool set_game(SiteEngine *engine, const char *name, Error *error) {
    int index = names_choose(NAMES(GAMES), name, "game", error);
    engine->game = index < 0 ? NULL : GAMES[index];
    return index >= 0;
}

bool site_engine_flag(void *context, const char *word, const char *origin, Error *error) {
    Site *site = context;
    if (!word)
        return add_engine(site, NULL) != NULL;
    SiteEngine *engine = &site->engines[site->engine_count - 1];
    char *key;
    const char *value;
    if (player_word_is_command(word) || !pair_split(word, &key, &value, error))
        return player_set(&engine->player, "cmd", word, origin, error);
    bool ok = text_same_name(key, "game") ? set_game(engine, value, error)
                                          : player_set(&engine->player, key, value, origin, error);
    free(key);
    return ok;
}

static bool try_options(const Site *site, Driver *driver, bool *used, Error *error) {
    for (size_t i = 0; i < site->options->count; i++) {
        const Pair *option = &site->options->at[i];
        if (!driver_option(driver, option->name))
            continue;
        used[i] = true;
        if (!driver_set_option(driver, option->name, option->value, error))
            return fail(error, "%s%s", option->origin, error->text);
    }
    return true;
}

static bool try_engine(const Site *site, SiteEngine *engine, bool *used, Error *error) {
    Player *player = &engine->player;
    if (!player->command)
        return fail(error, "--engine needs a command");
    const char *slash = strrchr(player->command, '/');
    player_rename(player, player->name ? player->name : slash ? slash + 1 : player->command);
    if (SEAT_KINDS[player->proto].kind != &UGI_SEAT)
        return engine->game || fail(error, "add game=GAME to the engine '%s'", player->name);
    BlockingClient client;
    bool ok = blocking_open(&client, player->command, &player->options, error) &&
              try_options(site, client.driver, used, error);
    engine->has_levels =
        ok && driver_option(client.driver, "Level") && !pairs_get(&player->options, "Level");
    if (ok && !engine->game) {
        blocking_send(&client, "query game");
        ok = (blocking_await(&client, REPLY_RESPONSE, ANSWER_MS, error) &&
              set_game(engine, blocking_word(&client), error)) ||
             fail(error, "add game=GAME to the engine '%s': %s", player->name, error->text);
    }
    blocking_close(&client);
    return ok;
}

bool site_try_engines(Site *site, Error *error) {
    bool ok = true, *used = allocate(site->options->count + 1, sizeof *used);
    for (size_t i = 0; ok && i < site->engine_count; i++)
        ok = try_engine(site, &site->engines[i], used, error);
    for (size_t i = 0; ok && i < site->options->count; i++) {
        const Pair *option = &site->options->at[i];
        if (is_board_rule(option->name))
            ok = fail(error, "%s%s is chosen on the page", option->origin, option->name);
        else if (!used[i])
            ok = fail(error, "%sno engine has the option '%s'", option->origin, option->name);
    }
    free(used);
    return ok;
}

const SiteEngine *site_read_line(const Site *site, const json_t *json, Line *line, Error *error) {
    if (!line_from_json(line, json, error))
        return NULL;
    int index = names_choose(NAMES(GAMES), line->game, "game", error);
    return index < 0 ? NULL : &site->engines[index];
}

void site_engine_options(const Site *site, const Line *line, Pairs *options) {
    pairs_set_number(options, "Hash", site->hash);
    pairs_set_all(options, site->options);
    pairs_set_all(options, &line->rules);
}

json_t *site_describe(const Site *site) {
    json_t *games = json_array(), *engines = json_array();
    for (size_t i = 0; i < COUNT(GAMES); i++)
        json_array_append_new(games, json_pack("{ss}", "name", GAMES[i]));
    for (size_t i = 0; i < site->engine_count; i++)
        json_array_append_new(engines, json_pack("{ss so sb}", "game", site->engines[i].game,
                                                 "name", json_text(site->engines[i].player.name),
                                                 "levels", site->engines[i].has_levels));
    return json_pack("{so so sI}", "games", games, "engines", engines, "seconds",
                     (json_int_t)site->max_seconds);
}
