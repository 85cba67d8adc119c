#include "adapters/core/game/seats/engine_seat.h"

#include "protocol/base/text.h"

enum { LONG_GAME_PLIES = 300 };

// A seed that the user has set wins. Ours is folded into the range that the option takes.
static void send_seed(EngineSeat *engine, const char *name, int64_t seed) {
    const Seat *seat = &engine->seat;
    const Option *option = driver_option(engine->driver, name);
    if (seed == NO_LIMIT || !option || pairs_get(&seat->player->options, name) ||
        pairs_get(seat->setup.rules, name))
        return;
    int64_t low = max64(option->low, 0), span = min64(option->high, INT32_MAX) - low + 1;
    if (span > 0 && (seed < low || seed - low >= span))
        seed = low + seed % span;
    driver_set_number(engine->driver, name, seed);
}

// `isready` is a barrier: whatever the last game left in the pipe comes before `readyok`.
static void prepare(EngineSeat *engine) {
    seat_await_ready(&engine->seat, FAULT_GAME);
    engine->expected[0] = '\0';
    engine->known_serial = 0;
    if (engine->pondering == STOPPING)
        return;
    send_seed(engine, "Seed", engine->seat.setup.seed);
    send_seed(engine, "BoardSeed", engine->seat.setup.board_seed);
    driver_new_game(engine->driver);
    driver_ask_ready(engine->driver);
}

// An engine of many games plays chess until it is told otherwise. The user may have told it, by the
// option or by an `init` line.
static bool choose_variant(EngineSeat *engine, Error *error) {
    const Player *player = engine->seat.player;
    const Option *variant = driver_option(engine->driver, "UCI_Variant");
    return !variant || !player->game || pairs_get(&player->options, "UCI_Variant") ||
           driver_set_option(engine->driver, "UCI_Variant", player->game, error) ||
           variant->choices.count < 2 || player->init.count > 0 ||
           fail(error,
                "its UCI_Variant has no '%s'; give the game's name there with "
                "option.UCI_Variant=NAME",
                player->game);
}

static void configure(EngineSeat *engine) {
    Seat *seat = &engine->seat;
    Error error;
    engine->handshaken = true;
    if (seat->player->ponders)
        driver_set_option(engine->driver, "Ponder", "true", &error);
    if (choose_variant(engine, &error) &&
        engine_configure(engine->driver, seat->player, seat->setup.rules, &error))
        prepare(engine);
    else
        seat_setup_fault(seat, error.text);
}

static bool is_no_move(const char *move) {
    return text_equal(move, "none") || text_equal(move, "(none)");
}

static void take_move(EngineSeat *engine, const Reply *reply) {
    Seat *seat = &engine->seat;
    const SearchReport *report = driver_report(engine->driver);
    bool names_reply = reply->words.count > 2 && text_equal(reply->words.at[1], "ponder");
    snprintf(engine->expected, sizeof engine->expected, "%s",
             names_reply ? reply->words.at[2] : "");
    if (seat->state == SEAT_IDLE)
        seat_fault(seat, REASON_ILLEGAL, FAULT_GAME, "answered twice: %.60s", reply->line);
    else if (report->refusal.text[0] && is_no_move(reply->word))
        seat_fault(seat, REASON_ILLEGAL, FAULT_GAME, "refused to move: %s", report->refusal.text);
    else
        seat_move(seat, reply->word, &report->info);
}

// UGI promises an `isready` after each position. The engine answers in order, so `go` need not
// wait.
static void search(EngineSeat *engine, const char *fen, Words moves, const Limits *limits) {
    engine->known_serial = 0;
    driver_position(engine->driver, fen, moves);
    if (engine->seat.kind == &UGI_SEAT)
        driver_line(engine->driver, "isready");
    driver_go(engine->driver, limits);
}

// Sending the whole game for each move takes quadratic time. Our own engines have the command
// `moves`, so late in a long game they get only what is new.
static void search_situation(EngineSeat *engine, const Situation *situation, const Limits *limits) {
    Words moves = situation->moves;
    if (engine->is_ours && moves.count > LONG_GAME_PLIES && situation->serial != 0 &&
        situation->serial == engine->known_serial) {
        for (size_t ply = engine->known_plies; ply < moves.count; ply++)
            driver_play(engine->driver, moves.at[ply]);
        driver_go(engine->driver, limits);
    } else {
        search(engine, situation->start, moves, limits);
    }
    engine->known_serial = situation->serial;
    engine->known_plies = moves.count;
}

