// What a person can do in a room.
#include "adapters/web/http.h"
#include "adapters/web/room.h"
#include "protocol/base/text.h"

static bool has_seat(const Room *room, Role role) {
    return room->seats[0].role == role || room->seats[1].role == role;
}

Role room_role(const Room *room, const char *token) {
    if (secret_matches(room->tokens[ROLE_OWNER], token))
        return ROLE_OWNER;
    bool invited = has_seat(room, ROLE_FRIEND) && secret_matches(room->tokens[ROLE_FRIEND], token);
    return invited ? ROLE_FRIEND : ROLE_WATCHER;
}

static bool play_move(Room *room, Role role, const json_t *request, Error *error) {
    int side = room->game.thinking;
    int64_t ply = (int64_t)room->line.moves.count;
    if (!room_is_running(room) || side < 0 || room->seats[side].role != role)
        return fail(error, "it is not your turn");
    if (!json_read_integer(request, "ply", ply, ply, &ply, error))
        return fail(error, "the game has moved on");
    const char *move = json_text_or(request, "move", "");
    if (!situation_legal(referee_situation(room->game.referee), move))
        return fail(error, "'%.40s' is not a legal move", move);
    seat_move(room->game.seats[side], move, NULL);
    return true;
}

static bool resign(Room *room, Role role, const json_t *request, Error *error) {
    (void)request;
    if (!room_is_running(room) || room->game.over || !has_seat(room, role))
        return fail(error, "you have no game to resign");
    int side = referee_situation(room->game.referee)->side;
    side = room->seats[side].role == role ? side : !side;
    seat_fault(room->game.seats[side], REASON_RESIGN, FAULT_GAME, "resigned");
    return true;
}

// A request with `plies` is a take-back. Any other holds the line of a rematch, and was read
// before.
static void grant(Room *room, json_t *request) {
    const json_t *plies = json_object_get(request, "plies");
    if (plies) {
        room_go_on(room, (size_t)json_integer_value(plies));
        return;
    }
    room_stop(room);
    line_free(&room->line);
    room_read_line(room, request, &room->line, &(Error){0});
    if (json_is_true(json_object_get(request, "swap"))) {
        RoomSeat first = room->seats[0];
        room->seats[0] = room->seats[1];
        room->seats[1] = first;
    }
    room_begin(room);
}

// Between two people it takes the other's consent, which asking for the same thing gives too.
static void ask_for(Room *room, Role role, json_t *request) {
    const json_t *ours = json_object_get(request, "plies"),
                 *theirs = json_object_get(room->request, "plies");
    bool agreed =
        room->request && room->asker != role && (ours == theirs || json_equal(ours, theirs));
    room_drop_request(room);
    if (agreed || !has_seat(room, ROLE_OWNER) || !has_seat(room, ROLE_FRIEND)) {
        grant(room, request);
        json_decref(request);
        return;
    }
    room->request = request;
    room->asker = role;
    room_publish(room);
}

// Goes on after the first `plies` moves.
static bool go_back(Room *room, Role role, const json_t *request, Error *error) {
    int64_t plies = (int64_t)room->line.moves.count;
    if (!json_read_integer(request, "plies", 0, plies, &plies, error))
        return false;
    ask_for(room, role, json_pack("{sI}", "plies", (json_int_t)plies));
    return true;
}

static bool play_again(Room *room, Role role, const json_t *request, Error *error) {
    if (room_is_running(room))
        return fail(error, "the game is not over");
    GameLine line = {0};
    bool ok = room_read_line(room, request, &line, error);
    line_free(&line);
    if (ok) {
        json_t *rematch = json_deep_copy(request);
        json_object_del(rematch, "plies");
        ask_for(room, role, rematch);
    }
    return ok;
}

static bool accept_request(Room *room, Role role, const json_t *request, Error *error) {
    (void)request;
    if (!room->request || room->asker == role)
        return fail(error, "nobody has asked you for a take-back or a rematch");
    ask_for(room, role, json_incref(room->request));
    return true;
}

// The one who asked withdraws in the same way.
static bool decline_request(Room *room, Role role, const json_t *request, Error *error) {
    (void)request, (void)error;
    bool declined = room->request && room->asker != role;
    room_drop_request(room);
    room->declined = declined;
    room_publish(room);
    return true;
}

static bool pause_engines(Room *room, Role role, const json_t *request, Error *error) {
    (void)role, (void)request;
    if (has_seat(room, ROLE_OWNER) || has_seat(room, ROLE_FRIEND))
        return fail(error, "only a game between engines can be paused");
    room_stop(room);
    room_publish(room);
    return true;
}

static bool join(Room *room, Role role, const json_t *request, Error *error) {
    for (RoomSeat *seat = room->seats; seat < room->seats + 2; seat++)
        if (seat->role == role && !room_seat_read_name(seat, request, error))
            return false;
    room->joined |= role == ROLE_FRIEND;
    room_publish(room);
    return true;
}

bool room_act(Room *room, Role role, const json_t *request, Error *error) {
    static const struct {
        const char *name;
        bool (*run)(Room *room, Role role, const json_t *request, Error *error);
    } ACTIONS[] = {{"move", play_move},        {"resign", resign},           {"back", go_back},
                   {"accept", accept_request}, {"decline", decline_request}, {"join", join},
                   {"pause", pause_engines},   {"again", play_again}};
    int index = names_choose(NAMES(ACTIONS), json_text_or(request, "action", ""), "action", error);
    return index >= 0 && ACTIONS[index].run(room, role, request, error);
}
