#include "adapters/web/room.h"

#include <string.h>

#include "adapters/web/http.h"
#include "protocol/base/text.h"

// On a busy machine an engine is late through no fault of its own.
enum { FORGIVEN_DELAY_MS = 30000, LONGEST_NAME = 80 };
const char *const ROLE_NAMES[4] = {"owner", "friend", "engine", "watcher"};

static void ask_nothing(Seat *seat, const Situation *situation, const Limits *limits) {
    (void)seat, (void)situation, (void)limits; // the page sees whose turn it is
}

static void reset_nothing(Seat *seat, bool gently) {
    (void)seat, (void)gently;
}

static const SeatKind BROWSER_SEAT = {sizeof(Seat), seat_ready, ask_nothing, reset_nothing,
                                      .keeps_own_time = true};

static bool is_running(const Room *room) {
    return room->game.referee != NULL;
}

json_t *position_json(const Situation *situation, bool with_moves) {
    return json_pack("{so si ss so so* so*}", "fen", json_text(situation->fen), "side",
                     situation->side, "result", RESULT_NAMES[situation->result], "count",
                     json_text(situation->score), "legal",
                     with_moves ? json_words(situation->legal) : NULL, "drawing",
                     situation->drawing ? json_string(situation->drawing) : NULL);
}

static json_t *chair_json(const Chair *chair) {
    return json_pack("{ss so sI}", "role", ROLE_NAMES[chair->role], "name",
                     json_text(chair->player.name), "level", (json_int_t)chair->level);
}

static void publish(Room *room) {
    const Game *game = &room->game;
    json_decref(room->state);
    room->state = json_pack("{sI ss so s[oo] sO? so sb sb}", "version", (json_int_t)++room->version,
                            "game", room->line.game, "rules", json_pairs(&room->line.rules),
                            "players", chair_json(&room->chairs[0]), chair_json(&room->chairs[1]),
                            "position", room->position, "scores", json_copy(room->scores),
                            "running", is_running(room), "joined", room->joined);
    record_set_outcome(room->state, room->line.start ? room->line.start : "", room->line.moves,
                       game->over ? game->result : RESULT_NONE, game->reason, game->detail.text);
    if (room->asker != ROLE_WATCHER)
        json_object_update_new(room->state, json_pack("{ss sI}", "asker", ROLE_NAMES[room->asker],
                                                      "wanted", (json_int_t)room->wanted_plies));
    room->on_change(room);
}

static void catch_up(Room *room) {
    const Situation *situation = referee_situation(room->game.referee);
    Line *line = &room->line;
    if (!line->start)
        line_set_start(line, situation->fen);
    if (situation->moves.count > line->moves.count) {
        words_append(&line->moves, situation->moves.at[line->moves.count]);
        const json_t *scores = room->game.scores;
        json_array_append(room->scores, json_array_get(scores, json_array_size(scores) - 1));
        room->asker = ROLE_WATCHER;
    }
    json_decref(room->position);
    room->position = position_json(situation, true);
}

static void on_position(void *context, const Game *game) {
    catch_up(context);
    if (referee_situation(game->referee)->result == RESULT_NONE)
        publish(context);
}

static void stop_processes(Room *room) {
    if (!is_running(room))
        return;
    for (int side = 0; side < 2; side++)
        seat_free(room->game.seats[side]);
    referee_free(room->game.referee);
    game_free(&room->game);
    room->game.referee = NULL;
}

static void on_end(void *context, Game *game) {
    if (game->result != RESULT_NONE)
        catch_up(context);
    stop_processes(context);
    publish(context);
}

static unsigned long long random_bits(void) {
    unsigned long long bits;
    evutil_secure_rng_get_bytes(&bits, sizeof bits);
    return bits;
}

static void make_secret(Secret secret) {
    snprintf(secret, sizeof(Secret), "%016llx%016llx", random_bits(), random_bits());
}

// Compares in constant time, so that the delay gives no letter away.
bool secret_matches(const Secret secret, const char *guess) {
    int differences = strlen(guess) != strlen(secret);
    for (size_t i = 0; secret[i] && guess[i]; i++)
        differences |= secret[i] ^ guess[i];
    return differences == 0;
}

// Goes on from the line as it stands, with new processes.
static void start(Room *room) {
    stop_processes(room);
    GameSetup setup = {room->line.start, room->line.moves,           .max_moves = DEFAULT_MAX_MOVES,
                       .context = room,  .on_position = on_position, .on_end = on_end};
    Seat *seats[2];
    for (int side = 0; side < 2; side++) {
        Chair *chair = &room->chairs[side];
        setup.briefings[side] = (Briefing){
            &chair->options, .seed = (int64_t)(random_bits() % INT32_MAX), .board_seed = NO_LIMIT};
        seats[side] = seat_new(&chair->player, chair->engine ? NULL : &BROWSER_SEAT);
    }
    room->asker = ROLE_WATCHER;
    game_init(&room->game, site_referee(room->referee, &room->line));
    game_start(&room->game, seats[0], seats[1], &setup);
}

static bool read_name(Chair *chair, const json_t *json, Error *error) {
    const char *name = json_string_value(json_object_get(json, "name"));
    if (name && strlen(name) > LONGEST_NAME)
        return fail(error, "a name may have at most %d bytes", LONGEST_NAME);
    if (name && *name) {
        words_clear(&chair->player.texts);
        player_rename(&chair->player, name);
    }
    return true;
}

