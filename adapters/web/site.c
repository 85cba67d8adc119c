#include "adapters/web/site.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/game/engine.h"
#include "adapters/core/io/files/path.h"
#include "adapters/core/records/game_format.h"
#include "adapters/web/assets.h"
#include "config/locate.h"
#include "protocol/base/text.h"

enum { ELO_SCALE = 400 };

SiteEngine *site_add_engine(Site *site, const char *game) {
    SiteEngine *engine = &ARRAY_PUSH(site->engines, site->engine_count);
    *engine = (SiteEngine){.player = player_for(game), .is_own = game != NULL};
    engine->game = game ? words_append(&engine->player.texts, game) : NULL;
    if (game)
        player_rename(&engine->player, "Plywood");
    return engine;
}

static SiteEngine *own_engine(const Site *site, const char *game, Error *error) {
    for (size_t i = 0; i < site->engine_count; i++)
        if (site->engines[i].is_own && text_same_name(site->engines[i].game, game))
            return &site->engines[i];
    error_set(error, "unknown game '%.40s': there is no such ply-GAME program", game);
    return NULL;
}

Site site_new(void) {
    Site site = {.games = json_array(),
                 .max_games = 40,
                 .max_analyses = 8,
                 .max_seconds = 10,
                 .hash = 16,
                 .idle_seconds = 3600};
    for (const char *const *game = GAMES_WITH_MODULES; *game; game++)
        site_add_engine(&site, *game)->has_module = true;
    return site;
}

void site_free(Site *site) {
    for (size_t i = 0; i < site->engine_count; i++) {
        player_free(&site->engines[i].player);
        words_clear(&site->engines[i].rules);
    }
    free(site->engines);
    json_decref(site->games);
}

bool site_engine_flag(void *context, const char *word, const char *origin, Error *error) {
    Site *site = context;
    if (!word)
        return site_add_engine(site, NULL) != NULL;
    SiteEngine *engine = &site->engines[site->engine_count - 1];
    char *key;
    const char *value;
    if (player_word_is_command(word) || !pair_split(word, &key, &value, error))
        return player_set(&engine->player, "cmd", word, origin, error);
    bool is_game = text_same_name(key, "game");
    if (is_game)
        engine->game = words_append(&engine->player.texts, value);
    bool ok = is_game || player_set(&engine->player, key, value, origin, error);
    free(key);
    return ok;
}

// Every ply-GAME beside this program or on PATH is a game. A name with a dot or a dash is a copy,
// but on Windows it has an ending, such as .exe or .bat.
static bool is_engine_name(const char *name) {
    const char *game = text_after(name, "ply-");
    size_t length = game ? strcspn(game, ".-~") : 0;
    return length > 0 && game[length] == (*PROGRAM_EXTENSION ? '.' : '\0');
}

static void find_more_games(Site *site) {
    char *beside = locate_beside_program("."), *path = getenv("PATH");
    char *folders = text_format("%s" LIST_SEPARATOR "%s", beside ? beside : "", path ? path : ""),
         *rest = folders;
    Words names = {0};
    for (const char *folder; (folder = strsep(&rest, LIST_SEPARATOR));)
        folder_names_if(folder, is_engine_name, &names, &(Error){0});
    for (size_t i = 0; i < names.count; i++) {
        names.at[i][strcspn(names.at[i], ".")] = '\0';
        const char *game = text_after(names.at[i], "ply-");
        if (!own_engine(site, game, &(Error){0}))
            site_add_engine(site, game);
    }
    words_clear(&names);
    free(folders);
    free(beside);
}

// Reads the handshake's `option` lines into an object, for the page's form.
static void note_option(void *options, const Reply *reply) {
    Words words = reply->words;
    Option option;
    if (reply->kind != REPLY_OPTION || !option_parse(words, &option))
        return;
    words_take_until(&words, "default");
    json_t *range = option.type == OPTION_SPIN ? json_pack("[II]", option.low, option.high) : NULL;
    json_object_set_new(options, option.name,
                        json_pack("{so so* so}", "value",
                                  json_text(words.count > 1 ? words.at[1] : ""), "range", range,
                                  "choices", json_words(option.choices)));
    option_free(&option);
}

// The words of the answer, until the next question; none if the engine does not know the query.
// No `isready` follows it, since that would make the engine load its tables.
static Words query(Engine *client, const char *what) {
    driver_query(client->driver, what);
    const Reply *reply = &client->driver->reply;
    bool known = await(engine_expect(client, REPLY_RESPONSE, HANDSHAKE_MS), &(Error){0}) &&
                 !text_equal(reply->word, "none");
    return known ? reply->words : (Words){0};
}

