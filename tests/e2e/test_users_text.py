"""Arguments and file names stay text on every system, whatever they hold."""
import ast
import shlex

from classroom import ClassCase, student, zipped
from harness import BIN, plywood
from system import WINDOWS, write_launcher

RECORDER = ("import subprocess, sys\nopen(sys.argv[0] + '.seen', 'w').write(ascii(sys.argv[1:]))\n"
            f"subprocess.call({str(BIN / 'ply-kalah')!r})\n")


class UsersText(ClassCase):
    def play(self, *command):
        return plywood("match", "kalah", "-engine", f"cmd={shlex.join(map(str, command))}",
                       "-engine", "cmd=ply-kalah", "-each", "depth=1", "starttime=100000",
                       "-rounds", 1, "-games", 1, "-maxmoves", 2)

    def seen(self):
        return ast.literal_eval((self.folder / "my bot.py.seen").read_text())

    def test_arguments_reach_a_script_whole(self):
        words = ["a b", 'say "hi"', "c:\\my dir\\", '\\\\"', "", "*", "%PATH%", "Zoë's", "a&b"]
        self.assertSucceeds(self.play("python3", self.write("my bot.py", RECORDER), *words))
        self.assertEqual(self.seen(), words)

    def test_arguments_pass_through_a_launcher_or_are_refused(self):
        script = self.write("my bot.py", RECORDER)
        launcher = write_launcher(self.folder / "my launcher",
                                  'python "%~dp0my bot.py" %*' if WINDOWS
                                  else f'python3 "{script}" "$@"')
        words = ["a&echo b", "x>y", "(c)"]
        self.assertSucceeds(self.play(launcher, *words))
        self.assertEqual(self.seen(), words)
        if WINDOWS:
            self.assertIn("cannot hold", self.play(launcher, '"&echo %PATH%').stderr)

    def test_a_submission_may_hold_names_that_windows_forbids(self):
        odd = dict.fromkeys(["notes: why?.txt", "aux.txt", "end./blank ", "ai.py:hidden"], "x")
        archive = self.write("ann.zip", zipped({"ai.py": student(), **odd}))
        self.match("kalah", "-engine", "name=ann", "proto=uw", f"cmd={archive}", "-engine",
                   "name=ours", "option.Agent=first", "-rounds", 1, "-games", 1, "-maxmoves", 2)
        self.assertIn("ann", self.finishers())

    def test_no_file_of_a_submission_replaces_another(self):
        twins = ["Data.txt", "data.txt"] if WINDOWS else ["a/b\\c.txt", "a/b/c.txt"]
        archive = self.write("ann.zip", zipped({"ai.py": student(), **dict.fromkeys(twins, "x")}))
        done = plywood("match", "kalah", "-engine", "name=ann", "proto=uw", f"cmd={archive}",
                       "-engine", "option.Agent=first", "-rounds", 1, "-maxmoves", 2)
        self.assertIn(f"two of its files would both be '{twins[1]}'", done.stdout + done.stderr)
