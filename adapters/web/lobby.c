// /api/games: the rooms, who may do what in each, and the pages that wait to hear of a change.
#include <stdlib.h>
#include <string.h>

#include "adapters/web/job.h"
#include "adapters/web/room.h"
#include "adapters/web/routes.h"

// A page in a hidden tab still calls about once a minute, so its game is not deserted.
enum { MOST_WAITERS = 300, WAIT_MS = 25000, DESERTED_MS = 180000 };

// Long polling: a request that is answered when its room changes.
typedef struct {
    Job job;
    Room *room;
    Role role;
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

static void answer(void *context) {
    Waiter *waiter = context;
    send_state(job_finish(&waiter->job), waiter->room, waiter->role);
}

static const JobKind WAITER = {sizeof(Waiter), "pages are following games", .on_timer = answer};

static Waiter *waiter_of(const Room *room) {
    Waiter *waiter = job_after(&WAITER, NULL);
    while (waiter && waiter->room != room)
        waiter = job_after(&WAITER, waiter);
    return waiter;
}

static void answer_all(Room *room) {
    for (Waiter *waiter; (waiter = waiter_of(room));)
        answer(waiter);
}

static void remove_room(Room *room) {
    Room **link = &rooms;
    while (*link != room)
        link = &(*link)->next;
    *link = room->next;
    answer_all(room);
    timer_free(&room->idle);
    room_close(room);
    free(room);
}

static void note_visit(Room *room) {
    room->seen_at = now_ms();
    timer_set(&room->idle, 1000.0 * (double)room->site->idle_seconds);
}

static void on_idle(void *room) {
    (waiter_of(room) ? note_visit : remove_room)(room);
}

void serve_new_game(const Site *site, const Request *request) {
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

// A POST acts. A GET is answered as soon as the state is newer than `?after=VERSION`.
static void visit(Room *room, const Request *request) {
    Http *http = request->http;
    Role role = room_role(room, bearer_token(http));
    Error error;
    note_visit(room);
    if (!request->body && room->version > query_number(request, "after", 0)) {
        send_state(http, room, role);
    } else if (!request->body) {
        Waiter *waiter = job_start(&WAITER, MOST_WAITERS, room->site, request);
        if (waiter) {
            *waiter = (Waiter){waiter->job, room, role};
            timer_set(&waiter->job.timer, WAIT_MS);
        }
    } else if (role == ROLE_WATCHER) {
        refuse(http, HTTP_FORBIDDEN, "you have no seat in this game");
    } else if (room_act(room, role, request->body, &error)) {
        reply_json(http, json_object());
    } else {
        refuse(http, HTTP_CONFLICT, "%s", error.text);
    }
}

void serve_game(const Request *request) {
    Room *room = rooms;
    while (room && !secret_matches(room->id, strrchr(request->path, '/') + 1))
        room = room->next;
    if (room)
        visit(room, request);
    else
        refuse(request->http, HTTP_NOTFOUND, "this game is no longer on the server");
}

void lobby_close(void) {
    while (rooms)
        remove_room(rooms);
}