// Gives an engine that speaks UGI its options, and learns what it offers and what it plays.
static bool ask_engine(Site *site, SiteEngine *engine, json_t *options, Error *error) {
    const Player *player = &engine->player;
    Engine *client = engine_new(&(EngineSetup){
        .player = player, .defaults = site->options, .on_reply = note_option, options});
    bool ok = await(engine_start(client, HANDSHAKE_MS), error);
    engine->has_levels = json_object_get(options, "Level") && !pairs_get(&player->options, "Level");
    if (ok && !engine->game && query(client, "game").count > 0)
        engine->game = words_append(&engine->player.texts, client->driver->reply.word);
    if (ok && engine->is_own) {
        engine->rules = words_copy(query(client, "rules"));
        int64_t scale = ELO_SCALE;
        if (query(client, "scale").count > 0)
            parse_integer(client->driver->reply.word, "scale", 1, INT32_MAX, &scale, &(Error){0});
        json_array_append_new(site->games,
                              json_pack("{so so sI sb so sO}", "name", json_text(engine->game),
                                        "sides", json_words(query(client, "sides")), "scale", scale,
                                        "sgf", game_format_to_write(engine->game, "sgf") != NULL,
                                        "rules", json_words(engine->rules), "options", options));
    }
    engine_free(client);
    return ok || fail(error, "%s: %s", player->name, error->text);
}

// Adds the names of its options to `known`.
static bool try_engine(Site *site, SiteEngine *engine, Words *known, Error *error) {
    Player *player = &engine->player;
    if (!player->command)
        return fail(error, "--engine needs a command");
    player_rename(player, player->name ? player->name : path_name(player->command));
    json_t *options = json_object();
    bool ok =
        SEAT_KINDS[player->proto].kind != &UGI_SEAT || ask_engine(site, engine, options, error);
    for (void *at = json_object_iter(options); at; at = json_object_iter_next(options, at))
        words_append(known, json_object_iter_key(at));
    json_decref(options);
    if (!ok || !engine->game)
        return ok && fail(error, "add game=GAME to the engine '%s'", player->name);
    return own_engine(site, engine->game, error);
}

static bool check_option(const Site *site, const Pair *option, Words known, Error *error) {
    for (const SiteEngine *engine = site->engines; engine < site->engines + site->engine_count;
         engine++)
        if (names_find(NAMES_OF(engine->rules.at, engine->rules.count), option->name) >= 0)
            return fail(error, "%s%s is chosen on the page", option->origin, option->name);
    return names_find(NAMES_OF(known.at, known.count), option->name) >= 0 ||
           fail(error, "%sno engine has the option '%s'", option->origin, option->name);
}

bool site_try_engines(Site *site, Error *error) {
    size_t required = site->engine_count;
    find_more_games(site);
    Words known = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < site->engine_count; i++) {
        ok = try_engine(site, &site->engines[i], &known, error);
        if (!ok && i >= required && !loop_interrupted()) {
            fprintf(stderr, "warning: %s; its game is left out\n", error->text);
            ok = true;
        }
    }
    for (size_t i = 0; ok && i < site->options->count; i++)
        ok = check_option(site, &site->options->at[i], known, error);
    words_clear(&known);
    return ok;
}

const SiteEngine *site_read_line(const Site *site, const json_t *json, GameLine *line,
                                 Error *error) {
    const SiteEngine *engine = own_engine(site, json_text_or(json, "game", ""), error);
    return engine && line_read(line, json, engine->rules, error) ? engine : NULL;
}

Referee *site_referee(const SiteEngine *engine, const GameLine *line) {
    Referee *referee = referee_new(loop_main(), engine->player.command, &line->rules);
    if (!engine->has_module)
        referee_want_drawings(referee);
    return referee;
}

void site_engine_options(const Site *site, const GameLine *line, Pairs *options) {
    pairs_set_number(options, "Hash", site->hash);
    pairs_set_all(options, site->options);
    pairs_set_all(options, &line->rules);
}

json_t *position_json(const Situation *situation, bool with_moves) {
    return json_pack("{so si ss so so* so*}", "fen", json_text(situation->fen), "side",
                     situation->side, "result", RESULT_NAMES[situation->result], "count",
                     json_text(situation->score), "legal",
                     with_moves ? json_words(situation->legal) : NULL, "drawing",
                     situation->drawing ? json_string(situation->drawing) : NULL);
}
