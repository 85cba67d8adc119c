#include "ordering/lookahead.h"

#include <math.h>

#include "engines/core/nnue/nnue.h"
#include "engines/core/ordering/net.h"
#include "search_hooks.h"
#include "tablebase/tablebase.h"

// Ratings: of a move that fails; of one whose proof, of about 180 nodes, pays for a closer look;
// and of one that the tablebase proves.
enum { FAILS = -20000, COSTLY = -2000, FREE = 400 };

// A move is looked into if it is rated within this of the best.
enum { RIVAL = 500 };

// The lookahead stops at proofs that are a part of the whole, which is smaller for a larger one.
enum { HORIZON_PERCENT = 70, MOST_TURNS = 5 };

// The slack is how far the player's net expects a move to exceed the target. Each stone of it adds
// to a rating. With less than a safe slack the move may fail, and with a hopeless one it will.
enum { GAIN_PER_STONE = 40, RISK_PER_STONE = 200, SAFE_SLACK = POINT, HOPELESS_SLACK = -2 * POINT };

typedef struct {
    Worker *worker;
    int holes;
    int horizon; // a move that is rated this high is not looked into
    int turns;   // of the defender's that are left
} Lookahead;

static int expected_at(Packed rows, int holes) {
    Position position = {.holes = (uint8_t)holes, .stones = (uint16_t)packed_stones(rows)};
    for (int hole = 0; hole < holes; hole++) {
        position.rows[SOUTH][hole] = (uint16_t)byte_at(rows.own, hole);
        position.rows[NORTH][hole] = (uint16_t)byte_at(rows.other, hole);
    }
    return expected_gain(nnue_value(&position));
}

int expected_after(const Sowing *sowing, int holes) {
    int rest = expected_at(sowing->next, holes);
    return POINT * sowing->gain + (sowing->again ? rest : -rest);
}

static bool is_in_tablebase(const Sowing *sowing) {
    return packed_stones(sowing->next) <= tablebase.stones;
}

static int exact_after(const Sowing *sowing) {
    int rest = tablebase_probe(sowing->next);
    return sowing->gain + (sowing->again ? rest : -rest);
}

static int index_of_best(const Choice *choice) {
    int best = 0;
    for (int i = 1; i < choice->count; i++)
        best = choice->ratings[i] > choice->ratings[best] ? i : best;
    return best;
}

// Returns the best rating.
static int rate_quickly(Choice *choice) {
    int top = FAILS;
    for (int i = 0; i < choice->count; i++) {
        choice->ratings[i] = rate_child(&choice->sowings[i], choice->holes, choice->target);
        top = max(top, choice->ratings[i]);
    }
    return top;
}

static int slack_bonus(int slack) {
    return (GAIN_PER_STONE * slack + RISK_PER_STONE * min(slack - SAFE_SLACK, 0)) / POINT;
}

// Returns the most slack that a move has.
static int add_slack_bonuses(Choice *choice) {
    int most = INT32_MIN;
    for (int i = 0; i < choice->count; i++) {
        int slack = expected_after(&choice->sowings[i], choice->holes) - POINT * choice->target;
        choice->ratings[i] += slack_bonus(slack);
        most = max(most, slack);
    }
    return most;
}

static int look_after(Lookahead look, const Sowing *sowing, int target);

// The prover needs one move, and is taken to play the best-rated.
static int look_as_prover(Lookahead look, Packed rows, int target) {
    Choice choice = {look.holes, target};
    Sowing sowings[PACKED_HOLES];
    for (int i = 0, count = packed_sowings(rows, look.holes, sowings); i < count; i++)
        if (!is_in_tablebase(&sowings[i]))
            choice.sowings[choice.count++] = sowings[i];
        else if (exact_after(&sowings[i]) >= target)
            return FREE;
    int top = rate_quickly(&choice);
    if (top >= look.horizon || look.turns == 0 || choice.count == 0)
        return top + slack_bonus(expected_at(rows, look.holes) - POINT * target);
    add_slack_bonuses(&choice);
    return look_after(look, &choice.sowings[index_of_best(&choice)], target);
}

static float nodes_for(int rating) {
    return expf((float)-max(rating, FAILS) / RATING_PER_LOG_NODES);
}

// Every move of the defender's needs a proof, so their nodes add up. The target is the prover's.
static float look_as_defender(Lookahead look, Packed rows, int target) {
    Sowing sowings[PACKED_HOLES];
    int count = worker_step(look.worker) ? packed_sowings(rows, look.holes, sowings) : 0;
    float nodes = 1;
    for (const Sowing *sowing = sowings; sowing < sowings + count; sowing++)
        if (is_in_tablebase(sowing))
            nodes += -exact_after(sowing) < target ? nodes_for(FAILS) : 0;
        else if (sowing->again)
            nodes += look_as_defender(look, sowing->next, target + sowing->gain);
        else
            nodes += nodes_for(look_as_prover(look, sowing->next, target + sowing->gain));
    return nodes;
}

static int look_after(Lookahead look, const Sowing *sowing, int target) {
    if (sowing->again)
        return look_as_prover(look, sowing->next, target - sowing->gain);
    look.turns--;
    float nodes = look_as_defender(look, sowing->next, target - sowing->gain);
    return (int)(-RATING_PER_LOG_NODES * logf(nodes));
}

// A bit for each move that may be the best.
static uint64_t rivals_in(const Choice *choice) {
    int least = choice->ratings[index_of_best(choice)] - RIVAL;
    uint64_t rivals = 0;
    for (int i = 0; i < choice->count; i++)
        rivals |= (uint64_t)(choice->ratings[i] >= least) << i;
    return rivals;
}

// Where every move fails, all are searched and their order does not matter.
void rate_choice(Worker *worker, Choice *choice) {
    int top = rate_quickly(choice);
    if (top >= COSTLY || add_slack_bonuses(choice) < HOPELESS_SLACK)
        return;
    int horizon = COSTLY + (top - COSTLY) * HORIZON_PERCENT / 100;
    Lookahead look = {worker, choice->holes, horizon, MOST_TURNS};
    uint64_t rivals = rivals_in(choice);
    if (count_bits(rivals) > 1)
        FOR_EACH_BIT (i, rivals)
            choice->ratings[i] = look_after(look, &choice->sowings[i], choice->target);
}
