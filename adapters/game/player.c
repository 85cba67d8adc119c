#include "adapters/game/player.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "adapters/cli/flags.h"
#include "adapters/cli/shell.h"
#include "adapters/io/keymap.h"

static const double MOST_MS = 1e10;

Player player_for(const char *game) {
    Player player = {.pace = {NO_LIMIT, NO_LIMIT, 0, NO_LIMIT, NO_LIMIT, .margin = 100,
                              .timeout = 60000, .starttime = 10000}};
    if (game)
        player.command = engine_of_game(game, &player.texts);
    return player;
}

void player_free(Player *player) {
    pairs_clear(&player->options);
    words_clear(&player->init);
    words_clear(&player->texts);
}

void player_rename(Player *player, const char *name) {
    player->name = words_append(&player->texts, name);
    text_make_printable((char *)player->name);
}

static bool set_seconds(void *milliseconds, const char *text, const char *origin, Error *error) {
    (void)origin;
    double seconds;
    if (!parse_real(text, "a time in seconds", 0, MOST_MS / 1000, &seconds, error))
        return false;
    *(int64_t *)milliseconds = llround(1000 * seconds);
    return true;
}

static bool set_clock(void *target, const char *text, const char *origin, Error *error) {
    Pace *pace = target;
    const char *plus = strchr(text, '+');
    char *base = must_exist(strndup(text, strcspn(text, "+")));
    bool ok = set_seconds(&pace->clock, base, origin, error) &&
              set_seconds(&pace->increment, plus ? plus + 1 : "0", origin, error);
    free(base);
    return ok || fail(error, "tc must be SECONDS or SECONDS+INCREMENT, not '%.60s'", text);
}

static bool refuse_bare_option(void *target, const char *text, const char *origin, Error *error) {
    (void)target, (void)text, (void)origin;
    return fail(error, "write an option as option.NAME=VALUE");
}

bool player_set(Player *player, const char *key, const char *value, const char *origin,
                Error *error) {
    if (strncasecmp(key, "option.", strlen("option.")) == 0 && key[strlen("option.")]) {
        pairs_set(&player->options, key + strlen("option."), value, origin);
        return true;
    }
    Pace *pace = &player->pace;
    const Flag keys[] = {
        {"name", TEXT_FLAG(&player->name)},
        {"cmd", TEXT_FLAG(&player->command)},
        {"proto", .type = FLAG_CHOICE, &player->proto,
         .choices = NAMES_OF(SEAT_KINDS, SEAT_KIND_COUNT)},
        {"init", CALL_FLAG(&player->init, add_word)},
        {"option.", CALL_FLAG(NULL, refuse_bare_option)},
        {"movetime", INTEGER_FLAG(&pace->movetime, 0, MOST_MS)},
        {"st", CALL_FLAG(&pace->movetime, set_seconds)},
        {"tc", CALL_FLAG(pace, set_clock)},
        {"depth", INTEGER_FLAG(&pace->depth, 0, 1e6)},
        {"nodes", INTEGER_FLAG(&pace->nodes, 0, 1e15)},
        {"timemargin", INTEGER_FLAG(&pace->margin, 0, MOST_MS)},
        {"timeout", INTEGER_FLAG(&pace->timeout, 1, MOST_MS)},
        {"starttime", INTEGER_FLAG(&pace->starttime, 1, MOST_MS)},
    };
    return flag_set(keys, COUNT(keys), key, value, origin, &player->texts, error);
}

// An option's name may have blanks in it.
bool player_word_is_command(const char *word) {
    return !text_after(word, "option.") && strcspn(word, "=") >= strcspn(word, " /");
}

bool pace_has_limit(const Pace *pace) {
    return pace->movetime != NO_LIMIT || pace->clock != NO_LIMIT || pace->depth != NO_LIMIT ||
           pace->nodes != NO_LIMIT;
}

Limits pace_limits(const Pace *paces[2], const double clocks[2], int side) {
    Limits limits = limits_none();
    limits.movetime = paces[side]->movetime;
    limits.depth = paces[side]->depth;
    limits.nodes = paces[side]->nodes;
    // Engines expect both clocks, so an opponent without one is shown with the mover's.
    for (int i = 0; i < 2 && paces[side]->clock != NO_LIMIT; i++) {
        int shown = paces[i]->clock == NO_LIMIT ? side : i;
        limits.time[i] = (int64_t)clocks[shown];
        limits.increment[i] = paces[shown]->increment;
    }
    return limits;
}

Limits pace_limits_alone(const Pace *pace) {
    double clock = (double)pace->clock;
    return pace_limits((const Pace *[]){pace, pace}, (double[]){clock, clock}, 0);
}

double pace_deadline(const Pace *pace, double clock) {
    double allowed = fmin(pace->movetime == NO_LIMIT ? INFINITY : (double)pace->movetime,
                          pace->clock == NO_LIMIT ? INFINITY : clock);
    return isinf(allowed) ? (double)pace->timeout : allowed + (double)pace->margin;
}

// Neither the order of options nor the case of their names matters.
uint64_t pairs_hash(uint64_t hash, const Pairs *pairs) {
    uint64_t sum = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        uint64_t name = 0;
        for (const char *letter = pairs->at[i].name; *letter; letter++)
            name = hash_number(name, (uint64_t)tolower((unsigned char)*letter));
        Error ignored;
        bool flag;
        const char *value = pairs->at[i].value;
        sum +=
            hash_text(name, parse_boolean(value, "", &flag, &ignored) ? flag ? "1" : "0" : value);
    }
    return hash_number(hash, sum);
}

uint64_t player_hash(uint64_t hash, const Player *player) {
    const Pace *pace = &player->pace;
    const int64_t numbers[] = {pace->movetime, pace->clock, pace->increment,
                               pace->depth,    pace->nodes, pace->margin};
    for (size_t i = 0; i < COUNT(numbers); i++)
        hash = hash_number(hash, (uint64_t)numbers[i]);
    for (size_t i = 0; i < player->init.count; i++)
        hash = hash_text(hash, player->init.at[i]);
    hash = hash_text(hash_text(hash, player->name), player->command);
    return pairs_hash(hash_text(hash, SEAT_KINDS[player->proto].name), &player->options);
}