// The move of a search that was pondering is dropped. Then whatever waited for it goes ahead.
static void end_pondering(EngineSeat *engine) {
    Seat *seat = &engine->seat;
    engine->pondering = NOT_PONDERING;
    if (seat->state == SEAT_PREPARING) {
        prepare(engine);
    } else if (seat->state == SEAT_THINKING) {
        seat_restart_clock(seat);
        search_situation(engine, seat->situation, &engine->limits);
    }
}

static void on_reply(void *context, const Reply *reply) {
    EngineSeat *engine = context;
    Seat *seat = context;
    bool preparing = engine->handshaken && seat->state == SEAT_PREPARING && !engine->pondering;
    if (reply->kind == REPLY_GONE)
        seat_fault(seat, REASON_CRASH, engine->handshaken ? FAULT_GAME : FAULT_EARLY, "%s",
                   reply->text);
    else if (reply->kind == REPLY_ID && text_after(reply->text, "author "))
        engine->is_ours = text_equal(reply->text, "author the Plywood authors");
    else if (reply->kind == REPLY_HANDSHAKEN && !engine->handshaken)
        configure(engine);
    else if (reply->kind == REPLY_REFUSAL && preparing)
        seat_setup_fault(seat, reply->text);
    else if (reply->kind == REPLY_READY && preparing)
        seat_ready(seat);
    else if (reply->kind == REPLY_BESTMOVE && engine->pondering)
        end_pondering(engine);
    else if (reply->kind == REPLY_BESTMOVE && seat->state != SEAT_PREPARING)
        take_move(engine, reply);
}

void engine_seat_begin(Seat *seat) {
    EngineSeat *engine = (EngineSeat *)seat;
    if (engine->driver) {
        prepare(engine);
        return;
    }
    Error error;
    engine->handshaken = false;
    engine->driver = engine_start_player(seat->player, seat->setup.rules, on_reply, engine, &error);
    if (!engine->driver) {
        seat_setup_fault(seat, error.text);
        return;
    }
    seat->process = driver_process(engine->driver);
    seat_await_ready(seat, FAULT_SILENT);
}

static void stop_pondering(EngineSeat *engine) {
    if (engine->pondering != PONDERING)
        return;
    engine->pondering = STOPPING;
    driver_interrupt(engine->driver);
}

// If it is pondering already, the opponent has moved and is to move again: the guess was wrong.
static void ponder(Seat *seat, const Situation *situation, const Limits *limits) {
    EngineSeat *engine = (EngineSeat *)seat;
    const char *reply = situation_legal(situation, engine->expected);
    stop_pondering(engine);
    if (engine->pondering || !reply) {
        engine->expected[0] = '\0';
        return;
    }
    Words moves = words_copy(situation->moves);
    words_append(&moves, reply);
    Limits pondering = *limits;
    pondering.ponder = true;
    engine->pondering = PONDERING;
    engine->pondered_ply = moves.count;
    search(engine, situation->start, moves, &pondering);
    words_clear(&moves);
}

static bool is_ponder_hit(const EngineSeat *engine, Words moves) {
    return engine->pondering == PONDERING && moves.count == engine->pondered_ply &&
           text_same_name(moves.at[moves.count - 1], engine->expected);
}

static void ask(Seat *seat, const Situation *situation, const Limits *limits) {
    EngineSeat *engine = (EngineSeat *)seat;
    if (is_ponder_hit(engine, situation->moves)) {
        engine->pondering = NOT_PONDERING;
        driver_line(engine->driver, "ponderhit");
        driver_flush(engine->driver);
    } else if (engine->pondering) {
        engine->limits = *limits;
        stop_pondering(engine);
    } else {
        search_situation(engine, situation, limits);
    }
}

static void end(Seat *seat, Result result) {
    (void)result;
    stop_pondering((EngineSeat *)seat);
}

void engine_seat_ask_position(Seat *seat, const Situation *situation, const Limits *limits) {
    driver_search(((EngineSeat *)seat)->driver, situation->fen, (Words){0}, limits);
}

void engine_seat_reset(Seat *seat, bool gently) {
    EngineSeat *engine = (EngineSeat *)seat;
    driver_stop(engine->driver, gently && seat->state == SEAT_IDLE);
    engine->driver = NULL;
    engine->pondering = NOT_PONDERING;
    seat->process = NULL;
}

static void interrupt(Seat *seat) {
    driver_interrupt(((EngineSeat *)seat)->driver);
}

const SeatKind UGI_SEAT = {sizeof(EngineSeat),  engine_seat_begin, ask,
                           engine_seat_reset,   .end = end,        .interrupt = interrupt,
                           .takes_depth = true, .ponder = ponder};
const SeatKind UCI_SEAT = {sizeof(EngineSeat),  engine_seat_begin, ask,
                           engine_seat_reset,   .end = end,        .interrupt = interrupt,
                           .takes_depth = true, .ponder = ponder};
