#include "adapters/commands/match/doubts.h"

// Replays show up early, and remembering every game would take ever more memory.
enum { GAMES_REMEMBERED = 2000 };

// Shorter times than these say little about the CPU that an engine was given.
enum { TELLING_MOVE_MS = 20, TELLING_GAME_MS = 1000 };

bool doubts_check_replay(Doubts *doubts, const Record *record, Error *warning) {
    if (record->reason != REASON_RULES && record->reason != REASON_MAXMOVES)
        return false;
    uint64_t play = record_play_hash(record);
    if (!keymap_has(&doubts->plays, play)) {
        if (doubts->plays.count < GAMES_REMEMBERED)
            keymap_add(&doubts->plays, play, 0);
        return false;
    }
    error_set(warning,
              "game %lld repeats an earlier one move for move. Deterministic engines replay the "
              "same game, which the statistics count as new: vary it with -openings",
              (long long)record->index + 1);
    return doubts->replays++ == 0;
}

// It had much less than a core. With next to none it was asleep, which is its own doing.
static bool is_starved(double cpu_ms, double wall_ms) {
    return cpu_ms < 0.7 * wall_ms && cpu_ms > 5 + 0.01 * wall_ms;
}

static bool is_on_wall_clock(const TimeControl *tc) {
    return !tc->cpu_clock && (tc->movetime != NO_LIMIT || tc->clock != NO_LIMIT);
}

static bool lost_while_starved(const GameLoop *game, const Seat *seat) {
    const Fault *fault = &seat->fault;
    return seat == game->offender && fault->reason == REASON_TIME && fault->in_move &&
           fault->ms >= TELLING_MOVE_MS && is_starved(fault->cpu_ms, fault->ms);
}

static bool played_while_starved(const GameLoop *game, int side) {
    double ms = game->thinking_ms[side];
    return ms >= TELLING_GAME_MS && ms >= TELLING_MOVE_MS * (double)game->moves_made[side] &&
           is_starved(game->cpu_ms[side], ms);
}

bool doubts_check_load(Doubts *doubts, const GameLoop *game, Error *warning) {
    for (int side = 0; side < 2; side++) {
        const Seat *seat = game->seats[side];
        bool lost = lost_while_starved(game, seat);
        if (!is_on_wall_clock(&seat->player->tc) || !(lost || played_while_starved(game, side)))
            continue;
        doubts->starved += lost;
        if (doubts->load_noticed)
            continue;
        double share = lost ? seat->fault.cpu_ms / seat->fault.ms
                            : game->cpu_ms[side] / game->thinking_ms[side];
        error_set(warning,
                  "%s %s with only %.0f%% of a core, so the machine's load may be deciding games. "
                  "Lower -concurrency, or use -each clock=cpu",
                  seat->player->name, lost ? "lost on time" : "played", 100 * share);
        return doubts->load_noticed = true;
    }
    return false;
}

void doubts_write_summary(const Doubts *doubts) {
    if (doubts->replays > 0)
        printf("%lld games repeated an earlier one\n", (long long)doubts->replays);
    if (doubts->starved > 0)
        printf("%lld games were lost on time by an engine that was short of CPU\n",
               (long long)doubts->starved);
}

void doubts_free(Doubts *doubts) {
    keymap_clear(&doubts->plays);
}
