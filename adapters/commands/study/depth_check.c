// Finds the entrants that take a depth in their protocol, but do not keep to it.
#include "adapters/commands/study/study.h"

enum { SHALLOW = 1, DEEP = 3 };

static bool search_to(Study *study, Player player, int depth, Info *info) {
    player.tc.depth = depth;
    Seat *seat = seat_new(&player, NULL);
    bool ok = await(seat_ask_alone(seat, &study->settings.rules, study->settings.seed,
                                   referee_situation(study->referee)),
                    &(Error){0}); // the experiments report a fault
    *info = seat->answer.info;
    seat_free(seat);
    return ok;
}

// A search may stop short of the depth because it has seen the end of the game.
static bool ignores_depth(const Info *shallow, const Info *deep) {
    if (deep->score_kind == SCORE_MATE && shallow->depth <= SHALLOW)
        return false;
    if (deep->depth != NO_LIMIT)
        return shallow->depth >= DEEP || deep->depth == shallow->depth;
    return deep->nodes != NO_LIMIT && deep->nodes == shallow->nodes;
}

void study_check_depths(Study *study) {
    for (int i = 0; study->settings.depth && i < study->settings.entrants.count; i++) {
        Player *player = &study->settings.entrants.players[i];
        Info shallow, deep;
        if (!takes_depth(player) || !study_go_to(study, 0, &(Error){0}) ||
            !search_to(study, *player, SHALLOW, &shallow) ||
            !search_to(study, *player, DEEP, &deep) || !ignores_depth(&shallow, &deep))
            continue;
        Error *warning = &study->depth_warnings[i];
        error_set(warning, "%s ignores the depth: asked for %d and for %d, it", player->name,
                  SHALLOW, DEEP);
        if (deep.depth == NO_LIMIT)
            error_set(warning, "%s searched the same %lld nodes", warning->text,
                      (long long)deep.nodes);
        else
            error_set(warning, "%s searched to depth %lld", warning->text, (long long)deep.depth);
        player->tc.depth = NO_LIMIT;
    }
}
