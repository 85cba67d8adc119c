#include "adapters/commands/grade/kinds/series.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/core/cli/flags.h"
#include "adapters/core/cli/shell.h"

enum { MOST_PLIES = 400, OPENING_PLIES = 2, OPPONENT_MS = 1000, OPPONENT_PATIENCE_MS = 60000 };

// Two opponents need no engine, so every game has them.
static void move_at_random(Seat *seat, const Situation *situation, const Limits *limits) {
    (void)limits;
    uint64_t random = hash_number((uint64_t)seat->setup.seed, situation->moves.count);
    seat_move(seat, situation->legal.at[roll(&random, (int)situation->legal.count)], NULL);
}

static void move_first(Seat *seat, const Situation *situation, const Limits *limits) {
    (void)limits;
    seat_move(seat, situation->legal.at[0], NULL);
}

static void keep_running(Seat *seat, bool gently) {
    (void)seat, (void)gently;
}

static const SeatKind RANDOM_MOVER = {sizeof(Seat), seat_ready, move_at_random, keep_running,
                                      .keeps_own_time = true};
static const SeatKind FIRST_MOVER = {sizeof(Seat), seat_ready, move_first, keep_running,
                                     .keeps_own_time = true};

static const SeatKind *built_in(const char *name) {
    if (text_same_name(name, "first") || text_same_name(name, "systematic"))
        return &FIRST_MOVER;
    return text_same_name(name, "random") ? &RANDOM_MOVER : NULL;
}

static bool set_opponent_key(Player *player, const char *word, const char *origin, Error *error) {
    char *key;
    const char *value;
    if (!pair_split(word, &key, &value, error))
        return false;
    bool ok = player_set(player, key, value, origin, error);
    free(key);
    return ok;
}

// Like `--engine`, it is a command or keys.
static bool read_opponent(Exam *exam, const char *text, Error *error) {
    Player *player = &exam->opponent;
    const char *origin = exam->test->origin;
    bool is_command = player_word_is_command(text);
    Words keys = {0};
    player->command = is_command ? text : exam->setup->referee;
    bool ok = is_command || shell_split(text, &keys, error);
    for (size_t i = 0; ok && i < keys.count; i++)
        ok = set_opponent_key(player, keys.at[i], origin, error);
    words_clear(&keys);
    if (!time_control_has_limit(&player->tc))
        player->tc.movetime = OPPONENT_MS / 10;
    else if (player->tc.movetime == NO_LIMIT && player->tc.clock == NO_LIMIT)
        player->tc.movetime = OPPONENT_MS; // for an engine that knows no depth
    return ok;
}

bool series_prepare(Exam *exam, const char *otherwise, size_t games, Error *error) {
    const char *text = exam->test->opponent ? exam->test->opponent : otherwise;
    Player *player = &exam->opponent;
    *player = player_for(exam->setup->game);
    player->name = text;
    player->tc.margin = OPPONENT_PATIENCE_MS;
    bool ok = built_in(text) ||
              (read_opponent(exam, text, error) && player_try(player, &exam->rules, error));
    return ok ? exam_check_case(exam, games, error) : fail(error, "opponent: %s", error->text);
}

bool series_has_next(const Series *series, size_t games) {
    return (size_t)series->played < (series->attempt.exam->setup->only_case ? 1 : games);
}

size_t series_next_index(const Series *series) {
    int64_t only = series->attempt.exam->setup->only_case;
    return (size_t)(only ? only - 1 : series->played);
}

// Both games of a pair have the same start.
static bool choose_start(Series *series, int plies, Error *error) {
    const Exam *exam = series->attempt.exam;
    const Situation *now = referee_situation(exam->referee);
    uint64_t random = hash_number((uint64_t)exam->setup->seed, series->index / 2);
    referee_seed_board(exam->referee, roll(&random, 1 << 30));
    if (!await(referee_set(exam->referee, NULL, (Words){0}), error))
        return false;
    free(series->start);
    series->start = text_copy(now->fen);
    words_clear(&series->opening);
    for (int ply = 0; ply < plies && now->result == RESULT_NONE; ply++) {
        const char *move = now->legal.at[roll(&random, (int)now->legal.count)];
        if (!await(referee_play(exam->referee, words_append(&series->opening, move)), error))
            return false;
    }
    if (now->result != RESULT_NONE)
        words_clear(&series->opening);
    return true;
}

