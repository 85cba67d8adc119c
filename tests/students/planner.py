"""A student's A*, in several correct styles and with one bug at a time.

A problem gives successors (each an action, a cost and a state), is_goal and estimate.
"""
import heapq
import itertools
import random

STYLES = ["closed-set", "best-costs", "deepest-first", "weak-estimate", "newest-first", "shuffled"]
BUGS = ["inflated", "greedy", "closes-when-generated", "counts-steps", "forgets-the-path-cost",
        "depth-first"]
WEIGHTS = {"uniform-cost": 0, "weak-estimate": 0.8, "inflated": 3}


def plan(problem, start, variant):
    ticket = itertools.count(0, -1 if variant in ("newest-first", "depth-first") else 1)
    queue, closed, best = [(0, 0, 0, start, [])], set(), {start: 0}
    while queue:
        _, _, spent, state, actions = heapq.heappop(queue)
        if spent > best[state] if variant == "best-costs" else state in closed:
            continue
        closed.add(state)
        if problem.is_goal(state):
            return actions
        successors = list(problem.successors(state))
        if variant == "shuffled":
            random.shuffle(successors)
        for action, cost, after in successors:
            total = {"counts-steps": spent + 1,
                     "forgets-the-path-cost": cost}.get(variant, spent + cost)
            if after in best and (variant == "closes-when-generated" or best[after] <= total):
                continue
            best[after] = total
            rest = WEIGHTS.get(variant, 1) * problem.estimate(after)
            priority = {"greedy": rest, "depth-first": 0}.get(variant, total + rest)
            tie = -total if variant == "deepest-first" else next(ticket)
            heapq.heappush(queue, (priority, tie, total, after, actions + [action]))
    return []
