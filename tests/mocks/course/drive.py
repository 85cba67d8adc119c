"""Plays the Python agent from percepts made of a board, by the course simulator's rules.

Usage: python -m course.drive BOARD [ARGUMENTS-AS-JSON]. Prints the actions and who arrived.
"""
import json
import sys
from types import MappingProxyType

from . import plywood_agent

WAYS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "O": (-1, 0)}


def main(board, arguments="{}"):
    rows = board.split("/")
    cells = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    walls = {cell for cell in cells if cells[cell] in "#X"}
    goal = next(cell for cell in cells if cells[cell] in "DX")
    places = dict(sorted((cells[cell], cell) for cell in cells if cells[cell] in "ABC"))
    agents = [plywood_agent.Viatger(name, **json.loads(arguments)) for name in places]
    actions = []
    while actions[-len(agents):] != ["ESPERAR None"] * len(agents):
        agent = agents[len(actions) % len(agents)]
        verb, way = agent.actua(percepcio={
            "PARETS": frozenset(walls), "DESTI": goal, "AGENTS": MappingProxyType(places),
            "MIDA": (len(rows[0]), len(rows))})
        actions.append(f"{verb} {way}")
        if verb == "ESPERAR":
            continue
        assert goal not in places.values(), "acted after the end"
        reach = {"MOURE": 1, "BOTAR": 2, "POSAR_PARET": 1}[verb]
        x, y = places[agent.nom]
        target = x + reach * WAYS[way][0], y + reach * WAYS[way][1]
        assert target in cells and target not in walls | set(places.values()), actions
        walls.add(target if verb == "POSAR_PARET" else (x, y))
        if verb != "POSAR_PARET":
            places[agent.nom] = target
    print(json.dumps({"actions": actions, "home": [who for who in places if places[who] == goal]}))


main(*sys.argv[1:])
