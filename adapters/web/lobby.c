#include "adapters/web/lobby.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/web/room.h"
#include "protocol/base/text.h"

enum {
    SECRET_BYTES = 16,
    MOST_WAITERS = 300,
    WAIT_MS = 25000,
    SWEEP_MS = 1000,
    DESERTED_MS = 180000 // a page in a hidden tab still calls about once a minute
};

typedef char Secret[2 * SECRET_BYTES + 1];

typedef struct {
    Room room;            // first, so that its callback can find the rest
    Secret id, tokens[2]; // the id lets one watch; the tokens seat the owner and the friend
    double seen_at;
} Table;

typedef struct {
    Held held;
    Table *table; // NULL while the place is free
    Role role;
    double since;
} Waiter;

static struct {
    const Site *site;
    Table **tables; // max_games places
    Waiter waiters[MOST_WAITERS];
    Timer sweep;
} lobby;

static void make_secret(Secret secret) {
    unsigned char bytes[SECRET_BYTES];
    evutil_secure_rng_get_bytes(bytes, sizeof bytes);
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(secret + 2 * i, 3, "%02x", bytes[i]);
}

// Takes as long whichever letter differs.
static bool is_secret(const Secret secret, const char *guess) {
    if (strlen(guess) != sizeof(Secret) - 1)
        return false;
    int differences = 0;
    for (size_t i = 0; i < sizeof(Secret); i++)
        differences |= secret[i] ^ guess[i];
    return differences == 0;
}

static void send_state(Http *http, const Table *table, Role role) {
    static const char *const NAMES[] = {"owner", "friend", [ROLE_WATCHER] = "watcher"};
    if (!table->room.state) {
        refuse(http, HTTP_SERVUNAVAIL, "the game has not started");
        return;
    }
    json_t *state = json_copy(table->room.state);
    json_object_set_new(state, "you", json_string(NAMES[role]));
    if (role == ROLE_OWNER)
        json_object_set_new(state, "invitation", json_string(table->tokens[ROLE_FRIEND]));
    reply_json(http, state);
}

static void forget_waiter(void *waiter) {
    ((Waiter *)waiter)->table = NULL;
}

static void answer(Waiter *waiter) {
    send_state(held_release(&waiter->held), waiter->table, waiter->role);
    forget_waiter(waiter);
}

static void answer_all(Room *room) {
    for (Waiter *waiter = lobby.waiters; waiter < lobby.waiters + MOST_WAITERS; waiter++)
        if (waiter->table == (Table *)room)
            answer(waiter);
}

static void wait_for_change(Http *http, Table *table, Role role) {
    for (Waiter *waiter = lobby.waiters; waiter < lobby.waiters + MOST_WAITERS; waiter++)
        if (!waiter->table) {
            *waiter = (Waiter){.table = table, .role = role, .since = now_ms()};
            held_take(&waiter->held, http, forget_waiter, waiter);
            return;
        }
    refuse(http, HTTP_BUSY, "%d pages are following games, which is the limit", MOST_WAITERS);
}

static void remove_table(Table **place) {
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
    for (Waiter *waiter = lobby.waiters; waiter < lobby.waiters + MOST_WAITERS; waiter++) {
        if (waiter->table)
            waiter->table->seen_at = now;
        if (waiter->table && now - waiter->since > WAIT_MS)
            answer(waiter);
    }
    for (Table **place = lobby.tables; place < lobby.tables + lobby.site->max_games; place++)
        if (*place && now - (*place)->seen_at > idle_ms)
            remove_table(place);
    timer_set(&lobby.sweep, SWEEP_MS);
}

// An empty place; or else that of the longest unseen game that is over or deserted.
static Table **free_place(void) {
    Table **best = NULL;
    for (Table **place = lobby.tables; place < lobby.tables + lobby.site->max_games; place++) {
        const Table *table = *place;
        if (!table)
            return place;
        if ((table->room.game.over || now_ms() - table->seen_at > DESERTED_MS) &&
            (!best || table->seen_at < (*best)->seen_at))
            best = place;
    }
    return best;
}

void lobby_create(const Request *request) {
    Table **place = free_place();
    if (!place) {
        refuse(request->http, HTTP_BUSY, "%lld games are being played, which is the limit",
               (long long)lobby.site->max_games);
        return;
    }
    Table *table = allocate(1, sizeof *table);
    *table = (Table){.room.on_change = answer_all, .seen_at = now_ms()};
    Error error;
    if (!room_open(&table->room, lobby.site, request->body, &error)) {
        refuse(request->http, HTTP_BADREQUEST, "%s", error.text);
        remove_table(&table);
        return;
    }
    make_secret(table->id);
    make_secret(table->tokens[ROLE_OWNER]);
    make_secret(table->tokens[ROLE_FRIEND]);
    remove_table(place);
    *place = table;
    reply_json(request->http,
               json_pack("{ss ss}", "id", table->id, "token", table->tokens[ROLE_OWNER]));
}

static Role role_of(const Table *table, const char *token) {
    const Chair *chairs = table->room.chairs;
    bool has_friend = chairs[0].role == ROLE_FRIEND || chairs[1].role == ROLE_FRIEND;
    if (is_secret(table->tokens[ROLE_OWNER], token))
        return ROLE_OWNER;
    return has_friend && is_secret(table->tokens[ROLE_FRIEND], token) ? ROLE_FRIEND : ROLE_WATCHER;
}

static void visit(Table *table, const Request *request) {
    Http *http = request->http;
    Role role = role_of(table, bearer_token(http));
    Error error;
    table->seen_at = now_ms();
    if (!request->body && table->room.version > query_number(http, "after", 0))
        send_state(http, table, role);
    else if (!request->body)
        wait_for_change(http, table, role);
    else if (role == ROLE_WATCHER)
        refuse(http, HTTP_FORBIDDEN, "you have no seat in this game");
    else if (room_act(&table->room, role, request->body, &error))
        reply_json(http, json_object());
    else
        refuse(http, HTTP_CONFLICT, "%s", error.text);
}

void lobby_visit(const char *id, const Request *request) {
    for (Table **place = lobby.tables; place < lobby.tables + lobby.site->max_games; place++)
        if (*place && is_secret((*place)->id, id)) {
            visit(*place, request);
            return;
        }
    refuse(request->http, HTTP_NOTFOUND, "this game is no longer on the server");
}

void lobby_open(const Site *site) {
    lobby.site = site;
    lobby.tables = allocate((size_t)site->max_games, sizeof(Table *));
    timer_init(&lobby.sweep, loop_main(), sweep, NULL);
    timer_set(&lobby.sweep, SWEEP_MS);
}

void lobby_close(void) {
    for (int64_t i = 0; i < lobby.site->max_games; i++)
        remove_table(&lobby.tables[i]);
    free(lobby.tables);
    timer_free(&lobby.sweep);
}
