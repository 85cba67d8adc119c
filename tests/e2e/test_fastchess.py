"""The command lines of fastchess and cutechess-cli."""
import json
import re
import shlex

from arena import FIRST, PILE, ArenaCase, named, taker
from harness import BIN, ROOT, ask, mock, plywood
from system import own_cpus

# From fastchess's manual and from its and cutechess's issue threads. Only the engines and the paths
# are changed. The test adds instant agents, and of a long match plays one shard.
# Each has the number of games in its match, which an SPRT leaves open.
COMMANDS = {
    "-engine cmd=ENGINE name=Engine1 -engine cmd=ENGINE name=Engine2 -each tc=10+0.1 -rounds 200 "
    "-repeat -concurrency 4": 400,
    "-engine cmd=ENGINE name=Engine1 -engine cmd=ENGINE name=Engine2 -openings file=book.epd "
    "format=epd order=random -each tc=60+0.6 option.Hash=64 -rounds 200 -repeat "
    "-concurrency 4": 400,
    "-engine cmd=ENGINE name=Engine1 option.Threads=1 nodes=2000000 "
    "-engine cmd=ENGINE name=Engine2 "
    "option.Threads=2 nodes=1000000 -openings file=book.epd format=epd order=random -each tc=300+5 "
    "-resign movecount=3 score=600 -draw movenumber=34 movecount=8 score=20 -sprt elo0=0 elo1=2 "
    "alpha=0.05 beta=0.05 -rounds 100000 -concurrency 3 -pgnout notation=san nodes=true "
    "file=./games/sprt.pgn": None,
    "-quick cmd=ENGINE cmd=ENGINE book=book.epd": 50000,
    "-engine cmd=ENGINE name=random_move_1 -engine cmd=ENGINE name=random_move_2 -each tc=2+0.02s "
    "args='' -rounds 1 -repeat -concurrency 4 -openings file=book.epd format=epd order=random": 2,
    "-engine name=new cmd=ENGINE -engine name=old cmd=ENGINE -games 100 -each proto=uci tc=5+0.1 "
    "-openings file=book.epd format=epd order=random -concurrency 32 "
    "-pgnout file=self-play.pgn": 100,
    "-openings file=book.epd order=random start=567 -engine cmd=ENGINE name=Engine1 -engine "
    "cmd=ENGINE name=Engine2 -each proto=uci nodes=5000 dir=BIN -engine cmd=ENGINE name=Engine3 "
    "-each proto=uci nodes=5000 dir=BIN -rounds 4 -concurrency 4 -resign movecount=3 score=600 "
    "-pgnout file=fastchess.pgn nodes=true -ratinginterval 1 -log file=log level=trace -recover "
    "-tournament gauntlet": 16,
    "-openings file=book.epd -engine cmd=ENGINE name=Engine1 -engine cmd=ENGINE name=Engine2 -each "
    "proto=uci nodes=30000 dir=BIN -rounds 4 -concurrency 4 -resign movecount=3 score=600 -pgnout "
    "file=fastchess.pgn -ratinginterval 1 -log file=log -recover": 8,
    "-engine cmd=ENGINE name=a-100 -engine cmd=ENGINE name=a -each option.Hash=2 nodes=3000 "
    "-openings file=book.epd order=random -rounds 15 -games 1 -concurrency 14 -recover -sprt "
    "elo0=-3 elo1=3 alpha=0.05 beta=0.05": None,
    "-engine cmd=ENGINE name=stock1 -engine cmd=ENGINE name=stock2 -each tc=60 ponder -debug": 2,
}


class CommandLines(ArenaCase):
    def test_ten_of_them_run(self):
        self.write("book.epd", "2,2/0/2,2/0 s\n1,2/0/2,1/0 n - - 0 1\n")
        for command, total in COMMANDS.items():
            words = [word.replace("ENGINE", "ply-kalah").replace("BIN", str(BIN))
                     for word in shlex.split(command)]
            shard = ["-shard", "1/25000"] if total is None or total > 16 else []
            with self.subTest(command):
                records = self.play("kalah", *words, "-each", "option.Agent=first",
                                    "timemargin=60000", *shard)
                self.assertEqual({(r["reason"], r.get("total")) for r in records},
                                 {("rules", total)})
        self.assertIn("[Variant \"kalah\"]", (self.folder / "games" / "sprt.pgn").read_text())

    def test_what_exists_only_in_chess_says_so(self):
        for flags in (["-tb", "/syzygy"], ["-tbignore50"], ["-variant", "fischerandom"],
                      ["-variant", "atomic"], ["-each", "book=a.bin"], ["-check-mate-pvs"]):
            self.assertRefused(self.match("kalah", *flags), "only in chess")

    def test_what_has_no_effect_says_so(self):
        self.play("-variant", "kalah", *FIRST, "-show-latency", "-pgnout", "tbhits=true")
        self.assertRegex(self.done.stderr, "show-latency: it has no effect.*\n.*tbhits: it has no")

    def test_limits_as_fastchess_writes_them(self):
        clock = "go p1time 90000 p2time 90000 p1inc 100 p2inc 100"
        for keys, go in (("tc=90+0.1 nodes=0 plies=0 st=0", clock), ("tc=inf/90+0.1", clock),
                         ("tc=90s+0.1s", clock), ("tc=1.5:00+0.1", clock),
                         ("st=60.5s tc=0", "go movetime 60500"), ("nodes=0", "go nodes 0")):
            self.log.unlink(missing_ok=True)
            self.play(*PILE, *taker("A"), *taker("B"), "-each", *keys.split(), "-games", 1,
                      "-maxmoves", 1, "-log", self.log)
            self.assertIn(go, self.sent_to("A"), keys)

    def test_a_button_is_pressed_without_a_value_or_not_at_all(self):
        engine = f"cmd={mock('scripted.py', 1)}"
        self.play("kalah", "-engine", "name=A", engine, "option.Clear Hash=true", "-engine",
                  "name=B", engine, "option.Clear Hash=false", "-maxmoves", 1, "-log", self.log)
        self.assertEqual([{line for line in self.sent_to(name) if "Clear" in line}
                          for name in "AB"], [{"setoption name Clear Hash"}, set()])


