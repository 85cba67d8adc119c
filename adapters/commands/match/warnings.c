#include "adapters/commands/match/warnings.h"

// Replays show up early, and remembering every game would take ever more memory.
enum { GAMES_REMEMBERED = 2000 };

// Shorter times than these say little about the CPU that an engine was given.
enum { TELLING_MOVE_MS = 20, TELLING_GAME_MS = 1000 };

bool warnings_check_replay(Warnings *warnings, const Record *record, Error *warning) {
    if (record->reason != REASON_RULES && record->reason != REASON_MAXMOVES)
        return false;
    uint64_t play = record_play_hash(record);
    if (!keymap_has(&warnings->plays, play)) {
        if (warnings->plays.count < GAMES_REMEMBERED)
            keymap_add(&warnings->plays, play, 0);
        return false;
    }
    error_set(warning,
              "game %lld repeats an earlier one move for move. Deterministic engines replay the "
              "same game, which the statistics count as new: vary it with -openings",
              (long long)record->index + 1);
    return warnings->replays++ == 0;
}

// It had much less than a core. With next to none it was asleep, which is its own doing.
static bool is_starved(double cpu_ms, double wall_ms) {
    return cpu_ms < 0.7 * wall_ms && cpu_ms > 5 + 0.01 * wall_ms;
}

// An engine that times itself by the wall clock searches less under load.
static bool is_timed(const TimeControl *tc) {
    return tc->clock_kind != CPU_CLOCK && (tc->movetime != NO_LIMIT || tc->clock != NO_LIMIT);
}

static bool lost_while_starved(const GameLoop *game, const Seat *seat) {
    const Fault *fault = &seat->fault;
    return seat->player->tc.clock_kind == WALL_CLOCK && seat == game->offender &&
           fault->reason == REASON_TIME && fault->in_move && fault->ms >= TELLING_MOVE_MS &&
           is_starved(fault->cpu_ms, fault->ms);
}

static bool played_while_starved(const GameLoop *game, int side) {
    double ms = game->thinking_ms[side];
    return ms >= TELLING_GAME_MS && ms >= TELLING_MOVE_MS * (double)game->moves_made[side] &&
           is_starved(game->cpu_ms[side], ms);
}

bool warnings_check_load(Warnings *warnings, const GameLoop *game, Error *warning) {
    for (int side = 0; side < 2; side++) {
        const Seat *seat = game->seats[side];
        bool lost = lost_while_starved(game, seat);
        if (!is_timed(&seat->player->tc) || !(lost || played_while_starved(game, side)))
            continue;
        warnings->starved += lost;
        if (warnings->load_noticed)
            continue;
        double share = lost ? seat->fault.cpu_ms / seat->fault.ms
                            : game->cpu_ms[side] / game->thinking_ms[side];
        error_set(warning,
                  "%s %s with only %.0f%% of a core, so the machine's load may be deciding games. "
                  "Lower -concurrency%s",
                  seat->player->name, lost ? "lost on time" : "played", 100 * share,
                  lost ? ", or use -each clock=fair or clock=cpu" : "");
        return warnings->load_noticed = true;
    }
    return false;
}

void warnings_write_summary(const Warnings *warnings) {
    if (warnings->replays > 0)
        printf("%lld games repeated an earlier one\n", (long long)warnings->replays);
    if (warnings->starved > 0)
        printf("%lld games were lost on time by an engine that was short of CPU\n",
               (long long)warnings->starved);
}
