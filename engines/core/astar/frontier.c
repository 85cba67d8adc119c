// Best-first search. Depth-first search, A* and real-time A* differ only in which state they take
// from the frontier next, and in when they stop.
#include <string.h>

#include "engines/core/astar/route.h"
#include "engines/core/textbook/action_order.h"

typedef struct {
    Cost g, f; // the cost so far, and that plus the heuristic h
    Position position;
    uint64_t key;
    uint32_t parent;
    Move move;
} State;

// State 0 is the start. `heap` is the open list. `reached` finds duplicates: it is a hash table
// from a key to 1 + the index of the cheapest state with that key.
typedef struct {
    const Strategy *strategy;
    State *states;
    uint32_t *heap, *reached;
    uint32_t capacity, count, heap_size, reached_size;
} Frontier;

static Frontier frontier_in(Search *search, const Strategy *strategy) {
    size_t size;
    Frontier frontier = {strategy, route_workspace(search, &size), .reached_size = 1024};
    size_t capacity = size / (sizeof(State) + 5 * sizeof(uint32_t));
    frontier.capacity = (uint32_t)min64((int64_t)capacity, 1 << 29);
    frontier.heap = (uint32_t *)(frontier.states + frontier.capacity);
    frontier.reached = frontier.heap + frontier.capacity;
    memset(frontier.reached, 0, frontier.reached_size * sizeof *frontier.reached);
    return frontier;
}

static uint32_t *reached_slot(const Frontier *frontier, uint64_t key) {
    for (uint64_t i = scramble(key);; i++) {
        uint32_t *slot = &frontier->reached[i & (frontier->reached_size - 1)];
        if (!*slot || frontier->states[*slot - 1].key == key)
            return slot;
    }
}

// The table starts small and doubles, so that an easy problem touches little memory.
static void grow_reached(Frontier *frontier) {
    frontier->reached_size *= 2;
    memset(frontier->reached, 0, frontier->reached_size * sizeof *frontier->reached);
    for (uint32_t i = 0; i < frontier->count; i++)
        *reached_slot(frontier, frontier->states[i].key) = i + 1;
}

// Ties on f go to the larger g: that state is likely to be nearer to the goal.
static bool comes_before(const Frontier *frontier, uint32_t first, uint32_t second) {
    const State *a = &frontier->states[first], *b = &frontier->states[second];
    if (frontier->strategy->depth_first)
        return first > second;
    if (a->f != b->f)
        return a->f < b->f;
    return a->g != b->g ? a->g > b->g : first > second;
}

static void heap_push(Frontier *frontier, uint32_t state) {
    uint32_t *heap = frontier->heap, i = frontier->heap_size++;
    for (; i > 0 && comes_before(frontier, state, heap[(i - 1) / 2]); i = (i - 1) / 2)
        heap[i] = heap[(i - 1) / 2];
    heap[i] = state;
}

static uint32_t heap_pop(Frontier *frontier) {
    uint32_t *heap = frontier->heap, top = heap[0], last = heap[--frontier->heap_size], i = 0;
    for (uint32_t child = 1; child < frontier->heap_size; i = child, child = 2 * i + 1) {
        if (child + 1 < frontier->heap_size && comes_before(frontier, heap[child + 1], heap[child]))
            child++;
        if (!comes_before(frontier, heap[child], last))
            break;
        heap[i] = heap[child];
    }
    heap[i] = last;
    return top;
}

// Keeps the state at the end of the array, unless it is hopeless or was reached as cheaply before.
static void consider_next_state(Frontier *frontier) {
    State *state = &frontier->states[frontier->count];
    state->key = frontier->strategy->key(&state->position);
    uint32_t *slot = reached_slot(frontier, state->key);
    const State *twin = *slot ? &frontier->states[*slot - 1] : NULL;
    if (twin && (twin->g <= state->g || frontier->strategy->depth_first))
        return;
    Cost estimate = twin ? twin->f - twin->g : frontier->strategy->estimate(&state->position);
    if (estimate == COST_INFINITE)
        return;
    state->f = state->g + estimate;
    heap_push(frontier, frontier->count);
    *slot = ++frontier->count;
    if (2 * frontier->count > frontier->reached_size)
        grow_reached(frontier);
}

// The last state added is the first taken, so the actions are added backwards.
static void expand(Frontier *frontier, uint32_t index, const Search *search) {
    const State *parent = &frontier->states[index];
    Move moves[MAX_MOVES];
    int count = position_moves(&parent->position, moves);
    order_actions(moves, count);
    for (int i = count - 1; i >= 0; i--) {
        Move move = moves[i];
        Cost cost = route_step_cost(&parent->position, move);
        if (cost == 0 || (index == 0 && !is_candidate(search, move)))
            continue;
        State *child = &frontier->states[frontier->count];
        position_play(&child->position, &parent->position, move);
        child->g = parent->g + cost;
        child->parent = index;
        child->move = move;
        consider_next_state(frontier);
    }
}

static bool is_full(const Frontier *frontier) {
    return frontier->count + MAX_MOVES > frontier->capacity;
}

static void trace_plan(const Frontier *frontier, uint32_t last, PlanKind kind, Plan *plan) {
    plan->kind = kind;
    plan->out_of_memory = kind == PLAN_PARTIAL && is_full(frontier);
    plan->length = 0;
    for (uint32_t i = last; i != 0; i = frontier->states[i].parent)
        plan->length++;
    for (int step = plan->length - 1; step >= 0; step--, last = frontier->states[last].parent)
        plan->moves[step] = frontier->states[last].move;
}

static bool may_expand(const Frontier *frontier, Worker *worker, int64_t expansions) {
    if (is_full(frontier)) {
        search_note(worker->search, "out of memory after %lld expansions: raise the option Hash",
                    (long long)expansions);
        return false;
    }
    if (expansions > 0)
        worker_check(worker); // an expansion can be slow, so look at the clock before each
    return expansions != frontier->strategy->expansions && worker_step(worker);
}

void frontier_plan(Worker *worker, const Position *problem, const Strategy *strategy, Plan *plan) {
    Frontier frontier = frontier_in(worker->search, strategy);
    frontier.states[0] = (State){.position = *problem};
    consider_next_state(&frontier);
    for (int64_t expansions = 0; frontier.heap_size > 0;) {
        uint32_t index = heap_pop(&frontier);
        const State *state = &frontier.states[index];
        if (*reached_slot(&frontier, state->key) != index + 1)
            continue; // a cheaper way here has been found since
        if (position_result(&state->position) == win_for(position_side(problem))) {
            trace_plan(&frontier, index, strategy->depth_first ? PLAN_COMPLETE : PLAN_OPTIMAL,
                       plan);
            return;
        }
        if (!may_expand(&frontier, worker, expansions++)) {
            trace_plan(&frontier, index, PLAN_PARTIAL, plan);
            return;
        }
        expand(&frontier, index, worker->search);
    }
    trace_plan(&frontier, 0, PLAN_UNREACHABLE, plan);
}
