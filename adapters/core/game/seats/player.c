#include "adapters/core/game/seats/player.h"

#include <ctype.h>
#include <math.h>

#include "adapters/core/cli/shell.h"
#include "adapters/core/io/keymap.h"
#include "protocol/base/text.h"

enum { MOST_PROTOS = 32, READY_MS_PER_MB = 10 };

Proto SEAT_KINDS[MOST_PROTOS] = {{"ugi", &UGI_SEAT}, {"uci", &UCI_SEAT}};
size_t SEAT_KIND_COUNT = 2;

const Proto *proto_of_submissions(const char *game) {
    for (const Proto *proto = SEAT_KINDS; proto < SEAT_KINDS + SEAT_KIND_COUNT; proto++)
        if (proto->game && text_equal(proto->game, game))
            return proto;
    return NULL;
}

Player player_for(const char *game) {
    Player player = {.tc = {NO_LIMIT, NO_LIMIT, 0, NO_LIMIT, NO_LIMIT, .margin = 100,
                            .timeout = 60000, .starttime = 10000}};
    if (game) {
        player.game = words_append(&player.texts, game);
        player.program = player.command = engine_of_game(game, &player.texts);
    }
    return player;
}

void player_free(Player *player) {
    pairs_clear(&player->options);
    pairs_clear(&player->default_rules);
    words_clear(&player->init);
    words_clear(&player->arguments);
    words_clear(&player->texts);
}

void player_rename(Player *player, const char *name) {
    player->name = words_append(&player->texts, name);
    text_make_printable((char *)player->name);
}

Dialect player_dialect(const Player *player) {
    return SEAT_KINDS[player->proto].kind == &UCI_SEAT ? DIALECT_UCI : DIALECT_UGI;
}

// An engine clears its hash table as it gets ready. On a virtual machine, gigabytes that have never
// been touched take many seconds.
int64_t player_ready_ms(const Player *player) {
    const char *hash = pairs_get(&player->options, "Hash");
    int64_t megabytes;
    bool clears = hash && parse_integer(hash, "Hash", 0, INT32_MAX, &megabytes, &(Error){0});
    return player->tc.starttime + (clears ? READY_MS_PER_MB * megabytes : 0);
}

bool time_control_has_limit(const TimeControl *tc) {
    return tc->movetime != NO_LIMIT || tc->clock != NO_LIMIT || tc->depth != NO_LIMIT ||
           tc->nodes != NO_LIMIT;
}

Limits time_control_limits(const TimeControl *tcs[2], const double clocks[2], int side) {
    Limits limits = limits_none();
    limits.movetime = tcs[side]->movetime;
    limits.depth = tcs[side]->depth;
    limits.nodes = tcs[side]->nodes;
    // Engines expect both clocks, so an opponent without one is shown with the mover's.
    for (int i = 0; i < 2 && tcs[side]->clock != NO_LIMIT; i++) {
        int shown = tcs[i]->clock == NO_LIMIT ? side : i;
        limits.time[i] = (int64_t)clocks[shown];
        limits.increment[i] = tcs[shown]->increment;
    }
    return limits;
}

Limits time_control_limits_alone(const TimeControl *tc) {
    double clock = (double)tc->clock;
    return time_control_limits((const TimeControl *[]){tc, tc}, (double[]){clock, clock}, 0);
}

double time_control_deadline(const TimeControl *tc, double clock) {
    double allowed = fmin(tc->movetime == NO_LIMIT ? INFINITY : (double)tc->movetime,
                          tc->clock == NO_LIMIT ? INFINITY : clock);
    return isinf(allowed) ? (double)tc->timeout : allowed + (double)tc->margin;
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
