#include "adapters/core/game/seats/engine_seat.h"

#include <math.h>

#include "protocol/base/text.h"

enum { LONG_GAME_PLIES = 300 };

// A seed that the user has set wins. Ours is folded into the range that the option takes.
static void send_seed(EngineSeat *self, const char *name, int64_t seed) {
    const Seat *seat = &self->seat;
    const Option *option = driver_option(self->engine->driver, name);
    if (seed == NO_LIMIT || !option || pairs_get(&seat->player->options, name) ||
        pairs_get(seat->setup.rules, name))
        return;
    int64_t low = max64(option->low, 0), span = min64(option->high, INT32_MAX) - low + 1;
    if (span > 0 && (seed < low || seed - low >= span))
        seed = low + seed % span;
    driver_set_number(self->engine->driver, name, seed);
}

// `isready` is a barrier: whatever the last game left in the pipe comes before `readyok`.
static void prepare(EngineSeat *self) {
    seat_await_ready(&self->seat, FAULT_GAME);
    self->expected[0] = '\0';
    self->known_serial = 0;
    if (self->pondering == STOPPING)
        return;
    send_seed(self, "Seed", self->seat.setup.seed);
    send_seed(self, "BoardSeed", self->seat.setup.board_seed);
    driver_new_game(self->engine->driver);
    driver_ask_ready(self->engine->driver);
}

static void on_started(void *context, const char *problem) {
    EngineSeat *self = context;
    if (!problem)
        prepare(self);
    else if (self->engine->ending.text[0])
        seat_fault(&self->seat, REASON_CRASH, FAULT_EARLY, "%s", self->engine->ending.text);
    else
        seat_setup_fault(&self->seat, problem);
}

static void take_move(EngineSeat *self, const Reply *reply) {
    Seat *seat = &self->seat;
    const SearchReport *report = &self->engine->driver->report;
    bool names_reply = reply->words.count > 2 && text_equal(reply->words.at[1], "ponder");
    snprintf(self->expected, sizeof self->expected, "%s", names_reply ? reply->words.at[2] : "");
    if (seat->state == SEAT_IDLE)
        seat_fault(seat, REASON_ILLEGAL, FAULT_GAME, "answered twice: %.60s", reply->line);
    else if (report->refusal.text[0] && text_equal(reply->word, "none"))
        seat_fault(seat, REASON_ILLEGAL, FAULT_GAME, "refused to move: %s", report->refusal.text);
    else
        seat_move(seat, reply->word, &report->info);
}

// UGI promises an `isready` after each position. The engine answers in order, so `go` need not
// wait.
static void search(EngineSeat *self, const char *fen, Words moves, const Limits *limits) {
    self->known_serial = 0;
    driver_position(self->engine->driver, fen, moves);
    if (self->seat.kind == &UGI_SEAT)
        driver_line(self->engine->driver, "isready");
    driver_go(self->engine->driver, limits);
}

// Sending the whole game for each move takes quadratic time. Our own engines have the command
// `moves`, so late in a long game they get only what is new.
static void search_situation(EngineSeat *self, const Situation *situation, const Limits *limits) {
    Words moves = situation->moves;
    if (self->is_ours && moves.count > LONG_GAME_PLIES && situation->serial != 0 &&
        situation->serial == self->known_serial) {
        for (size_t ply = self->known_plies; ply < moves.count; ply++)
            driver_play(self->engine->driver, moves.at[ply]);
        driver_go(self->engine->driver, limits);
    } else {
        search(self, situation->start, moves, limits);
    }
    self->known_serial = situation->serial;
    self->known_plies = moves.count;
}

// The move of a search that was pondering is dropped. Then whatever waited for it goes ahead.
static void end_pondering(EngineSeat *self) {
    Seat *seat = &self->seat;
    self->pondering = NOT_PONDERING;
    if (seat->state == SEAT_PREPARING) {
        prepare(self);
    } else if (seat->state == SEAT_THINKING) {
        seat_restart_clock(seat);
        search_situation(self, seat->situation, &self->limits);
    }
}

