// A game between people in browsers and engines, on the arena's game loop.
#pragma once

#include "adapters/core/game/game.h"
#include "adapters/web/secret.h"
#include "adapters/web/site.h"

// Who a request comes from, and who sits on a side.
typedef enum { ROLE_OWNER, ROLE_FRIEND, ROLE_ENGINE, ROLE_WATCHER } Role;
extern const char *const ROLE_NAMES[4];

typedef struct {
    Role role;
    const SiteEngine *engine;
    int64_t level; // 0 if the engine has none
    Player player;
    Pairs options;
} RoomSeat;

typedef struct Room Room;

struct Room {
    const Site *site;
    Secret id, tokens[2]; // the id lets one watch; the tokens seat the owner and the friend
    const SiteEngine *referee;
    GameLine line;
    RoomSeat seats[2];
    int64_t movetime;
    void (*on_change)(Room *room); // called when `state` is new

    GameLoop game; // it has a referee, and there are processes, only while the game is running
    json_t *scores, *position;
    int mover; // the side to move in `position`
    bool joined;
    int64_t round, opening; // how many games were begun here; the moves that came with this one

    // A take-back or a rematch that `asker` has asked the other person for, or NULL.
    json_t *request;
    Role asker;
    bool declined;

    json_t *state; // the last consistent view of all this; NULL before the first
    int64_t version;

    // The lobby's own.
    double seen_at;
    Timer idle;
    Room *next;
};

// Reads the game and its players from a request, and starts it. Call room_close either way.
bool room_open(Room *room, const json_t *request, Error *error);
void room_close(Room *room);

// Call line_free either way.
bool room_read_line(Room *room, const json_t *request, GameLine *line, Error *error);

// Starts a new game from the line; or goes on after its first moves. Each starts new processes.
void room_begin(Room *room);
void room_go_on(Room *room, size_t plies);
void room_stop(Room *room);
bool room_is_running(const Room *room);

// Until the referee has ruled on a new start, the line and the position disagree.
bool room_is_starting(const Room *room);

// Makes a new `state`.
void room_publish(Room *room);
void room_drop_request(Room *room);
bool room_seat_read_name(RoomSeat *seat, const json_t *json, Error *error);

// room_actions.c: who holds this token.
Role room_role(const Room *room, const char *token);

// Does what a request asks: a move, a take-back, a rematch and so on. Not while it is starting.
bool room_act(Room *room, Role role, const json_t *request, Error *error);
