#include "adapters/game/engine_seat.h"

#include "protocol/base/text.h"

// A seed that the user has set wins. Ours is folded into the range that the option takes.
static void send_seed(EngineSeat *engine, const char *name, int64_t seed) {
    const Seat *seat = &engine->seat;
    const Option *option = driver_option(engine->driver, name);
    if (seed == NO_LIMIT || !option || pairs_get(&seat->player->options, name) ||
        pairs_get(seat->briefing.rules, name))
        return;
    int64_t low = max64(option->low, 0), span = min64(option->high, INT32_MAX) - low + 1;
    if (span > 0 && (seed < low || seed - low >= span))
        seed = low + seed % span;
    driver_set_number(engine->driver, name, seed);
}

// `isready` is a barrier: whatever the last game left in the pipe comes before `readyok`.
static void prepare(EngineSeat *engine) {
    send_seed(engine, "Seed", engine->seat.briefing.seed);
    send_seed(engine, "BoardSeed", engine->seat.briefing.board_seed);
    driver_new_game(engine->driver);
    driver_ask_ready(engine->driver);
    seat_await_ready(&engine->seat, FAULT_GAME);
}

static void configure(EngineSeat *engine) {
    Seat *seat = &engine->seat;
    Error error;
    engine->handshaken = true;
    if (engine_configure(engine->driver, seat->player, seat->briefing.rules, &error))
        prepare(engine);
    else
        seat_fault(seat, REASON_CRASH, FAULT_SETUP, "%s", error.text);
}

static void take_move(Seat *seat, const Reply *reply, const SearchReport *report) {
    if (seat->state == SEAT_IDLE)
        seat_fault(seat, REASON_ILLEGAL, FAULT_GAME, "answered twice: %.60s", reply->line);
    else if (report->refusal.text[0] && text_equal(reply->word, "none"))
        seat_fault(seat, REASON_ILLEGAL, FAULT_GAME, "refused to move: %s", report->refusal.text);
    else
        seat_move(seat, reply->word, &report->info);
}

static void on_reply(void *context, const Reply *reply) {
    EngineSeat *engine = context;
    Seat *seat = context;
    bool preparing = engine->handshaken && seat->state == SEAT_PREPARING;
    if (reply->kind == REPLY_GONE)
        seat_fault(seat, REASON_CRASH, engine->handshaken ? FAULT_GAME : FAULT_EARLY, "%s",
                   reply->text);
    else if (reply->kind == REPLY_HANDSHAKEN && !engine->handshaken)
        configure(engine);
    else if (reply->kind == REPLY_REFUSAL && preparing)
        seat_fault(seat, REASON_CRASH, FAULT_SETUP, "%s", reply->text);
    else if (reply->kind == REPLY_READY && preparing)
        seat_ready(seat);
    else if (reply->kind == REPLY_BESTMOVE && seat->state != SEAT_PREPARING)
        take_move(seat, reply, driver_report(engine->driver));
}

void engine_seat_begin(Seat *seat, const char *command) {
    EngineSeat *engine = (EngineSeat *)seat;
    if (engine->driver) {
        prepare(engine);
        return;
    }
    Error error;
    Dialect dialect = seat->kind == &UCI_SEAT ? DIALECT_UCI : DIALECT_UGI;
    engine->handshaken = false;
    engine->driver =
        engine_start(loop_main(), command, seat->player->name, dialect, on_reply, engine, &error);
    if (!engine->driver) {
        seat_fault(seat, REASON_CRASH, FAULT_SETUP, "%s", error.text);
        return;
    }
    seat->process = driver_process(engine->driver);
    seat_await_ready(seat, FAULT_SILENT);
}

static void begin(Seat *seat) {
    engine_seat_begin(seat, seat->player->command);
}

static void ask(Seat *seat, const Situation *situation, const Limits *limits) {
    driver_search(((EngineSeat *)seat)->driver, situation->start, situation->moves, limits);
}

void engine_seat_ask_position(Seat *seat, const Situation *situation, const Limits *limits) {
    driver_search(((EngineSeat *)seat)->driver, situation->fen, (Words){0}, limits);
}

void engine_seat_reset(Seat *seat, bool gently) {
    EngineSeat *engine = (EngineSeat *)seat;
    driver_stop(engine->driver, gently && seat->state == SEAT_IDLE);
    engine->driver = NULL;
    seat->process = NULL;
}

static void interrupt(Seat *seat) {
    driver_interrupt(((EngineSeat *)seat)->driver);
}

const SeatKind UGI_SEAT = {
    sizeof(EngineSeat), begin, ask, engine_seat_reset, .interrupt = interrupt, .takes_depth = true};
const SeatKind UCI_SEAT = {
    sizeof(EngineSeat), begin, ask, engine_seat_reset, .interrupt = interrupt, .takes_depth = true};
