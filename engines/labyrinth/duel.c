// The leader of the race, who would arrive first if left alone, always wins. A wall reaches no
// further than a step, so to block a cell of the leader's shortest route the other must be able to
// step on it first. But from there it could follow the same route home, and would have been the
// leader. Two questions remain: can the loser be trapped sooner, and who lasts longer when neither
// has a route?
#include "engines/core/hash_seed.h"
#include "race.h"
#include "search_hooks.h"

// A search for a long sequence of one traveller's actions.
typedef struct {
    Position board;
    int rival;      // the cell of a rival who may interfere, or NOWHERE
    int head_start; // 1 if the rival acts first
    int wanted, budget, longest;
} Walk;

// No action gains more than two cells.
static int fewest_turns(int from, int to) {
    return (abs(row_of(from) - row_of(to)) + 1) / 2 + (abs(col_of(from) - col_of(to)) + 1) / 2;
}

static int count_ways(const Position *board, int cell) {
    int ways = 0;
    for (int move = 0; move < DIRECTIONS * WALL; move++)
        ways += target_of(board, cell, move) != NOWHERE;
    return ways;
}

// Lists the actions that the rival cannot prevent. Those that lead away from the rival are rated
// highest, then those to the cell with the fewest ways out (Warnsdorff's rule).
static int list_actions(const Walk *walk, int cell, int done, RatedMove *actions) {
    int count = 0;
    for (int move = 0; move < PASS; move++) {
        int target = target_of(&walk->board, cell, move);
        if (target == NOWHERE || target == walk->board.goal)
            continue;
        int distance = walk->rival == NOWHERE ? 0 : fewest_turns(walk->rival, target);
        if (walk->rival != NOWHERE && distance <= done + walk->head_start)
            continue;
        bool stays = move / DIRECTIONS == WALL;
        int ways = count_ways(&walk->board, target);
        actions[count++] = (RatedMove){move, stays ? -ways - 2 : ways ? 8 * distance - ways : -99};
    }
    return count;
}

static void extend(Walk *walk, int cell, int done) {
    walk->longest = max(walk->longest, done);
    RatedMove actions[MAX_MOVES];
    int count = list_actions(walk, cell, done, actions);
    for (int i = 0; i < count && walk->longest < walk->wanted && walk->budget-- > 0; i++) {
        Move move = pick_best(actions, i, count);
        int target = target_of(&walk->board, cell, move);
        flip_cell(&walk->board, target);
        extend(walk, move / DIRECTIONS == WALL ? cell : target, done + 1);
        flip_cell(&walk->board, target);
    }
}

// Bounds on how many actions `side` can make, up to `wanted`. The upper one holds only if the
// rival cannot interfere.
static Bounds endurance(const Position *position, int side, bool interferes, int wanted) {
    Walk walk = {*position,
                 interferes ? position->at[!side] : NOWHERE,
                 side != position->side,
                 wanted,
                 60 + 2 * wanted,
                 0};
    extend(&walk, position->at[side], 0);
    return (Bounds){walk.longest, walk.budget < 0 ? wanted : walk.longest};
}

// The score if the mover can make `own` actions and the opponent `other`.
static int last_action_score(int own, int other, int ply) {
    return own > other ? win_in(ply + 2 * other + 1) : loss_in(ply + 2 * own);
}

static Bounds race_bounds(const Position *position, const int turns[2], int ply) {
    int side = position->side, leader = turns[side] <= turns[!side] ? side : !side;
    if (leader != side && position->passes > 0)
        return (Bounds){0, 0}; // the leader has passed, and a second pass draws
    int loser_turns = turns[leader] - (leader == side); // before the leader arrives
    int lasts = rules.wait ? loser_turns : endurance(position, !leader, true, loser_turns).lower;
    if (leader == side)
        return (Bounds){win_in(ply + 2 * loser_turns + 1), win_in(ply + 2 * lasts + 1)};
    return (Bounds){loss_in(ply + 2 * lasts), loss_in(ply + 2 * loser_turns)};
}

// Travellers who share no cell play two separate games, and the one with fewer actions loses.
static Bounds survival_bounds(const Position *position, int ply) {
    int side = position->side, sizes[2] = {0, 0};
    uint64_t regions[2][MAX_SIZE], shared = 0;
    race_region(position, 0, regions[0]);
    race_region(position, 1, regions[1]);
    for (int row = 0; row < position->rows; row++) {
        shared |= regions[0][row] & regions[1][row];
        sizes[0] += count_bits(regions[0][row]);
        sizes[1] += count_bits(regions[1][row]);
    }
    if (shared)
        return (Bounds){loss_in(ply + 2), win_in(ply + 1)};
    int wanted = min(sizes[0], sizes[1]) + 1; // more than this cannot change the result
    Bounds own = endurance(position, side, false, min(sizes[side], wanted));
    Bounds other = endurance(position, !side, false, min(sizes[!side], wanted));
    return (Bounds){last_action_score(own.lower, other.upper, ply),
                    last_action_score(own.upper, other.lower, ply)};
}

Bounds hook_bounds(const Position *position, int ply) {
    int turns[2];
    race_distances(position, turns);
    if (turns[0] != CUT_OFF || turns[1] != CUT_OFF)
        return race_bounds(position, turns, ply);
    return rules.wait ? (Bounds){0, 0} : survival_bounds(position, ply);
}

TTKey hook_key(const Position *position) {
    uint64_t regions[2][MAX_SIZE];
    uint64_t hash = travellers_key(position) ^ hash_seed;
    uint64_t check = travellers_key(position) ^ check_seed();
    race_region(position, 0, regions[0]);
    race_region(position, 1, regions[1]);
    for (int row = 0; row < position->rows; row++) {
        hash = scramble(hash) ^ (regions[0][row] | regions[1][row]);
        check = hash_pair(check, regions[0][row] | regions[1][row], 0);
    }
    return (TTKey){scramble(hash), check};
}