// The player borrows its command from the site's engine.
static bool seat_engine(Room *room, Chair *chair, const json_t *json, Error *error) {
    int64_t index = room->referee - room->site->engines;
    if (!json_read_integer(json, "engine", 0, (int64_t)room->site->engine_count - 1, &index,
                           error) ||
        !json_read_integer(json, "level", 1, HIGHEST_LEVEL, &chair->level, error))
        return false;
    chair->engine = &room->site->engines[index];
    chair->player = chair->engine->player;
    Pace *pace = &chair->player.pace;
    pace->movetime = room->movetime;
    pace->margin = pace->starttime = FORGIVEN_DELAY_MS;
    site_engine_options(room->site, &room->line, &chair->options);
    if (chair->engine->has_levels)
        pairs_set_number(&chair->options, "Level", chair->level);
    else
        chair->level = 0;
    return text_same_name(chair->engine->game, room->line.game) ||
           fail(error, "that engine plays %s", chair->engine->game);
}

static bool read_chair(Room *room, Chair *chair, const json_t *json, Error *error) {
    const char *name = json_string_value(json_object_get(json, "role"));
    int role = name ? names_find(NAMES_OF(ROLE_NAMES, ROLE_WATCHER), name) : -1;
    if (role < 0)
        return fail(error, "each of two players needs a role: owner, friend or engine");
    *chair = (Chair){(Role)role, .level = HIGHEST_LEVEL, .player = player_for(NULL)};
    if (role == ROLE_ENGINE)
        return seat_engine(room, chair, json, error);
    player_rename(&chair->player, role == ROLE_OWNER ? "Player" : "Friend");
    return read_name(chair, json, error);
}

bool room_open(Room *room, const json_t *request, Error *error) {
    make_secret(room->id);
    make_secret(room->tokens[ROLE_OWNER]);
    make_secret(room->tokens[ROLE_FRIEND]);
    room->movetime = 1000;
    room->scores = json_array();
    room->referee = site_read_line(room->site, request, &room->line, error);
    if (!room->referee || !json_read_integer(request, "movetime", 1, 1000 * room->site->max_seconds,
                                             &room->movetime, error))
        return false;
    const json_t *players = json_object_get(request, "players");
    for (size_t side = 0; side < 2; side++)
        if (!read_chair(room, &room->chairs[side], json_array_get(players, side), error))
            return false;
    if (!room->line.start && room->line.moves.count > 0)
        return fail(error, "moves need a start position");
    for (size_t i = 0; i < room->line.moves.count; i++)
        json_array_append_new(room->scores, json_null());
    start(room);
    return true;
}

void room_close(Room *room) {
    stop_processes(room);
    for (Chair *chair = room->chairs; chair < room->chairs + 2; chair++) {
        if (!chair->engine)
            player_free(&chair->player);
        pairs_clear(&chair->options);
    }
    line_free(&room->line);
    json_decref(room->scores);
    json_decref(room->position);
    json_decref(room->state);
}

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
    if (!is_running(room) || side < 0 || room->chairs[side].role != role)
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
    if (!is_running(room) || room->game.over || !seats(room, role))
        return fail(error, "you have no game to resign");
    int side = referee_situation(room->game.referee)->side;
    side = room->chairs[side].role == role ? side : !side;
    seat_fault(room->game.seats[side], REASON_RESIGN, FAULT_GAME, "resigned");
    return true;
}

static void cut_and_restart(Room *room, int64_t plies) {
    words_cut(&room->line.moves, (size_t)plies);
    while (json_array_size(room->scores) > (size_t)plies)
        json_array_remove(room->scores, json_array_size(room->scores) - 1);
    start(room);
}

// Goes on after the first `plies` moves. Between two people, it takes the other's consent.
static bool go_back(Room *room, Role role, const json_t *request, Error *error) {
    int64_t plies = (int64_t)room->line.moves.count;
    if (!json_read_integer(request, "plies", 0, plies, &plies, error))
        return false;
    if (seats(room, ROLE_OWNER) && seats(room, ROLE_FRIEND)) {
        room->asker = role;
        room->wanted_plies = plies;
        publish(room);
    } else {
        cut_and_restart(room, plies);
    }
    return true;
}

static bool accept_request(Room *room, Role role, const json_t *request, Error *error) {
    (void)request;
    if (room->asker == ROLE_WATCHER || room->asker == role)
        return fail(error, "nobody has asked you for a take-back");
    cut_and_restart(room, room->wanted_plies);
    return true;
}

static bool decline_request(Room *room, Role role, const json_t *request, Error *error) {
    (void)role, (void)request, (void)error;
    room->asker = ROLE_WATCHER;
    publish(room);
    return true;
}

static bool pause_engines(Room *room, Role role, const json_t *request, Error *error) {
    (void)role, (void)request;
    if (seats(room, ROLE_OWNER) || seats(room, ROLE_FRIEND))
        return fail(error, "only a game between engines can be paused");
    stop_processes(room);
    publish(room);
    return true;
}

static bool join(Room *room, Role role, const json_t *request, Error *error) {
    for (Chair *chair = room->chairs; chair < room->chairs + 2; chair++)
        if (chair->role == role && !read_name(chair, request, error))
            return false;
    room->joined |= role == ROLE_FRIEND;
    publish(room);
    return true;
}

bool room_act(Room *room, Role role, const json_t *request, Error *error) {
    static const struct {
        const char *name;
        bool (*run)(Room *room, Role role, const json_t *request, Error *error);
    } ACTIONS[] = {{"move", play_move},        {"resign", resign},           {"back", go_back},
                   {"accept", accept_request}, {"decline", decline_request}, {"join", join},
                   {"pause", pause_engines}};
    const char *name = json_string_value(json_object_get(request, "action"));
    int index = names_choose(NAMES(ACTIONS), name ? name : "", "action", error);
    // Until the referee has ruled on a new start, the line and the position disagree.
    if (index >= 0 && is_running(room) && !room->game.started)
        return fail(error, "the game is still starting; try again");
    return index >= 0 && ACTIONS[index].run(room, role, request, error);
}
