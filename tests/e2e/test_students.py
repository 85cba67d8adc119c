"""Students' programs as they are really written, and what `plywood check` says of them."""
from classroom import AMPLE, ClassCase, student
from harness import plywood

WALKER = """from practica import joc
class Walker(joc.Viatger):
    def actua(self, percepcio):
        x, y = percepcio["AGENTS"][self.nom]
        taken = set(percepcio["PARETS"]) | set(percepcio["AGENTS"].values())
        return next((action, way) for action, far in (("MOURE", 1), ("BOTAR", 2))
                    for way, (dx, dy) in joc.Laberint.MOVS.items()
                    for to in [(x + far * dx, y + far * dy)]
                    if to not in taken and all(0 <= to[i] < percepcio["MIDA"][i] for i in (0, 1)))
"""
IDLE = """from practica import joc
class Viatger(joc.Viatger):
    def actua(self, percepcio):
        return "ESPERAR"
"""


class CheckCase(ClassCase):
    def check(self, game, path, status):
        done = plywood("check", path, "--game", game, "--each", *AMPLE)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout


class Labyrinth(CheckCase):
    def test_the_agent_that_main_makes_plays_however_it_is_imported(self):
        for main in ["from practica import mine as agent\nagent.Walker()",
                     "from practica import (\n  agent,\n  mine as m)\n[m.Walker()] # agent.V()",
                     "from practica.agent import Viatger\nfrom .mine import Walker as W\nW()",
                     "import practica.mine, practica.agent\npractica.mine.Walker()"]:
            folder = self.hand_in({"__main__.py": main, "agent.py": IDLE, "mine.py": WALKER + IDLE})
            self.assertRegex(self.check("labyrinth", folder, 0), r"is mine\.py\n")

    def test_the_other_exercises_of_a_fork_are_passed_over(self):
        folder = self.hand_in({
            "src/monedes/agent.py": "class Other:\n  def actua(self, percepcio): return 'GIRAR'",
            "src/monedes/__main__.py": "from monedes import agent\nagent.Other()",
            "src/practica/agent.py": WALKER})
        self.assertIn("src/practica/agent.py", self.check("labyrinth", folder, 0))
        done = plywood("check", f"{folder} class=Walker", "--proto", "uib", "--each", *AMPLE)
        self.assertIn("src/practica/agent.py", self.assertSucceeds(done).stdout)

    def test_an_agent_of_the_last_edition_is_told_so(self):
        folder = self.hand_in({"agent.py": f"from practica.joc import Accions\n{IDLE}"})
        self.assertRegex(self.check("labyrinth", folder, 1), r"2024 edition.*is agent\.py")


class Causes(CheckCase):
    def test_an_exception_with_a_long_message_keeps_its_name(self):
        self.needs("javac")
        source = self.write("Window.java", "public class Window { public static void main("
                            'String[] words) { Integer.parseInt("no\\ndisplay"); } }')
        self.assertRegex(self.check("clobber", source, 1),
                         r"NumberFormatException.*no display.* at Window.main\(Window.java:1\)")

    def test_a_missing_symbol_is_named(self):
        self.needs("javac")
        java = "public class Typo { public static void main(String[] words) { movez(words); } }"
        self.assertIn("cannot find symbol: method movez",
                      self.check("clobber", self.write("Typo.java", java), 1))
        self.assertRegex(self.check("gobblet", self.write(
            "typo.c", "int movez(void); int main(void) { return movez(); }"), 1),
            "undefined reference.*movez")


class Arguments(ClassCase):
    def test_a_kalah_program_finds_its_depth_in_argv(self):
        program = self.write("ai.py", student(top="import sys; assert sys.argv[1:] == ['3']"))
        self.match("kalah", "-engine", "name=s", "proto=uw", f"cmd={program} {{depth}}", "depth=3",
                   "-engine", "name=ours", "depth=1")
        self.assertEqual(self.finishers(), {"s", "ours"})