class Schedules(ArenaCase):
    def games(self, names, *flags):
        records = self.play("kalah", *FIRST, *named(names), "-maxmoves", 1, *flags,
                            "-openings", f"file={self.write('book', chr(10).join('123456'))}")
        return " ".join(record["p1"] + record["p2"] + record["moves"][0] for record in records)

    def test_games_seats_and_openings(self):
        for names, flags, games in (
                ("AB", "-rounds 2 -games 2 -repeat", "AB1 BA1 AB2 BA2"),
                ("AB", "-games 4", "AB1 BA1 AB2 BA2"),
                ("AB", "-games 4 -repeat 4", "AB1 BA1 AB1 BA1"),
                ("AB", "-rounds 3 -games 1", "AB1 BA2 AB3"),
                ("AB", "-rounds 2 -games 1 -repeat", "AB1 BA1 AB2 BA2"),
                ("AB", "-rounds 3 -repeat -games 1", "AB1 BA1 AB2"),
                ("AB", "-noswap", "AB1 AB1"),
                ("AB", "-reverse -wait 1", "BA1 AB1"),
                ("ABCD", "-games 1 -tournament gauntlet -seeds 2", "AB1 AC1 AD1 BC1 BD1")):
            self.assertEqual(self.games(names, *flags.split()), games, flags)


class Adjudication(ArenaCase):
    def outcome(self, first, second, flags, *keys):
        record = self.play(*PILE, *taker("A", f"score={first}"), *taker("B", f"score={second}"),
                           *keys, "-each", "depth=1", "-games", 1, *flags.split())[0]
        return record["reason"], record["result"], len(record["moves"])

    def test_resigning(self):
        played_out, resign = ("rules", "p1win", 7), "-resign movecount=2 score=600"
        self.assertEqual(self.outcome("cp -600", "cp 0", resign), ("adjudication", "p2win", 3))
        self.assertEqual(self.outcome("cp -599", "cp 0", resign), played_out)
        self.assertEqual(self.outcome("cp -600", "cp 0", resign + " twosided=true"), played_out)
        self.assertEqual(self.outcome("mate -3", "cp -700", resign + " twosided=true", "whitepov"),
                         ("adjudication", "p2win", 4))

    def test_a_draw(self):
        draw = "-draw movenumber=3 movecount=2 score=10"
        self.assertEqual(self.outcome("cp 10", "cp -10", draw), ("adjudication", "draw", 6))
        self.assertEqual(self.outcome("cp 10", "mate 1", draw), ("rules", "p1win", 7))


class Processes(ArenaCase):
    def starts(self, *more):
        notes = self.folder / "notes"
        self.play(*PILE, *more, f"arg=note={notes}", *taker("B"), "-each", "depth=1")
        return [json.loads(line) for line in notes.read_text().splitlines()]

    def test_folder_arguments_and_restarts(self):
        mocks = ROOT / "tests" / "mocks"
        starts = self.starts("-engine", "arg=taker.py", "cmd=python3", f"dir={mocks}",
                             "args=a 'b c'", "arg=-x y", "restart=on")
        self.assertEqual([(folder, words[:3]) for folder, _, words in starts],
                         [(str(mocks), ["a", "b c", "-x y"])] * 3)  # one start is the trial

    def test_affinity(self):
        cpu = own_cpus()[-1]
        self.assertEqual(self.starts("-use-affinity", cpu, *taker("A"))[-1][1], [cpu])
        self.assertRefused(plywood("match", "kalah", "-use-affinity", "1000"), "not available")


class Files(ArenaCase):
    def test_pgn_holds_the_games_and_reads_back(self):
        games = self.play("kalah", "-each", "depth=2", "option.Hash=1", "option.TableSize=0",
                          "-engine", 'name=a"b', "-openings", "random=2", "-pgnout", "a.pgn", "fi",
                          "-epdout", "file=a.epd", "-event", "C", "up", "-maxmoves", 20)
        pgn = (self.folder / "a.pgn").read_text()
        self.assertEqual(re.findall(r'\[(?:Event|White) "(.*)"\]', pgn),
                         ["Cup", 'a\\"b', "Cup", "ply-kalah"])
        self.assertRegex(pgn, r"\n1\. (\d \{book\} ){2}2\. \d \{[-+]\d+\.\d\d/2 \d+\.\d{3}s\}")
        position = f"position startpos moves {' '.join(games[0]['moves'])}"
        self.assertEqual(ask("kalah", position, "query fen"),
                         ["response " + (self.folder / "a.epd").read_text().splitlines()[0]])
        again = self.play("kalah", *FIRST, "-openings", "file=a.pgn", "-maxmoves", 20)
        self.assertEqual(again[0]["moves"], games[0]["moves"])

    def test_ratings_at_intervals(self):
        self.play("kalah", *FIRST, "-rounds", 3, "-ratinginterval", 2, "-scoreinterval", 3)
        self.assertEqual([self.done.stdout.count(text) for text in ("Ptnml", "Score of")], [3, 3])
