"""Calls a student's agent as the course's simulator does, for `proto=uib`.

Usage: uib_seat.py FILE [class=NAME] [KEYWORD=VALUE...]. The keywords go to the agent's constructor.
The course's `joc` opens a window with pygame, so the agent is given a stand-in for it.
"""
from __future__ import annotations

import ast
import importlib.util
import inspect
import re
import sys
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from student_seat import BadMove, BadSubmission, import_file, main, shown

ACTIONS = {"MOURE": "m", "BOTAR": "j", "POSAR_PARET": "w"}
DIRECTIONS = {"N": "n", "E": "e", "S": "s", "O": "w"}
WAYS = {"N": (0, -1), "O": (-1, 0), "S": (0, 1), "E": (1, 0)}


class Viatger:
    """The base class of agents."""

    def __init__(self, nom: str | None = None) -> None:
        self.nom = nom or "Agent 1"


def add_module(name: str, **members: Any) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(members)
    return module


def missing_from_joc(name: str) -> Any:
    if name == "Accions":
        raise BadSubmission("the agent is for the course's 2024 edition, which has joc.Accions; "
                            "Plywood plays the 2025 edition, whose actions are strings")
    raise AttributeError(f"Plywood's stand-in for joc has no '{name}'")


def stand_in_for_course(folder: Path) -> str:
    """Makes the folder the course's package, whatever the student calls it. Returns one name."""
    joc = add_module("joc", Viatger=Viatger, Laberint=SimpleNamespace(MOVS=WAYS),
                     __getattr__=missing_from_joc)
    sources = "\n".join(path.read_text(errors="replace") for path in folder.glob("*.py"))
    used = re.findall(r"(?m)^\s*(?:from|import) (\w+)(?:\.joc\b| import .*\bjoc\b)", sources)
    for package in {"practica", "P1", *used} - {"iaLib"}:
        add_module(package, __path__=[str(folder), str(folder.parent)], joc=joc)
        sys.modules[f"{package}.joc"] = joc
    for library in ("pygame", "iaLib"):  # an agent needs them only to draw itself
        if library in sources and not importlib.util.find_spec(library):
            from unittest.mock import MagicMock
            sys.modules[library] = MagicMock()
    sys.path.append(str(folder.parent))
    return "practica"


def names_called_in(path: Path) -> set[str]:
    try:
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
    except (OSError, SyntaxError, ValueError):
        return set()
    real = {node.asname: node.name for node in nodes if isinstance(node, ast.alias)}
    called = (ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call))
    return {real.get(name, name).rpartition(".")[2] for name in called}


def agent_class(module: ModuleType, wanted: str | None, made: set[str]) -> Any:
    """The class with a method `actua` that is wanted, or else is made, or else comes last."""
    classes = {name: value for name, value in vars(module).items()
               if inspect.isclass(value) and value.__module__ == module.__name__
               and hasattr(value, "actua") and wanted in (None, name)}
    if not classes:
        raise BadSubmission(f"there is no class {wanted or 'in the file'} with a method actua")
    return classes[max(reversed(classes), key=made.__contains__)]


def value_of(text: str) -> Any:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return text


def percept(fen: list[str], name: str) -> dict[str, Any]:
    rows = fen[0].split("/")
    cells = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    places = sorted((symbol.upper(), cell) for cell, symbol in cells.items() if symbol in "ABab")
    rival = "Agent 2" if name != "Agent 2" else "Agent 1"
    return {"PARETS": {cell for cell in cells if cells[cell] in "#X"},
            "DESTI": next(cell for cell in cells if cells[cell] in "DXab"),
            "AGENTS": {name if side == fen[1] else rival: cell for side, cell in places},
            "MIDA": (len(rows[0]), len(rows)), "TORN": name}


class Simulator:
    def __init__(self, program: Path, arguments: list[str]) -> None:
        words = dict(word.partition("=")[::2] for word in arguments)
        module = import_file(f"{stand_in_for_course(program.parent)}.{program.stem}", program)
        self.agent_class = agent_class(module, words.pop("class", None),
                                       names_called_in(program.with_name("__main__.py")))
        self.keywords = {key: value_of(text) for key, text in words.items()}
        self.agent: Any = None

    def hear(self, command: str) -> None:
        if command == "uginewgame":
            self.agent = None

    def new_agent(self, fen: list[str]) -> Any:
        """The simulator's agents are named for their turn, unless they name themselves."""
        name = "Agent 1" if fen[1] == "A" else "Agent 2"
        size = percept(fen, name)["MIDA"]
        offered = {"nom": name, "mida": size, "mida_taulell": size}
        wanted = offered.keys() & inspect.signature(self.agent_class).parameters
        agent = self.agent_class(**{key: offered[key] for key in wanted} | self.keywords)
        if getattr(agent, "nom", "Agent 1") == "Agent 1":
            agent.nom = name
        return agent

    def move(self, fen: list[str], limits: dict[str, str]) -> str:
        self.agent = self.new_agent(fen) if self.agent is None else self.agent
        choice = self.agent.actua(percepcio=percept(fen, self.agent.nom))
        action, way, *_ = map(str, (*choice, None, None) if isinstance(choice, tuple)
                              else (choice, None))
        if action == "ESPERAR":
            return "pass"
        if action not in ACTIONS or way not in DIRECTIONS:
            raise BadMove(f"actua() returned {shown(choice)}, which is no action")
        return ACTIONS[action] + DIRECTIONS[way]


if __name__ == "__main__":
    main(Simulator)
