// /api/games: the rooms, who may do what in each, and the pages that wait to hear of a change.
#include <stdlib.h>
#include <string.h>

#include "adapters/web/job.h"
#include "adapters/web/room.h"
#include "adapters/web/routes.h"
#include "protocol/base/text.h"

enum {
    SECRET_BYTES = 16,
    MOST_WAITERS = 300,
    WAIT_MS = 25000,
    SWEEP_MS = 1000,
    DESERTED_MS = 180000 // a page in a hidden tab still calls about once a minute
};

typedef char Secret[2 * SECRET_BYTES + 1];

// A room, and the secrets that open it.
typedef struct {
    Room room;
    Secret id, tokens[2]; // the id lets one watch; the tokens seat the owner and the friend
    double seen_at;
} LockedRoom;

typedef struct {
    Job job;
    LockedRoom *locked;
    Role role;
    double since;
} Waiter;

static const JobKind WAITER = {sizeof(Waiter), "pages are following games"};

static struct {
    const Site *site;
    LockedRoom **rooms; // max_games places
    Timer sweep;
} lobby;

static void make_secret(Secret secret) {
    unsigned char bytes[SECRET_BYTES];
    evutil_secure_rng_get_bytes(bytes, sizeof bytes);
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(secret + 2 * i, 3, "%02x", bytes[i]);
}

// Compares in constant time, so that the delay gives no letter away.
static bool is_secret(const Secret secret, const char *guess) {
    if (strlen(guess) != sizeof(Secret) - 1)
        return false;
    int differences = 0;
    for (size_t i = 0; i < sizeof(Secret); i++)
        differences |= secret[i] ^ guess[i];
    return differences == 0;
}

static void send_state(Http *http, const LockedRoom *locked, Role role) {
    if (!locked->room.state) {
        refuse(http, HTTP_SERVUNAVAIL, "the game has not started");
        return;
    }
    json_t *state = json_copy(locked->room.state);
    json_object_set_new(state, "you", json_string(ROLE_NAMES[role]));
    if (role == ROLE_OWNER)
        json_object_set_new(state, "invitation", json_string(locked->tokens[ROLE_FRIEND]));
    reply_json(http, state);
}

static void answer_all(Room *room) {
    for (Waiter *waiter = NULL; (waiter = job_after(&WAITER, waiter));)
        if (&waiter->locked->room == room)
            send_state(job_finish(&waiter->job), waiter->locked, waiter->role);
}

// Long polling: the answer waits until the room changes.
static void wait_for_change(Http *http, LockedRoom *locked, Role role) {
    Waiter *waiter = job_new(&WAITER, MOST_WAITERS, http);
    if (waiter)
        *waiter = (Waiter){waiter->job, locked, role, now_ms()};
}

static void remove_room(LockedRoom **place) {
    if (!*place)
        return;
    answer_all(&(*place)->room);
    room_close(&(*place)->room);
    free(*place);
    *place = NULL;
}

static void sweep(void *context) {
    (void)context;
    double now = now_ms(), idle_ms = 1000.0 * (double)lobby.site->idle_seconds;
    for (Waiter *waiter = NULL; (waiter = job_after(&WAITER, waiter));) {
        waiter->locked->seen_at = now;
        if (now - waiter->since > WAIT_MS)
            send_state(job_finish(&waiter->job), waiter->locked, waiter->role);
    }
    for (LockedRoom **place = lobby.rooms; place < lobby.rooms + lobby.site->max_games; place++)
        if (*place && now - (*place)->seen_at > idle_ms)
            remove_room(place);
    timer_set(&lobby.sweep, SWEEP_MS);
}

// An empty place; or else that of the longest unseen game that is over or deserted.
static LockedRoom **free_place(void) {
    LockedRoom **best = NULL;
    for (LockedRoom **place = lobby.rooms; place < lobby.rooms + lobby.site->max_games; place++) {
        const LockedRoom *locked = *place;
        if (!locked)
            return place;
        if ((locked->room.game.over || now_ms() - locked->seen_at > DESERTED_MS) &&
            (!best || locked->seen_at < (*best)->seen_at))
            best = place;
    }
    return best;
}

void serve_new_game(const Site *site, const Request *request) {
    LockedRoom **place = free_place();
    if (!place) {
        refuse(request->http, HTTP_BUSY, "%lld games are being played, which is the limit",
               (long long)site->max_games);
        return;
    }
    LockedRoom *locked = allocate(1, sizeof *locked);
    *locked = (LockedRoom){.room.on_change = answer_all, .seen_at = now_ms()};
    Error error;
    if (!room_open(&locked->room, site, request->body, &error)) {
        refuse(request->http, HTTP_BADREQUEST, "%s", error.text);
        remove_room(&locked);
        return;
    }
    make_secret(locked->id);
    make_secret(locked->tokens[ROLE_OWNER]);
    make_secret(locked->tokens[ROLE_FRIEND]);
    remove_room(place);
    *place = locked;
    reply_json(request->http,
               json_pack("{ss ss}", "id", locked->id, "token", locked->tokens[ROLE_OWNER]));
}

static Role role_of(const LockedRoom *locked, const char *token) {
    for (Role role = ROLE_OWNER; role <= ROLE_FRIEND; role++)
        if (is_secret(locked->tokens[role], token) &&
            (role == ROLE_OWNER || room_seats(&locked->room, role)))
            return role;
    return ROLE_WATCHER;
}

static void visit(LockedRoom *locked, const Request *request) {
    Http *http = request->http;
    Role role = role_of(locked, bearer_token(http));
    Error error;
    locked->seen_at = now_ms();
    if (!request->body && locked->room.version > query_number(http, "after", 0))
        send_state(http, locked, role);
    else if (!request->body)
        wait_for_change(http, locked, role);
    else if (role == ROLE_WATCHER)
        refuse(http, HTTP_FORBIDDEN, "you have no seat in this game");
    else if (room_act(&locked->room, role, request->body, &error))
        reply_json(http, json_object());
    else
        refuse(http, HTTP_CONFLICT, "%s", error.text);
}

void serve_game(const Site *site, const Request *request) {
    const char *id = strrchr(request->path, '/') + 1;
    for (LockedRoom **place = lobby.rooms; place < lobby.rooms + site->max_games; place++)
        if (*place && is_secret((*place)->id, id)) {
            visit(*place, request);
            return;
        }
    refuse(request->http, HTTP_NOTFOUND, "this game is no longer on the server");
}

void lobby_open(const Site *site) {
    lobby.site = site;
    lobby.rooms = allocate((size_t)site->max_games, sizeof(LockedRoom *));
    timer_init(&lobby.sweep, loop_main(), sweep, NULL);
    timer_set(&lobby.sweep, SWEEP_MS);
}

void lobby_close(void) {
    for (int64_t i = 0; i < lobby.site->max_games; i++)
        remove_room(&lobby.rooms[i]);
    free(lobby.rooms);
    timer_free(&lobby.sweep);
}
