// One-player problems: planning a route, and then walking it one step per `go`.
#pragma once

#include "engines/core/search/search.h"

// A whole number of the game's own units, so that sums are exact.
typedef uint128_t Cost;
#define COST_INFINITE ((Cost)1 << 126)

enum { MAX_ROUTE = 4096 };

typedef enum {
    PLAN_PARTIAL, // a limit came first: the moves lead to the most promising state
    PLAN_COMPLETE,
    PLAN_OPTIMAL,
    PLAN_UNREACHABLE
} PlanKind;

typedef struct {
    PlanKind kind;
    int length;
    bool out_of_memory; // the limit that came first was `Hash`
    Move moves[MAX_ROUTE];
} Plan;

// The first step of a plan must be one of the search's candidates.
typedef void (*Planner)(Worker *worker, const Position *problem, Plan *plan);

// Answers with the next step of the last plan if the position has followed it, at no cost in
// expansions. Otherwise plans afresh. In a game for two, it plans as if the opponent stood still.
void route_search(Search *search, Planner planner);

bool is_candidate(const Search *search, Move move);

// The part of the search's memory that a planner may use.
void *route_workspace(Search *search, size_t *size);

// A*'s heuristic h: a lower bound on the cost still to pay; COST_INFINITE if there is no route.
typedef Cost (*Estimate)(const Position *state);

typedef struct {
    const char *name; // a value of the option Heuristic
    Estimate estimate;
} NamedEstimate;

// The one that the search's Heuristic names; or the first, if none has that name.
Estimate chosen_estimate(const Search *search, const NamedEstimate *estimates, size_t count);

// With this, A* is uniform-cost search.
Cost zero_estimate(const Position *state);

// frontier.c: the best-first search behind every planner.
typedef struct {
    bool depth_first;   // expand the newest state, instead of the one with the least g + h
    int64_t expansions; // stop after so many, or NO_LIMIT
    Estimate estimate;
    uint64_t (*key)(const Position *state); // states with the same key are the same
} Strategy;

void frontier_plan(Worker *worker, const Position *problem, const Strategy *strategy, Plan *plan);

// The game supplies these.
Position route_problem(const Position *position);
Cost route_step_cost(const Position *state, Move move); // 0 for a move that is no step
void route_write_cost(char *text, size_t size, Cost cost);
