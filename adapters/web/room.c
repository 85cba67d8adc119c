#include "adapters/web/room.h"

#include <string.h>

#include "adapters/web/http.h"
#include "protocol/base/text.h"
#include "protocol/os/entropy.h"

// On a busy machine an engine is late through no fault of its own.
enum { FORGIVEN_DELAY_MS = 30000, LONGEST_NAME = 80 };
const char *const ROLE_NAMES[4] = {"owner", "friend", "engine", "watcher"};

// It needs no asking, since the page sees whose turn it is.
static const SeatKind BROWSER_SEAT = {sizeof(Seat), seat_ready, .keeps_own_time = true};

bool room_is_running(const Room *room) {
    return room->game.referee != NULL;
}

bool room_is_starting(const Room *room) {
    return room_is_running(room) && !room->game.started;
}

static json_t *seat_json(const RoomSeat *seat) {
    return json_pack("{ss so sI}", "role", ROLE_NAMES[seat->role], "name",
                     json_text(seat->player.name), "level", (json_int_t)seat->level);
}

static json_t *request_json(const Room *room) {
    return json_pack("{ss* sO* ss*}", "asker", room->request ? ROLE_NAMES[room->asker] : NULL,
                     "wanted", json_object_get(room->request, "plies"), "declined",
                     room->declined ? ROLE_NAMES[room->asker] : NULL);
}

void room_drop_request(Room *room) {
    json_decref(room->request);
    room->request = NULL;
    room->declined = false;
}

void room_publish(Room *room) {
    const GameLoop *game = &room->game;
    json_decref(room->state);
    room->state = json_pack("{sI ss so s[oo] sO? so sb sb sI sI}", "version",
                            (json_int_t)++room->version, "game", room->line.game, "rules",
                            json_pairs(&room->line.rules), "players", seat_json(&room->seats[0]),
                            seat_json(&room->seats[1]), "position", room->position, "scores",
                            json_copy(room->scores), "running", room_is_running(room), "joined",
                            room->joined, "round", room->round, "opening", room->opening);
    record_set_outcome(room->state, room->line.start ? room->line.start : "", room->line.moves,
                       game->over ? game->result : RESULT_NONE, game->reason, game->detail.text);
    json_object_update_new(room->state, request_json(room));
    room->on_change(room);
}

static void catch_up(Room *room) {
    const Situation *situation = referee_situation(room->game.referee);
    GameLine *line = &room->line;
    if (!line->start)
        line_set_start(line, situation->fen);
    if (situation->moves.count > line->moves.count) {
        words_append(&line->moves, situation->moves.at[line->moves.count]);
        const json_t *scores = room->game.scores;
        json_array_append(room->scores, json_array_get(scores, json_array_size(scores) - 1));
        // To move is to withdraw one's own request. The other person's still needs its answer.
        if (!room->request || room->seats[room->mover].role == room->asker)
            room_drop_request(room);
    }
    room->mover = situation->side;
    json_decref(room->position);
    room->position = position_json(situation, true);
}

static void on_position(void *context, const GameLoop *game) {
    catch_up(context);
    if (referee_situation(game->referee)->result == RESULT_NONE)
        room_publish(context);
}

void room_stop(Room *room) {
    if (!room_is_running(room))
        return;
    for (int side = 0; side < 2; side++)
        seat_free(room->game.seats[side]);
    referee_free(room->game.referee);
    game_free(&room->game);
    room->game.referee = NULL;
}

static void on_end(void *context, const char *problem) {
    if (!problem)
        catch_up(context);
    room_stop(context);
    room_drop_request(context);
    room_publish(context);
}

void room_go_on(Room *room, size_t plies) {
    room_stop(room);
    words_cut(&room->line.moves, plies);
    room->opening = min64(room->opening, (int64_t)plies);
    while (json_array_size(room->scores) > plies)
        json_array_remove(room->scores, json_array_size(room->scores) - 1);
    GameSpec spec = {room->line.start, room->line.moves, .max_moves = DEFAULT_MAX_MOVES,
                     .context = room, .on_position = on_position};
    Seat *seats[2];
    for (int side = 0; side < 2; side++) {
        RoomSeat *seat = &room->seats[side];
        site_engine_options(room->site, &room->line, &seat->options);
        if (seat->engine && seat->level)
            pairs_set_number(&seat->options, "Level", seat->level);
        spec.seat_setups[side] = (GameSetup){
            &seat->options, .seed = (int64_t)(entropy() % INT32_MAX), .board_seed = NO_LIMIT};
        seats[side] = seat_new(&seat->player, seat->engine ? NULL : &BROWSER_SEAT);
    }
    room_drop_request(room);
    game_init(&room->game, site_referee(room->referee, &room->line));
    future_then(game_start(&room->game, seats[0], seats[1], &spec), on_end, room);
}

