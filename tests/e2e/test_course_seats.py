"""Students' own course programs as players: proto=moderator, manager and uib."""
import csv
import re
import socket
import subprocess

from classroom import AMPLE, SHIPPED, ClassCase, student, zipped
from harness import BIN, PATIENCE, ROOT, mock, plywood, read_records
from system import SOCKETS_IN_C, with_path

# Stands in for the course's classes: like them, it finds the server and the board in config/.
GAME_PLAYER = """package game;
import java.io.*;
import java.util.*;
public abstract class GamePlayer {
    protected int rows, cols;
    protected abstract String move(String state, char own);
    public void compete() throws IOException {
        Properties keys = new Properties();
        keys.load(new FileReader("config/tournament.txt"));
        keys.load(new FileReader("config/Clobber.txt"));
        rows = Integer.parseInt(keys.getProperty("ROWS"));
        cols = Integer.parseInt(keys.getProperty("COLS"));
        java.net.Socket server = new java.net.Socket(keys.getProperty("HOST"),
                                                     Integer.parseInt(keys.getProperty("PORT")));
        Scanner in = new Scanner(server.getInputStream());
        PrintWriter out = new PrintWriter(server.getOutputStream(), true);
        out.println("nick\\nSTOCHASTIC");
        char own = 0;
        for (String line; !(line = in.nextLine()).equals("DONE");) {
            if (line.equals("START")) {
                own = in.nextLine().equals("HOME") ? 'W' : 'R';
                out.println("hello");
            } else if (line.equals("MOVE")) {
                in.nextLine();
                out.println(move(in.nextLine(), own));
            }
        }
    }
}"""

TEAM = """package clobber; // public class Wrong {, caf\xe9
public class Team extends game.GamePlayer {
    protected String move(String state, char own) {
        MISTAKE
        for (int i = 0; i < rows * cols; i++)
            for (int j = 0; j < rows * cols; j++)
                if (Math.abs(i / cols - j / cols) + Math.abs(i % cols - j % cols) == 1
                        && state.charAt(i) == own && state.charAt(j) == 'W' + 'R' - own)
                    return (rows - 1 - i / cols) + " " + i % cols + " "
                         + (rows - 1 - j / cols) + " " + j % cols;
        return "";
    }
    public static void main(String[] args) throws Exception { new Team().compete(); }
}"""

C_CLIENT = SOCKETS_IN_C + r"""
#include <string.h>
int main(void) {
    START_SOCKETS;
    struct sockaddr_in to = {AF_INET, htons(9999)};
    to.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    connect(fd, (struct sockaddr *)&to, sizeof to);
    send(fd, "NAME c\n", 7, 0);
    for (char line[99], *end = line; recv(fd, end, 1, 0) > 0; end = *end == '\n' ? line : end + 1) {
        const char *answer = *line == 'S' ? "READY\n" : *line == 'G' ? "resign\n" : "";
        if (*end == '\n')
            send(fd, answer, strlen(answer), 0);
    }
}"""

AGENT = """from P1 import joc
from P1.estat import step
class Viatger(joc.Viatger):
    def __init__(self, depth=None):
        super().__init__()
        self.depth = depth
    def actua(self, percepcio):
        assert percepcio["TORN"] == self.nom
        return step(percepcio, self.nom)
"""

STATE = """from P1.joc import Laberint
def step(percept, name):
    (x, y), (width, height), goal = percept["AGENTS"][name], percept["MIDA"], percept["DESTI"]
    closed = percept["PARETS"] | set(percept["AGENTS"].values())
    steps = [(abs(to[0] - goal[0]) + abs(to[1] - goal[1]), verb, way)
             for verb, reach in (("MOURE", 1), ("BOTAR", 2))
             for way, (dx, dy) in Laberint.MOVS.items() for to in [(x + reach * dx, y + reach * dy)]
             if 0 <= to[0] < width and 0 <= to[1] < height and to not in closed]
    return min(steps)[1:]
"""


def team(mistake=""):
    return TEAM.replace("MISTAKE", mistake).encode("cp1252")


