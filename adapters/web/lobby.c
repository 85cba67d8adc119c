// /api/games: the rooms, who may do what in each, and the pages that wait to hear of a change.
#include <stdlib.h>
#include <string.h>

#include "adapters/web/http.h"
#include "adapters/web/pending.h"
#include "adapters/web/room.h"
#include "adapters/web/routes.h"

// A page in a hidden tab still calls about once a minute, so its game is not deserted.
enum { MOST_WAITERS = 300, WAIT_MS = 25000, DESERTED_MS = 180000 };

#define GONE "this game is no longer on the server"

// A request that is answered when its room changes: a long poll, or an action that came while the
// game was starting.
typedef struct {
    Pending pending;
    Room *room;
    Role role;
    json_t *action;
} Waiter;

static Room *rooms;

static void send_state(Http *http, const Room *room, Role role) {
    if (!room->state) {
        refuse(http, HTTP_SERVUNAVAIL, "the game has not started");
        return;
    }
    json_t *state = json_copy(room->state);
    json_object_set_new(state, "you", json_string(ROLE_NAMES[role]));
    if (role == ROLE_OWNER)
        json_object_set_new(state, "invitation", json_string(room->tokens[ROLE_FRIEND]));
    reply_json(http, state);
}

static void act(Http *http, Room *room, Role role, const json_t *action) {
    Error error;
    if (room_act(room, role, action, &error))
        reply_json(http, json_object());
    else
        refuse(http, HTTP_CONFLICT, "%s", error.text);
}

static void answer(void *context) {
    Waiter *waiter = context;
    if (!waiter->action)
        send_state(pending_finish(&waiter->pending), waiter->room, waiter->role);
    else if (!room_is_starting(waiter->room))
        act(pending_finish(&waiter->pending), waiter->room, waiter->role, waiter->action);
}

static void drop_action(void *waiter) {
    json_decref(((Waiter *)waiter)->action);
}

static const PendingKind WAITER = {sizeof(Waiter), "pages are following games", .on_timer = answer,
                                   .clear = drop_action};

// The room's next waiter, or with a NULL `waiter` its first.
static Waiter *waiter_after(const Room *room, Waiter *waiter) {
    do
        waiter = pending_after(&WAITER, waiter);
    while (waiter && waiter->room != room);
    return waiter;
}

// The change may come from inside the game's loop, so an action waits for the next turn of ours.
static void answer_all(Room *room) {
    for (Waiter *waiter = NULL; (waiter = waiter_after(room, waiter));)
        if (waiter->action)
            timer_set(&waiter->pending.timer, 0);
        else
            answer(waiter);
}

static void remove_room(Room *room) {
    Room **link = &rooms;
    while (*link != room)
        link = &(*link)->next;
    *link = room->next;
    answer_all(room);
    for (Waiter *waiter; (waiter = waiter_after(room, NULL));)
        refuse(pending_finish(&waiter->pending), HTTP_NOTFOUND, GONE);
    timer_free(&room->idle);
    room_close(room);
    free(room);
}

static void note_visit(Room *room) {
    room->seen_at = now_ms();
    timer_set(&room->idle, 1000.0 * (double)room->site->idle_seconds);
}

static void on_idle(void *room) {
    (waiter_after(room, NULL) ? note_visit : remove_room)(room);
}

static Room *room_named(const char *id) {
    Room *room = rooms;
    while (room && !secret_matches(room->id, id))
        room = room->next;
    return room;
}

void serve_new_game(const Site *site, const Request *request) {
    if (room_named(json_text_or(json_object_get(request->body, "restore"), "id", ""))) {
        refuse(request->http, HTTP_CONFLICT, "that game is still on the server");
        return;
    }
    int64_t count = 0;
    Room *spare = NULL; // the longest unseen game that is over or deserted
    for (Room *room = rooms; room; room = room->next, count++)
        if ((room->game.over || now_ms() - room->seen_at > DESERTED_MS) &&
            (!spare || room->seen_at < spare->seen_at))
            spare = room;
    if (count >= site->max_games && !spare) {
        refuse(request->http, HTTP_BUSY, "%lld games are being played, which is the limit",
               (long long)count);
        return;
    }
    Room *room = allocate(1, sizeof *room);
    *room = (Room){.site = site, .on_change = answer_all, .next = rooms};
    rooms = room;
    timer_init(&room->idle, loop_main(), on_idle, room);
    Error error;
    if (!room_open(room, request->body, &error)) {
        refuse(request->http, HTTP_BADREQUEST, "%s", error.text);
        remove_room(room);
        return;
    }
    if (spare && count >= site->max_games)
        remove_room(spare);
    note_visit(room);
    reply_json(request->http,
               json_pack("{ss ss}", "id", room->id, "token", room->tokens[ROLE_OWNER]));
}

static void hold(Room *room, Role role, const Request *request) {
    Waiter *waiter = pending_start(&WAITER, MOST_WAITERS, room->site, request);
    if (waiter) {
        *waiter = (Waiter){waiter->pending, room, role, json_deep_copy(request->body)};
        timer_set(&waiter->pending.timer, WAIT_MS);
    }
}

// A POST acts. A GET is answered as soon as the state is newer than `?after=VERSION`.
static void visit(Room *room, const Request *request) {
    Http *http = request->http;
    Role role = room_role(room, bearer_token(http));
    note_visit(room);
    if (!request->body && room->version > query_number(request, "after", 0))
        send_state(http, room, role);
    else if (request->body && role == ROLE_WATCHER)
        refuse(http, HTTP_FORBIDDEN, "you have no seat in this game");
    else if (request->body && !room_is_starting(room))
        act(http, room, role, request->body);
    else
        hold(room, role, request);
}

void serve_game(const Request *request) {
    Room *room = room_named(strrchr(request->path, '/') + 1);
    if (room)
        visit(room, request);
    else
        refuse(request->http, HTTP_NOTFOUND, GONE);
}

void lobby_close(void) {
    while (rooms)
        remove_room(rooms);
}