static void on_reply(void *context, const Reply *reply) {
    EngineSeat *self = context;
    Seat *seat = context;
    bool preparing = seat->state == SEAT_PREPARING && !self->pondering;
    if (reply->kind == REPLY_ID && text_after(reply->text, "author "))
        self->is_ours = text_equal(reply->text, "author the Plywood authors");
    else if (self->engine->state == ENGINE_STARTING)
        return;
    else if (reply->kind == REPLY_INFO)
        seat_report(seat, &reply->info);
    else if (reply->kind == REPLY_GONE)
        seat_fault(seat, REASON_CRASH, FAULT_GAME, "%s", reply->text);
    else if (reply->kind == REPLY_REFUSAL && preparing)
        seat_setup_fault(seat, reply->text);
    else if (reply->kind == REPLY_READY && preparing)
        seat_ready(seat);
    else if (reply->kind == REPLY_BESTMOVE && self->pondering)
        end_pondering(self);
    else if (reply->kind == REPLY_BESTMOVE && seat->state != SEAT_PREPARING)
        take_move(self, reply);
}

// The seat's own timer watches the start, since the fault is the seat's.
void engine_seat_begin(Seat *seat) {
    EngineSeat *self = (EngineSeat *)seat;
    if (self->engine) {
        prepare(self);
        return;
    }
    self->engine = engine_new(&(EngineSetup){
        .player = seat->player, .defaults = seat->setup.rules, .on_reply = on_reply, self});
    Future *started = engine_start(self->engine, INFINITY);
    seat->process = self->engine->driver ? self->engine->driver->process : NULL;
    seat_await_ready(seat, FAULT_SILENT);
    future_then(started, on_started, self);
}

static void stop_pondering(EngineSeat *self) {
    if (self->pondering != PONDERING)
        return;
    self->pondering = STOPPING;
    driver_interrupt(self->engine->driver);
}

// If it is pondering already, the opponent has moved and is to move again: the guess was wrong.
static void ponder(Seat *seat, const Situation *situation, const Limits *limits) {
    EngineSeat *self = (EngineSeat *)seat;
    const char *reply = situation_legal(situation, self->expected);
    stop_pondering(self);
    if (self->pondering || !reply) {
        self->expected[0] = '\0';
        return;
    }
    Words moves = words_copy(situation->moves);
    words_append(&moves, reply);
    Limits pondering = *limits;
    pondering.ponder = true;
    self->pondering = PONDERING;
    self->pondered_ply = moves.count;
    search(self, situation->start, moves, &pondering);
    words_clear(&moves);
}

static bool is_ponder_hit(const EngineSeat *self, Words moves) {
    return self->pondering == PONDERING && moves.count == self->pondered_ply &&
           text_same_name(moves.at[moves.count - 1], self->expected);
}

static void ask(Seat *seat, const Situation *situation, const Limits *limits) {
    EngineSeat *self = (EngineSeat *)seat;
    if (is_ponder_hit(self, situation->moves)) {
        self->pondering = NOT_PONDERING;
        driver_line(self->engine->driver, "ponderhit");
        driver_flush(self->engine->driver);
    } else if (self->pondering) {
        self->limits = *limits;
        stop_pondering(self);
    } else {
        search_situation(self, situation, limits);
    }
}

static void end(Seat *seat, Result result) {
    (void)result;
    stop_pondering((EngineSeat *)seat);
}

void engine_seat_ask_position(Seat *seat, const Situation *situation, const Limits *limits) {
    driver_search(((EngineSeat *)seat)->engine->driver, situation->fen, (Words){0}, limits);
}

void engine_seat_reset(Seat *seat, bool gently) {
    EngineSeat *self = (EngineSeat *)seat;
    if (self->engine && !(gently && seat->state == SEAT_IDLE))
        engine_stop(self->engine);
    engine_free(self->engine);
    self->engine = NULL;
    self->pondering = NOT_PONDERING;
    seat->process = NULL;
}

static void interrupt(Seat *seat) {
    driver_interrupt(((EngineSeat *)seat)->engine->driver);
}

const SeatKind UGI_SEAT = {sizeof(EngineSeat),  engine_seat_begin, ask,
                           engine_seat_reset,   .end = end,        .interrupt = interrupt,
                           .takes_depth = true, .ponder = ponder};
const SeatKind UCI_SEAT = {sizeof(EngineSeat),  engine_seat_begin, ask,
                           engine_seat_reset,   .end = end,        .interrupt = interrupt,
                           .takes_depth = true, .ponder = ponder};
