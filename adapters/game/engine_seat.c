#include "adapters/game/engine_seat.h"

#include "adapters/cli/shell.h"
#include "protocol/base/text.h"

static bool send_pairs(EngineSeat *engine, const Pairs *pairs, bool only_if_advertised) {
    Error error;
    for (size_t i = 0; pairs && i < pairs->count; i++) {
        const Pair *pair = &pairs->at[i];
        if ((only_if_advertised && !driver_option(engine->driver, pair->name)) ||
            driver_set_option(engine->driver, pair->name, pair->value, &error))
            continue;
        seat_fault(&engine->seat, REASON_CRASH, FAULT_SETUP, "%s%s", pair->origin, error.text);
        return false;
    }
    return true;
}

static void send_seed(EngineSeat *engine, const char *name, int64_t seed) {
    const Seat *seat = &engine->seat;
    const Option *option = driver_option(engine->driver, name);
    if (seed == NO_LIMIT || !option || pairs_get(&seat->player->options, name) ||
        pairs_get(seat->briefing.rules, name))
        return;
    int64_t low = max64(option->low, 0), span = min64(option->high, INT32_MAX) - low + 1;
    char value[24];
    Error ignored;
    if (span > 0 && (seed < low || seed - low >= span))
        seed = low + seed % span;
    snprintf(value, sizeof value, "%lld", (long long)seed);
    driver_set_option(engine->driver, name, value, &ignored);
}

// `isready` is a barrier: whatever the last game left in the pipe comes before `readyok`.
static void prepare(EngineSeat *engine) {
    engine->state = ENGINE_PREPARING;
    send_seed(engine, "Seed", engine->seat.briefing.seed);
    send_seed(engine, "BoardSeed", engine->seat.briefing.board_seed);
    driver_new_game(engine->driver);
    driver_ask_ready(engine->driver);
    seat_await_ready(&engine->seat, FAULT_GAME);
}

static void configure(EngineSeat *engine) {
    const Player *player = engine->seat.player;
    if (!send_pairs(engine, engine->seat.briefing.rules, true) ||
        !send_pairs(engine, &player->options, false))
        return;
    for (size_t i = 0; i < player->init.count; i++)
        driver_line(engine->driver, player->init.at[i]);
    prepare(engine);
}

static void take_move(EngineSeat *engine, const Reply *reply) {
    engine->state = ENGINE_IDLE;
    if (engine->refusal.text[0] && reply->words.count && text_equal(reply->words.at[0], "none"))
        seat_fault(&engine->seat, REASON_ILLEGAL, FAULT_GAME, "refused to move: %s",
                   engine->refusal.text);
    else
        seat_move(&engine->seat, reply->words.count ? reply->words.at[0] : "", &engine->info);
}

static void while_thinking(EngineSeat *engine, const Reply *reply) {
    if (reply->kind == REPLY_INFO) {
        Info info = engine->info;
        info.multipv = 1;
        info_parse(reply->words, engine->dialect, &info);
        info.pv = (Words){0};
        if (info.multipv <= 1)
            engine->info = info;
    } else if (reply->kind == REPLY_REFUSAL && !engine->refusal.text[0]) {
        error_set(&engine->refusal, "%s", reply->text);
    } else if (reply->kind == REPLY_BESTMOVE) {
        take_move(engine, reply);
    }
}

static void on_reply(void *context, const Reply *reply) {
    EngineSeat *engine = context;
    EngineState state = engine->state;
    if (reply->kind == REPLY_GONE) {
        seat_fault(context, REASON_CRASH, state == ENGINE_GREETING ? FAULT_EARLY : FAULT_GAME, "%s",
                   reply->text);
    } else if (state == ENGINE_GREETING && reply->kind == REPLY_HANDSHAKEN) {
        configure(engine);
    } else if (state == ENGINE_PREPARING && reply->kind == REPLY_REFUSAL) {
        seat_fault(context, REASON_CRASH, FAULT_SETUP, "%s", reply->text);
    } else if (state == ENGINE_PREPARING && reply->kind == REPLY_READY) {
        engine->state = ENGINE_IDLE;
        seat_ready(context);
    } else if (state == ENGINE_THINKING) {
        while_thinking(engine, reply);
    } else if (state == ENGINE_IDLE && reply->kind == REPLY_BESTMOVE) {
        seat_fault(context, REASON_ILLEGAL, FAULT_GAME, "answered twice: %.60s", reply->line);
    }
}

void engine_seat_begin(Seat *seat, Dialect dialect, char **argv) {
    EngineSeat *engine = (EngineSeat *)seat;
    // A game can end while this side is still thinking or getting ready.
    if (engine->driver && engine->state != ENGINE_IDLE)
        engine_seat_reset(seat, false);
    if (engine->driver) {
        prepare(engine);
        return;
    }
    Words own = {0};
    Error error;
    engine->dialect = dialect;
    engine->state = ENGINE_GREETING;
    if (argv || command_split(seat->player->command, &own, &error))
        engine->driver = driver_start(loop_main(), argv ? argv : own.at, seat->player->name,
                                      dialect, on_reply, engine, &error);
    words_clear(&own);
    if (engine->driver)
        seat_await_ready(seat, FAULT_SILENT);
    else
        seat_fault(seat, REASON_CRASH, FAULT_SETUP, "%s", error.text);
}

void engine_seat_ask(Seat *seat, const Situation *situation, const Limits *limits) {
    EngineSeat *engine = (EngineSeat *)seat;
    engine->state = ENGINE_THINKING;
    engine->info = info_none();
    engine->refusal.text[0] = '\0';
    driver_position(engine->driver, situation->start, situation->moves);
    driver_go(engine->driver, limits);
}

void engine_seat_ask_position(Seat *seat, const Situation *situation, const Limits *limits) {
    engine_seat_ask(seat, &(Situation){.start = situation->fen}, limits);
}

void engine_seat_reset(Seat *seat, bool gently) {
    EngineSeat *engine = (EngineSeat *)seat;
    driver_stop(engine->driver, gently && engine->state == ENGINE_IDLE);
    engine->driver = NULL;
}

static void interrupt(Seat *seat) {
    EngineSeat *engine = (EngineSeat *)seat;
    if (engine->driver && engine->state == ENGINE_THINKING)
        driver_interrupt(engine->driver);
}

double engine_seat_cpu_ms(Seat *seat) {
    EngineSeat *engine = (EngineSeat *)seat;
    return engine->driver ? process_cpu_ms(driver_process(engine->driver)) : 0;
}

static void begin_ugi(Seat *seat) {
    engine_seat_begin(seat, DIALECT_UGI, NULL);
}

static void begin_uci(Seat *seat) {
    engine_seat_begin(seat, DIALECT_UCI, NULL);
}

const SeatKind UGI_SEAT = {.size = sizeof(EngineSeat),
                           .begin = begin_ugi,
                           .ask = engine_seat_ask,
                           .reset = engine_seat_reset,
                           .interrupt = interrupt,
                           .cpu_ms = engine_seat_cpu_ms};

const SeatKind UCI_SEAT = {.size = sizeof(EngineSeat),
                           .begin = begin_uci,
                           .ask = engine_seat_ask,
                           .reset = engine_seat_reset,
                           .interrupt = interrupt,
                           .cpu_ms = engine_seat_cpu_ms};
