"""Stands in for the course's module: the base class that the Python agent looks for."""


class Viatger:
    def __init__(self, nom="Agent 1"):
        self.nom = nom