class SeatCase(ClassCase):
    def needs_port(self, port):
        """Without a sandbox the clients use the machine's port, which only we may then have."""
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            self.skipTest(f"port {port} is in use")

    def course_classes(self):
        self.needs("javac")
        course = self.hand_in({"GamePlayer.java": GAME_PLAYER}, "moderator/bin")
        subprocess.run(["javac", "-d", course, course / "GamePlayer.java"], check=True)
        return course

    def study(self, game, *keys):
        done = self.assertSucceeds(plywood(
            "study", game, "--out", self.folder / "study", "--rounds", 1, "--positions", 1,
            "--depth", 1, "--deepest", 2, "--engine", "name=mine", "starttime=100000", *keys))
        return done

    def table(self, name):
        with open(self.folder / "study" / f"{name}.csv", encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))


class Moderator(SeatCase):
    def test_java_files_are_compiled_against_the_course_s_classes(self):
        course = self.course_classes()
        done = self.match("clobber", "-classpath", course, "-rules", "Rows=4", "Cols=3",
                          "-entrants", self.write("all.zip", zipped({
                              "ann_1_11_Team-1.java": team(), "bo_2_12_Team.java": team("int x"),
                              "cy_3_13_Team.java": team("int[] a = {}; a[5]++;")})),
                          "-engine", "name=ours", "depth=1")
        self.assertEqual(self.finishers(), {"ann", "ours"}, done.stdout)
        self.assertRegex(done.stdout, "bo did not load.*Team.java:4: error: ';' expected")
        self.assertRegex(done.stdout, r"cy did not load.*ArrayIndexOutOfBounds.*\(Team.java:4\)")

    def test_clients_without_a_sandbox_take_turns_at_the_port(self):
        self.needs_port(32101)
        self.match("clobber", "-each", "proto=moderator", f"cmd={mock('clobber_client.py')}",
                   "-engine", "name=a", "-engine", "name=b", "-rounds", 2, "-openings", "random=3")
        self.assertEqual([record["reason"] for record in self.records], ["rules"] * 4)

    def test_a_study_gives_the_depth_in_the_command(self):
        self.needs_sandbox()
        client = self.hand_in({"client.py": (ROOT / "tests/mocks/clobber_client.py").read_text()})
        self.study("clobber", "proto=moderator", f"cmd=python3 {client}/client.py {{depth}}",
                   "sandbox=on", f"stderr={self.folder}/errors")
        self.assertGreater(float(self.table("cost-by-depth")[0]["mine ms"]), 0)
        self.assertIn("arguments: 3\n", (self.folder / "errors").read_text())
        self.assertEqual({row["Forfeits"] for row in self.table("baselines")}, {"0"})


class Manager(SeatCase):
    def test_the_samples_play_legally_two_games_at_once(self):
        self.needs("javac")
        folder = self.hand_in({"python.py": (SHIPPED / "random_client.py").read_text(),
                               "java.java": (SHIPPED / "RandomClient.java").read_text()})
        done = self.match("gobblet", "-openings", "random=3", "-rounds", 2, "-entrants", folder)
        self.assertEqual([record["reason"] for record in self.records], ["rules"] * 4, done.stdout)

    def test_c_and_scripts_are_clients_too(self):
        sample = (SHIPPED / "random_client.py").read_text()
        done = self.match("gobblet", "-entrants", self.hand_in({
            "c.c": C_CLIENT, "script/run": "#!/usr/bin/env python3\nimport a\na.main()",
            "script/a.py": sample, "script/b.py": sample, "lost.py": "print('no network today')",
            "crash.py": sample.replace("return random", "return 1 / 0 or random")}))
        self.assertEqual({record["reason"] for record in self.records
                          if {record["p1"], record["p2"]} == {"c", "script"}}, {"resign"})
        self.assertRegex(done.stdout, "crash did not load.*ZeroDivisionError")
        self.assertRegex(done.stdout, "lost did not load.*never connected to port 9999")

    def test_a_person_plays_a_client(self):
        self.needs_port(9999)
        done = plywood("play", "gobblet", "--engine", "proto=manager", "starttime=100000",
                       f"cmd={SHIPPED}/random_client.py", stdin="5111\nquit\n")
        self.assertRegex(self.assertSucceeds(done).stdout, r"\b6[123][1-4][1-4]\b")


