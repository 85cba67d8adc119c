#include "solve/subgame.h"

// What a link must be worth: its cells that are open moves, less those that are not.
enum { LEAST_WORTH = 1 };

static const EdgeLink *worthiest(const EdgeLinks *links, Set open) {
    const EdgeLink *best = NULL;
    int most = LEAST_WORTH - 1;
    for (const EdgeLink *link = links->each; link < links->each + links->count; link++) {
        int worth = count_wide(link->carrier & open) - count_wide(link->carrier & ~open);
        if (worth > most)
            most = worth, best = link;
    }
    return best;
}

static bool has_path(const Set *touches, Set from, Set to, Set within) {
    Set reached = from & within;
    for (Set frontier = reached; frontier && !(reached & to);) {
        Set more = touches[lowest_wide(frontier)] & within & ~reached;
        frontier = (frontier & (frontier - 1)) | more;
        reached |= more;
    }
    return reached & to;
}

// Thins the link down to a path. The cells that would need the most walls are dropped first.
static Set thin_to_path(const Set *touches, Set from, Set to, Set link, Set needs_wall) {
    Set path = link;
    for (Set untried = link; untried;) {
        int worst = 0, most = -1;
        FOR_EACH_WIDE_BIT (cell, untried) {
            int walls = count_wide(touches[cell] & needs_wall);
            if (walls > most)
                most = walls, worst = cell;
        }
        untried ^= wide_bit(worst);
        if (has_path(touches, from, to, path ^ wide_bit(worst)))
            path ^= wide_bit(worst);
    }
    return path;
}

bool subgame_choose(Subgame *subgame, const Graph *graph, int side, const EdgeLinks *links,
                    Set open) {
    const EdgeLink *link = worthiest(links, open);
    if (!link)
        return false;
    const Set *touches = graph->touches[side];
    Set from = touches[NEAR_EDGE + link->edge];
    Set to = graph->liberties[side][link->end - FIRST_GROUP];
    Set needs_wall = ~(link->carrier | from | to);
    Set path = thin_to_path(touches, from, to, link->carrier, needs_wall);
    *subgame = (Subgame){link->carrier, path, link->carrier ^ path};
    FOR_EACH_WIDE_BIT (cell, path)
        subgame->walls |= touches[cell] & needs_wall;
    return !(subgame->walls & ~graph_all(graph)); // the other edge cannot be walled off
}

void subgame_play(const Subgame *subgame, const Graph *graph, int side, Position *position) {
    graph_give(graph, subgame->path, side, position);
    graph_give(graph, subgame->walls, !side, position);
}
