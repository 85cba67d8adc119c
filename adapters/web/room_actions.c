// What a person can do in a room.
#include "adapters/web/http.h"
#include "adapters/web/room.h"
#include "protocol/base/text.h"

static bool seats(const Room *room, Role role) {
    return room->chairs[0].role == role || room->chairs[1].role == role;
}

Role room_role(const Room *room, const char *token) {
    if (secret_matches(room->tokens[ROLE_OWNER], token))
        return ROLE_OWNER;
    bool invited = seats(room, ROLE_FRIEND) && secret_matches(room->tokens[ROLE_FRIEND], token);
    return invited ? ROLE_FRIEND : ROLE_WATCHER;
}

static bool play_move(Room *room, Role role, const json_t *request, Error *error) {
    int side = room->game.thinking;
    int64_t ply = (int64_t)room->line.moves.count;
    if (!room_is_running(room) || side < 0 || room->chairs[side].role != role)
        return fail(error, "it is not your turn");
    if (!json_read_integer(request, "ply", ply, ply, &ply, error))
        return fail(error, "the game has moved on");
    const char *move = json_string_value(json_object_get(request, "move"));
    if (!move || !situation_legal(referee_situation(room->game.referee), move))
        return fail(error, "'%.40s' is not a legal move", move ? move : "");
    seat_move(room->game.seats[side], move, NULL);
    return true;
}

static bool resign(Room *room, Role role, const json_t *request, Error *error) {
    (void)request;
    if (!room_is_running(room) || room->game.over || !seats(room, role))
        return fail(error, "you have no game to resign");
    int side = referee_situation(room->game.referee)->side;
    side = room->chairs[side].role == role ? side : !side;
    seat_fault(room->game.seats[side], REASON_RESIGN, FAULT_GAME, "resigned");
    return true;
}

// A wish with `plies` is a take-back. Any other holds the line of a rematch, and was read before.
static void grant(Room *room, json_t *wish) {
    const json_t *plies = json_object_get(wish, "plies");
    if (plies) {
        room_go_on(room, (size_t)json_integer_value(plies));
        return;
    }
    room_stop(room);
    line_free(&room->line);
    room_read_line(room, wish, &room->line, &(Error){0});
    if (json_is_true(json_object_get(wish, "swap"))) {
        Chair first = room->chairs[0];
        room->chairs[0] = room->chairs[1];
        room->chairs[1] = first;
    }
    room_begin(room);
}

// Between two people it takes the other's consent, which asking for the same thing gives too.
static void ask_for(Room *room, Role role, json_t *wish) {
    const json_t *ours = json_object_get(wish, "plies"),
                 *theirs = json_object_get(room->wish, "plies");
    bool agreed = room->wish && room->asker != role && (ours == theirs || json_equal(ours, theirs));
    room_drop_wish(room);
    if (agreed || !seats(room, ROLE_OWNER) || !seats(room, ROLE_FRIEND)) {
        grant(room, wish);
        json_decref(wish);
        return;
    }
    room->wish = wish;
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
        json_t *wish = json_deep_copy(request);
        json_object_del(wish, "plies");
        ask_for(room, role, wish);
    }
    return ok;
}

static bool accept_wish(Room *room, Role role, const json_t *request, Error *error) {
    (void)request;
    if (!room->wish || room->asker == role)
        return fail(error, "nobody has asked you for a take-back or a rematch");
    ask_for(room, role, json_incref(room->wish));
    return true;
}

// The one who asked withdraws in the same way.
static bool decline_wish(Room *room, Role role, const json_t *request, Error *error) {
    (void)request, (void)error;
    bool declined = room->wish && room->asker != role;
    room_drop_wish(room);
    room->declined = declined;
    room_publish(room);
    return true;
}

static bool pause_engines(Room *room, Role role, const json_t *request, Error *error) {
    (void)role, (void)request;
    if (seats(room, ROLE_OWNER) || seats(room, ROLE_FRIEND))
        return fail(error, "only a game between engines can be paused");
    room_stop(room);
    room_publish(room);
    return true;
}

static bool join(Room *room, Role role, const json_t *request, Error *error) {
    for (Chair *chair = room->chairs; chair < room->chairs + 2; chair++)
        if (chair->role == role && !chair_read_name(chair, request, error))
            return false;
    room->joined |= role == ROLE_FRIEND;
    room_publish(room);
    return true;
}

bool room_act(Room *room, Role role, const json_t *request, Error *error) {
    static const struct {
        const char *name;
        bool (*run)(Room *room, Role role, const json_t *request, Error *error);
    } ACTIONS[] = {{"move", play_move},      {"resign", resign},        {"back", go_back},
                   {"accept", accept_wish},  {"decline", decline_wish}, {"join", join},
                   {"pause", pause_engines}, {"again", play_again}};
    const char *name = json_string_value(json_object_get(request, "action"));
    int index = names_choose(NAMES(ACTIONS), name ? name : "", "action", error);
    return index >= 0 && ACTIONS[index].run(room, role, request, error);
}