bool room_seat_read_name(RoomSeat *seat, const json_t *json, Error *error) {
    const char *name = json_text_or(json, "name", "");
    if (strlen(name) > LONGEST_NAME)
        return fail(error, "a name may have at most %d bytes", LONGEST_NAME);
    if (*name) {
        words_clear(&seat->player.texts);
        player_rename(&seat->player, name);
    }
    return true;
}

// The player borrows its command from the site's engine.
static bool seat_engine(Room *room, RoomSeat *seat, const json_t *json, Error *error) {
    int64_t index = room->referee - room->site->engines;
    if (!json_read_integer(json, "engine", 0, (int64_t)room->site->engine_count - 1, &index,
                           error) ||
        !json_read_integer(json, "level", 1, HIGHEST_LEVEL, &seat->level, error))
        return false;
    seat->engine = &room->site->engines[index];
    seat->player = seat->engine->player;
    TimeControl *tc = &seat->player.tc;
    tc->movetime = room->movetime;
    tc->margin = tc->starttime = FORGIVEN_DELAY_MS;
    seat->level = seat->engine->has_levels ? seat->level : 0;
    return text_same_name(seat->engine->game, room->line.game) ||
           fail(error, "that engine plays %s", seat->engine->game);
}

static bool read_seat(Room *room, RoomSeat *seat, const json_t *json, Error *error) {
    int role = names_find(NAMES_OF(ROLE_NAMES, ROLE_WATCHER), json_text_or(json, "role", ""));
    if (role < 0)
        return fail(error, "each of two players needs a role: owner, friend or engine");
    *seat = (RoomSeat){(Role)role, .level = HIGHEST_LEVEL, .player = player_for(NULL)};
    if (role == ROLE_ENGINE)
        return seat_engine(room, seat, json, error);
    player_rename(&seat->player, role == ROLE_OWNER ? "Player" : "Friend");
    return room_seat_read_name(seat, json, error);
}

bool room_read_line(Room *room, const json_t *request, GameLine *line, Error *error) {
    const SiteEngine *engine = site_read_line(room->site, request, line, error);
    room->referee = room->referee ? room->referee : engine;
    if (engine && engine != room->referee)
        return fail(error, "this room is for %s", room->referee->game);
    return engine &&
           (line->start || line->moves.count == 0 || fail(error, "moves need a start position"));
}

void room_begin(Room *room) {
    size_t plies = room->line.moves.count;
    room->opening = (int64_t)plies;
    room->round++;
    json_array_clear(room->scores);
    for (size_t i = 0; i < plies; i++)
        json_array_append_new(room->scores, json_null());
    room_go_on(room, plies);
}

// A game that an earlier server held comes back with its secrets, so that its links work again.
static bool restore(Room *room, const json_t *state, Error *error) {
    int64_t plies = (int64_t)room->line.moves.count;
    if (!secret_read(room->id, json_text_or(state, "id", "")) ||
        !secret_read(room->tokens[ROLE_OWNER], json_text_or(state, "token", "")) ||
        !secret_read(room->tokens[ROLE_FRIEND], json_text_or(state, "invitation", "")))
        return fail(error, "'restore' needs the game's id, token and invitation");
    if (!json_read_integer(state, "opening", 0, plies, &room->opening, error) ||
        !json_read_integer(state, "round", 1, INT32_MAX, &room->round, error))
        return false;
    room->joined = json_is_true(json_object_get(state, "joined"));
    for (size_t i = 0; i < (size_t)plies; i++) {
        json_t *score = json_array_get(json_object_get(state, "scores"), i);
        json_array_append(room->scores, score ? score : json_null());
    }
    room_go_on(room, (size_t)plies);
    return true;
}

bool room_open(Room *room, const json_t *request, Error *error) {
    secret_make(room->id);
    secret_make(room->tokens[ROLE_OWNER]);
    secret_make(room->tokens[ROLE_FRIEND]);
    room->movetime = 1000;
    room->scores = json_array();
    if (!room_read_line(room, request, &room->line, error) ||
        !json_read_integer(request, "movetime", 1, 1000 * room->site->max_seconds, &room->movetime,
                           error))
        return false;
    const json_t *players = json_object_get(request, "players");
    for (size_t side = 0; side < 2; side++)
        if (!read_seat(room, &room->seats[side], json_array_get(players, side), error))
            return false;
    if (json_object_get(request, "restore"))
        return restore(room, json_object_get(request, "restore"), error);
    room_begin(room);
    return true;
}

void room_close(Room *room) {
    room_stop(room);
    for (RoomSeat *seat = room->seats; seat < room->seats + 2; seat++) {
        if (!seat->engine)
            player_free(&seat->player);
        pairs_clear(&seat->options);
    }
    line_free(&room->line);
    json_decref(room->scores);
    json_decref(room->position);
    json_decref(room->state);
    json_decref(room->request);
}
