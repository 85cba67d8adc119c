"""The README's commands, every --help, and bash completion."""
import re
import subprocess

from harness import BIN, GAMES, PATIENCE, ROOT, Case, plywood, run
from system import DEVICES, with_path


def subcommands():
    listing = plywood("--help").stdout.split("\nThe games")[0]
    return [name.split() for name in re.findall(r"^  ([a-z]+(?: [a-z]+)?) ", listing, re.M)]


class Manual(Case):
    def bash(self, script, stdin=""):
        return subprocess.run(["bash", "-o", "pipefail", "-c", script], input=stdin, text=True,
                              capture_output=True, timeout=PATIENCE, cwd=self.folder,
                              env=with_path(BIN))

    def test_the_commands_of_the_readme_work(self):
        blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.S)
        # The rest build, install and run these tests: scripts/test-install covers them.
        lines = [line for line in "".join(blocks).splitlines() if re.search(r"ply(wood |-)", line)]
        self.assertGreaterEqual(len(lines), 4)
        for line in lines:
            with self.subTest(line):
                self.assertNotEqual(self.assertSucceeds(self.bash(line, "quit\n")).stdout, "")

    def test_every_command_has_help_with_an_example(self):
        commands = subcommands()
        self.assertGreaterEqual(len(commands), 20)
        for words in commands:
            text = self.assertSucceeds(plywood(*words, "--help")).stdout
            self.assertIn(f"plywood {' '.join(words)}", text.split("Example")[1])
        for game in GAMES:
            self.assertIn(f"Example: ply-{game}", run(f"ply-{game}", "--help").stdout)

    def complete(self, line):
        words = line.split(" ")
        return self.bash(f". '{ROOT}/scripts/packaging/completion.bash'; COMP_WORDS=({line}); "
                         f"COMP_CWORD={len(words) - 1}; _plywood plywood '{words[-1]}' "
                         f"'{words[-2]}'; echo ${{COMPREPLY[*]}}").stdout.split()

    def test_completion(self):
        self.assertEqual(self.complete("plywood ma"), ["mankalah", "match"])
        self.assertEqual(self.complete("plywood connect "), ["clobber", "gobblet", "kgp"])
        self.assertEqual(self.complete("plywood match h"), ["hex"])
        self.assertEqual(self.complete("plywood match hex -ro"), ["-rounds"])
        self.assertEqual(self.complete("plywood connect kgp --to"), ["--token"])
        self.assertEqual(self.complete("plywood gtp --config hexg"), ["hexgui"])
        self.assertEqual(self.complete("plywood report "), [])


class Limits(Case):
    def test_endless_files_are_refused(self):
        for command in (["report"], ["sgf"], ["match", "hex", "-config"], ["play", "hex", "--load"],
                        ["sim", "hex"], ["connect", "clobber", "--course"]):
            with self.subTest(command):
                self.assertRefused(plywood(*command, f"{DEVICES}/zero"), "64 MiB")
        self.assertRefused(plywood("match", "hex", "-openings", f"file={DEVICES}/zero"), "64 MiB")
