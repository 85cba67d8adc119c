// The settings that a match keeps in its records.
#include <inttypes.h>
#include <string.h>

#include "adapters/commands/match/settings.h"
#include "adapters/core/arena/entrants/description.h"

static void describe_setup(const MatchSettings *settings, Pairs *setup) {
    static const char *const FORMATS[] = {"roundrobin", "gauntlet", "swiss"};
    const Schedule *schedule = &settings->schedule;
    const Adjudication *early = &settings->adjudication;
    const Sprt *sprt = &settings->sprt;
    describe(setup, "tournament", "%s", FORMATS[schedule->format]);
    describe(setup, "referee", "%s", settings->openings.referee);
    describe_number(setup, "maxmoves", settings->max_moves, 0);
    describe_number(setup, "games", schedule_games(schedule), 2);
    describe_number(setup, "seeds", schedule->seeds, 0);
    describe_number(setup, "repeat", schedule->repeats, 0);
    describe_number(setup, "noswap", schedule->no_swap, false);
    describe_number(setup, "reverse", schedule->reversed, false);
    describe_number(setup, "openings policy", schedule->opening_per_pairing, false);
    if (early->resign_count)
        describe(setup, "resign", "movecount=%" PRId64 " score=%" PRId64 " twosided=%d",
                 early->resign_count, early->resign_score, early->two_sided);
    if (early->draw_count)
        describe(setup, "draw", "movenumber=%" PRId64 " movecount=%" PRId64 " score=%" PRId64,
                 early->draw_after, early->draw_count, early->draw_score);
    if (settings->has_sprt)
        describe(setup, "sprt", "elo0=%g elo1=%g alpha=%g beta=%g model=%s penta=%d", sprt->elo0,
                 sprt->elo1, sprt->alpha, sprt->beta, MODEL_NAMES[sprt->model], !sprt->by_games);
}

static bool has_same_program(const Player *a, const Player *b) {
    return !a->folder && !b->folder && !a->dir && !b->dir && text_equal(a->command, b->command);
}

// Many players may run one large engine, which is then read only once.
static void note_content(Entrant *entrant, const Entrant *previous) {
    if (previous && has_same_program(entrant->player, previous->player)) {
        memcpy(entrant->content, previous->content, sizeof entrant->content);
        return;
    }
    uint64_t content = player_content(entrant->player);
    if (content)
        snprintf(entrant->content, sizeof entrant->content, "%016" PRIx64, content);
}

uint64_t match_describe(const MatchSettings *settings, Tournament *tournament) {
    describe_setup(settings, &tournament->setup);
    openings_describe(tournament->openings, &tournament->setup);
    uint64_t hash = hash_number(hash_text(0, settings->game), (uint64_t)settings->schedule.rounds);
    hash = pairs_hash(pairs_hash(hash, &settings->rules), &tournament->setup);
    for (int i = 0; i < settings->roster.count; i++) {
        Entrant *entrant = &tournament->entrants[i];
        player_describe(entrant->player, &entrant->settings);
        hash = pairs_hash(hash_text(hash, entrant->player->name), &entrant->settings);
        if (settings->out.path)
            note_content(entrant, i > 0 ? entrant - 1 : NULL);
    }
    return hash;
}