class Simulator(SeatCase):
    PACKAGE = {"P1/__main__.py": "from P1 import agent, agent_dfs, joc\n"
                                 "agents = [agent.Viatger()]  # agent_dfs.Viatger()",
               "P1/agent.py": AGENT, "P1/estat.py": STATE, "P1/joc.py": "import no_pygame_here",
               "P1/agent_dfs.py": "class Viatger:\n  def actua(self, percepcio): return 'NO'"}

    def test_the_agent_that_main_imports_plays(self):
        done = self.match("labyrinth", "-rounds", 3, "-entrants", self.hand_in({
            "ann.zip": zipped(self.PACKAGE), "bo.zip": zipped(self.PACKAGE),
            "cy.py": self.PACKAGE["P1/agent_dfs.py"]}))
        self.assertEqual(self.finishers(), {"ann", "bo"})
        self.assertRegex(done.stdout, r"cy did not load.*actua\(\) returned 'NO'")

    def test_a_study_times_an_agent_that_takes_no_depth(self):
        self.study("labyrinth", "proto=uib", f"cmd={self.hand_in(self.PACKAGE)}", *AMPLE)
        self.assertGreater(float(self.table("cost-a-move")[0]["Mean ms"]), 0)

    def test_an_agent_walks_in_the_simulator(self):
        done = plywood("sim", "labyrinth", self.write("board.txt", "A#.\n##.\n..D\n"), "--engine",
                       "proto=uib", f"cmd={self.hand_in(self.PACKAGE)}", "name=mine", *AMPLE)
        self.assertRegex(self.assertSucceeds(done).stdout,
                         r"Agent mine\nStep 1: je .*\nStep 2: js ")

    def test_keywords_go_to_the_constructor(self):
        agent = self.hand_in(self.PACKAGE) / "P1" / "agent.py"
        for keyword, status in ("depth=3", 0), ("deep=3", 1):
            done = plywood("check", f"{agent} {keyword}", "--proto", "uib", "--each", *AMPLE)
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)


class Depths(SeatCase):
    def test_an_engine_that_ignores_the_depth_is_listed_at_its_real_one(self):
        deaf = mock("filter.py", "go depth 4", BIN / "ply-kalah")
        done = self.study("kalah", f"cmd={deaf}", "option.Agent=alphabeta")
        self.assertIn("mine ignores the depth", done.stderr)
        costs = self.table("cost-by-depth")
        self.assertEqual((len(costs), costs[1]["mine nodes"]), (4, costs[1]["alphabeta nodes"]))
        self.assertEqual(self.table("cost-a-move")[0]["Depth"], "4.0")


class TournamentPage(SeatCase):
    def download(self, name, file, content, students=("Ann", "Bo")):
        self.write(name, zipped({f"{student}_{100 + i}_assignsubmission_file_/{file}": content
                                 for i, student in enumerate(students)}))

    def test_its_commands_take_a_class_from_the_download_to_the_grades(self):
        self.course_classes()
        homework = zipped({"ai.py": student()})
        self.write("hw3.zip", homework)
        self.download("submissions.zip", "hw3.zip", homework, ("Ann", "Bo", "Cy"))
        self.download("submissions-late.zip", "hw3.zip", homework, ("Ann", "Bo", "Cy", "Di"))
        self.download("clobber.zip", "Team.java", team())
        self.download("gobblet.zip", "team.py", (SHIPPED / "random_client.py").read_text())
        self.download("labyrinth.zip", "P1.zip", zipped(Simulator.PACKAGE))
        page = (ROOT / "docs" / "courses" / "tournament.md").read_text()
        for line in "".join(re.findall(r"```sh\n(.*?)```", page, re.S)).splitlines():
            self.assertSucceeds(subprocess.run(
                line, shell=True, cwd=self.folder, capture_output=True, text=True, timeout=PATIENCE,
                env=with_path(BIN)))
        for name, games in ("games", 12), ("clobber", 2), ("gobblet", 2), ("labyrinth", 6):
            records = read_records(self.folder / f"{name}.jsonl")
            self.assertEqual(len(records), games)
            self.assertIn("rules", {record["reason"] for record in records})
        self.assertRegex((self.folder / "grades.csv").read_text(), "103.*Di|Di.*103")
        self.assertIn("Di", (self.folder / "standings.html").read_text())
