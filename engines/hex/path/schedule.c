// A tile that touches the opponent costs less the later it is placed. So a clear tile, one that
// does not, is placed as soon as the rules allow, and touching tiles only to reach a clear one. The
// only choice left is which clear tile to reach next.
#include "path/schedule.h"

#include <string.h>

typedef struct {
    Worker *worker;
    const Chain *chain;
    int placed_before;
    Cost *lightest;
    Plan *plan;
} Task;

typedef struct {
    bool down[MAX_CELLS];
    Move order[MAX_CELLS];
    int count, touching_left;
    Cost weight;
} Placement;

static bool is_waiting(const Task *task, const Placement *placement, int i) {
    return i >= 0 && i < task->chain->length && !placement->down[i];
}

static bool touches(const Task *task, int i) {
    return task->chain->kinds[i] & TILE_TOUCHES;
}

static bool can_place(const Task *task, const Placement *placement, int i) {
    // Both ends of a chain are rooted, so any other tile has two neighbours.
    return is_waiting(task, placement, i) && (task->chain->kinds[i] & TILE_ROOTED ||
                                              placement->down[i - 1] || placement->down[i + 1]);
}

static void place(const Task *task, Placement *placement, int i) {
    placement->down[i] = true;
    placement->order[placement->count++] = task->chain->cells[i];
    placement->touching_left -= touches(task, i);
    placement->weight +=
        best_case_weight(1, touches(task, i), task->placed_before + placement->count);
}

static void place_all_possible(const Task *task, Placement *placement, bool touching_too) {
    for (int before = -1; before != placement->count;) {
        before = placement->count;
        for (int i = 0; i < task->chain->length; i++)
            if (can_place(task, placement, i) && (touching_too || !touches(task, i)))
                place(task, placement, i);
    }
}

// The clear tile that placing tiles from `start` in this direction leads to. There is none worth
// having if the way passes a tile that could be placed directly.
static int clear_tile_beyond(const Task *task, const Placement *placement, int start,
                             int direction) {
    int i = start + direction;
    while (is_waiting(task, placement, i) && touches(task, i) && !can_place(task, placement, i))
        i += direction;
    return is_waiting(task, placement, i) && !touches(task, i) ? i : -1;
}

static void schedule(const Task *task, Placement *placement) {
    int length = task->chain->length;
    place_all_possible(task, placement, false);
    int left = length - placement->count;
    Cost bound = placement->weight +
                 best_case_weight(left, placement->touching_left, task->placed_before + length);
    if (bound >= *task->lightest || !worker_step(task->worker))
        return;
    if (left == placement->touching_left) {
        place_all_possible(task, placement, true);
        *task->lightest = placement->weight;
        task->plan->length = length;
        memcpy(task->plan->moves, placement->order, (size_t)length * sizeof(Move));
        return;
    }
    for (int choice = 0; choice < 2 * length; choice++) {
        int start = choice / 2, direction = choice % 2 ? 1 : -1;
        int goal = clear_tile_beyond(task, placement, start, direction);
        if (goal < 0 || !can_place(task, placement, start))
            continue;
        Placement next = *placement;
        for (int i = start; i != goal; i += direction)
            place(task, &next, i);
        schedule(task, &next);
    }
}

void schedule_chain(Worker *worker, const Chain *chain, int placed, Cost *weight, Plan *plan) {
    Task task = {worker, chain, placed, weight, plan};
    Placement placement = {0};
    for (int i = 0; i < chain->length; i++)
        placement.touching_left += touches(&task, i);
    schedule(&task, &placement);
}