static void on_answer(void *context, Seat *seat) {
    Attempt *attempt = context;
    Candidate *candidate = attempt->candidate;
    if (seat != attempt->seat)
        return;
    observe_search(&candidate->observed, seat);
    observe_time(&candidate->observed, attempt->exam, seat->situation, &attempt->player.tc,
                 &candidate->player->tc, seat->answer.ms);
}

static double time_used(const Series *series) {
    const GameLoop *game = &series->game;
    double ms = 0;
    for (size_t i = 0; i < game->mover_count; i++)
        if (game->movers[i] == '1' + (int)(series->index % 2))
            ms += json_number_value(json_array_get(game->times, i));
    return ms;
}

static void observe_game(Series *series) {
    const Attempt *attempt = &series->attempt;
    Observed *observed = &attempt->candidate->observed;
    const TimeControl *course = &attempt->candidate->player->tc;
    bool is_late = attempt->faulted && attempt->fault.reason == REASON_TIME;
    double ms = time_used(series);
    if (is_late && attempt->fault.in_move) {
        observe_time(observed, attempt->exam, attempt->seat->situation, &attempt->player.tc, course,
                     attempt->fault.ms);
        ms += attempt->fault.ms;
    }
    observed->finished_games += !attempt->faulted;
    observed->timed.games += !attempt->faulted && attempt->player.tc.movetime == course->movetime;
    observed->timed.longest_game_ms = fmax(observed->timed.longest_game_ms, ms);
}

static void count_game(Attempt *attempt) {
    Series *series = (Series *)attempt;
    const GameLoop *game = &series->game;
    if (game->offender && game->offender != attempt->seat) {
        attempt_abort(attempt, game->detail.text);
        return;
    }
    attempt->faulted = game->offender != NULL; // not for a fault after the last move
    series->played++;
    series->wins += game->result == win_for(series->index % 2);
    series->draws += game->result == RESULT_DRAW;
    series->losses = series->played - series->wins - series->draws;
    observe_game(series);
    series->after_game(attempt);
}

void series_play(Series *series, Pairing pairing, Step after_game) {
    Attempt *attempt = &series->attempt;
    Exam *exam = attempt->exam;
    if (!series->random) {
        game_init(&series->game, attempt->referee);
        series->random = seat_new(&exam->opponent, &RANDOM_MOVER);
        series->opponent = seat_new(&exam->opponent, built_in(exam->opponent.name));
    }
    Seat *other = pairing == AGAINST_RANDOM ? series->random : series->opponent;
    bool is_varied = pairing == AGAINST_OPPONENT_VARIED && other->kind != &RANDOM_MOVER;
    series->index = series_next_index(series);
    series->after_game = after_game;
    Error error;
    if (!choose_start(series, is_varied ? OPENING_PLIES : 0, &error)) {
        attempt_abort(attempt, error.text);
        return;
    }
    uint64_t random = hash_number((uint64_t)exam->setup->seed, series->index);
    GameSetup setup = {&exam->rules, .seed = roll(&random, 1 << 30), .board_seed = NO_LIMIT};
    GameSpec spec = {series->start,  series->opening,
                     {setup, setup}, exam->test->plies ? exam->test->plies : MOST_PLIES,
                     attempt,        .on_answer = on_answer};
    Seat *seats[] = {attempt->seat, other};
    size_t side = series->index % 2;
    attempt_then(attempt, game_start(&series->game, seats[side], seats[!side], &spec), count_game);
}

void series_fail_by_fault(Series *series) {
    Attempt *attempt = &series->attempt;
    attempt_fail_by_fault(attempt, &attempt->fault, referee_situation(attempt->referee)->fen,
                          series->index);
}

void series_clear(Attempt *attempt) {
    Series *series = (Series *)attempt;
    if (series->random)
        game_free(&series->game);
    seat_free(series->random);
    seat_free(series->opponent);
    words_clear(&series->opening);
    free(series->start);
}
