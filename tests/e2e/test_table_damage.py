"""Nothing is reported or saved from a table file that changes under an engine."""
import contextlib
import os
import random
import signal

from harness import BIN, PATIENCE, Case, ask
from system import EXE

CHANGED = "was changed while in use"
ENDLESS = {"kalah": "4,4,4,4,4,4/0/4,4,4,4,4,4/0 s", "clobber": "PpPpPp/pPpPpP/" * 3 + "PpPpPp w"}
QUICK = {"kalah": "3,2,3,0,0,2/0/3,0,2,1,3,2/0 s", "clobber": "PpPpP/pPpPp/PpP1P w"}


def copy_back(path, _):
    path.write_bytes(path.read_bytes())


def truncate(path, chance):
    os.truncate(path, path.stat().st_size // chance.choice([2, 10, 100]))


def scribble(path, chance):
    size = path.stat().st_size
    with open(path, "r+b") as file:
        file.seek(chance.randrange(size // 2))
        file.write(chance.randbytes(size // 3))


def scribble_and_set_the_date_back(path, chance):
    before = path.stat()
    scribble(path, chance)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


DAMAGES = (copy_back, truncate, scribble, scribble_and_set_the_date_back)

# A sanitizer stops an engine that reads garbage, before the engine can say why.
SANITIZED = b"__asan_init" in (BIN / f"ply-clobber{EXE}").read_bytes()


class Damage(Case):
    def options(self, size=1):
        return f"setoption name TablePath value {self.folder}", \
            f"setoption name TableSize value {size}", "setoption name Hash value 1"

    def engine_with_tables(self, game):
        """The engine, and the largest file that it has mapped."""
        engine = self.start(f"ply-{game}")
        engine.send(*self.options(), "build", "query game")
        engine.until("response")
        path = max(self.folder.glob(f"{game}*"), key=os.path.getsize)
        path.chmod(0o644)
        return engine, path

    def while_frozen(self, engine, action):
        engine.process.send_signal(signal.SIGSTOP)
        os.waitpid(engine.process.pid, os.WUNTRACED)
        action()
        engine.process.send_signal(signal.SIGCONT)

    def test_a_search_ends_with_an_error_and_no_answer(self):
        for game, fen in ENDLESS.items():
            for seed, damage in enumerate(DAMAGES[:2] if SANITIZED else DAMAGES):
                engine, path = self.engine_with_tables(game)
                engine.send(f"position fen {fen}", "go infinite")
                engine.until("info depth")
                self.while_frozen(engine, lambda: damage(path, random.Random(seed)))
                with contextlib.suppress(BrokenPipeError):
                    engine.send("stop")
                self.assertEqual(engine.finish(), 1)
                self.assertIn(f"{path} {CHANGED}", engine.seen[-1])
                self.assertNotIn("bestmove", "".join(engine.seen))

    def test_between_searches_it_does_no_harm(self):
        for game, fen in QUICK.items():
            solve = f"position fen {fen}", "eval", "go solve"
            [right] = [line for line in ask(game, *self.options(0), *solve) if "solved" in line]
            for seed, damage in enumerate(DAMAGES):
                engine, path = self.engine_with_tables(game)
                damage(path, random.Random(seed))
                engine.send(*solve)
                self.assertIn(right, engine.until("bestmove"))

    def test_chmod_link_mv_and_rm_do_no_harm(self):
        engine, path = self.engine_with_tables("kalah")
        engine.send("go infinite")
        engine.until("info depth")
        first, second, third = sorted(self.folder.iterdir())[:3]
        path.chmod(0o400)
        os.link(first, self.folder / "link")
        self.write("other", "other").rename(second)
        third.unlink()
        engine.send("stop")
        engine.until("bestmove")

    def test_no_table_is_built_from_a_changed_one(self):
        ask("kalah", *self.options(), "build")
        path = max(self.folder.iterdir(), key=os.path.getsize)
        path.chmod(0o644)
        engine = self.start("ply-kalah")
        engine.send(*self.options(9000), "build")
        engine.until("built the endgame table")
        saved = set()

        def damage():
            saved.update(each.name.removesuffix(".part") for each in self.folder.iterdir())
            copy_back(path, None)
        self.while_frozen(engine, damage)
        self.assertEqual(engine.process.wait(PATIENCE), 1)
        engine.until(CHANGED)
        self.assertLessEqual({each.name for each in self.folder.glob("*.table")}, saved)
