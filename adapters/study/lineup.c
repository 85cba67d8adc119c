#include <stdlib.h>

#include "adapters/study/study.h"

// Our own agents are never forfeited for being late on a busy machine.
enum { MARGIN_MS = 10000, TIMEOUT_MS = 3600000 };

Player *lineup_add(Lineup *lineup, Study *study, const char *name, const char *agent,
                   const char *option) {
    Player player = player_for(study->syllabus->game);
    Error never;
    player_rename(&player, name);
    pairs_set(&player.options, "MoveOverhead", "0", "");
    pairs_set_all(&player.options, &study->line.options);
    pairs_set(&player.options, "Agent", agent, "");
    add_pair(&player.options, option, "", &never);
    player.pace.depth = study->depth ? study->depth : NO_LIMIT;
    player.pace.movetime = study->depth ? NO_LIMIT : PLANNING_MS;
    player.pace.margin = MARGIN_MS;
    player.pace.timeout = TIMEOUT_MS;
    study->built = reallocate(study->built, study->built_count + 1, sizeof player);
    study->built[study->built_count++] = lineup->at[lineup->count] = player;
    return &lineup->at[lineup->count++];
}

void lineup_add_heuristics(Lineup *lineup, Study *study) {
    for (size_t i = 0; i < study->heuristics.count && lineup->count + MOST_GUESTS < MOST_IN_LINEUP;
         i++) {
        char *option = text_format("Heuristic=%s", study->heuristics.at[i]);
        lineup_add(lineup, study, study->heuristics.at[i], "alphabeta", option);
        free(option);
    }
}

void lineup_add_guests(Lineup *lineup, const Study *study) {
    for (int i = 0; i < study->guests.count; i++)
        lineup->at[lineup->count++] = study->guests.players[i];
}

bool takes_depth(const Player *player) {
    return SEAT_KINDS[player->proto].kind->takes_depth;
}

Lineup lineup_by_depth(const Lineup *lineup, Section *section) {
    Lineup kept = {0};
    for (const Player *player = lineup->at; player < lineup->at + lineup->count; player++) {
        char *name = markdown_text(player->name);
        if (takes_depth(player))
            kept.at[kept.count++] = *player;
        else
            section_say(section, "Left out, since its protocol has no depth: %s.", name);
        free(name);
    }
    return kept;
}
