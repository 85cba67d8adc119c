"""What the arena's tests share."""
import json

from harness import Case, mock, plywood, read_records

FIRST = ["-each", "option.Agent=first", "option.Hash=1", "depth=1"]
PILE = ["pile", "-referee", mock("pile.py")]


def taker(name, *habits):
    """The flag for a player of the game PILE."""
    return ["-engine", f"name={name}", f"cmd={mock('taker.py', *habits)}"]


def named(names):
    return [word for name in names for word in ("-engine", f"name={name}")]


class ArenaCase(Case):
    def setUp(self):
        super().setUp()
        self.out = self.folder / "games.jsonl"
        self.log = self.folder / "log"

    def match(self, *arguments, **options):
        return plywood("match", *arguments, "-out", self.out, cwd=self.folder, **options)

    def play(self, *arguments, **options):
        """Plays a new match, or goes on with one after -resume. Returns the games that it added."""
        if "-resume" not in arguments:
            self.out.unlink(missing_ok=True)
        before = len(read_records(self.out)) if self.out.exists() else 0
        self.done = self.assertSucceeds(self.match(*arguments, **options))
        return sorted(read_records(self.out)[before:], key=lambda record: record["index"])

    def report(self, *arguments):
        return self.assertSucceeds(plywood("report", *(arguments or [self.out]))).stdout

    def standings(self, *paths):
        return json.loads(self.report(*(paths or [self.out]), "--format", "json"))

    def sent_to(self, name):
        """The lines that -log shows were sent to a player."""
        return [line.split(" < ", 1)[1] for line in self.log.read_text().splitlines()
                if f" {name} < " in line]
