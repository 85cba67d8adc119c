"""The site that needs no server: make site && scripts/test-browser discover -s static"""
import atexit
import functools
import gzip
import json
import random
import re
import shutil
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

from browser import BrowserCase, after, ask, board, record
from firefox import Firefox
from harness import GAMES
from static_host import SITE, StaticHost, ask_module, evaluate

SMALL_BOARDS = {"kalah": {"Holes": 3, "Stones": 2}, "clobber": {"Rows": 3, "Cols": 3},
                "gobblet": {}, "hex": {"Size": 3}, "labyrinth": {"Size": 5}}

HEX = {"game": "hex", "rules": {"Size": "3"}, "start": ".../.../... b", "moves": ["b2", "a1"]}
PATH = {**HEX, "rules": {"Size": "3", "Mode": "path"}, "moves": []}
MAZE = {"game": "labyrinth", "rules": {"Size": "6", "BoardSeed": "4"}, "moves": []}
SGF = "(;FF[4]GM[11]CA[{}]SZ[5]PB[{}];B[a1]C[why](;W[b2])(;W[c3]))"

# The route, its query and its body.
CALLS = [
    *[("trace", {}, {"game": game, "moves": []}) for game in [*GAMES, "chess"]],
    *[("trace", {}, line) for line in (HEX, MAZE, {**HEX, "moves": ["b2", "b2"]},
                                       {**HEX, "rules": {"Hash": "9"}}, {**HEX, "start": "x\ny"})],
    ("export", {}, {**HEX, "p1": "Zoë", "as": "sgf"}),
    *[("run", {}, {**PATH, "agent": agent}) for agent in ("astar", "best", "nobody")],
    *[("import", {}, SGF.format(charset, name).encode(charset)) for charset, name in (
        ("UTF-8", "Zoë"), ("ISO-8859-1", "Zoë"), ("Shift_JIS", "表"), ("UTF-16", "Zoë"))],
    *[("import", {"game": game}, text.encode()) for game, text in (
        ("hex", "<https://hexworld.org/board/%235%2Ca1b2>"), ("hex", "0\nR B\n0 0 B\n0 B\nR"),
        ("labyrinth", "A . #\n. . D\n"), ("kalah", "3, 1 / 0 / 1, 1 / 0 s"), ("hex", ""))],
    ("import", {"name": "many"}, "".join(record(index) for index in range(60)).encode()),
    *[("records", {"file": "", **query}, None) for query in ({}, {"game": "41"}, {"game": "60"})],
]


@functools.cache
def firefox():
    page = Firefox()
    atexit.register(page.driver.quit)
    page.emulate()
    return page


def without_times(text):
    return re.sub(r' (nps|time) \d+|\["ms","[^"]*"\]|"file":"\w+"', "", text)


class SiteCase(BrowserCase):
    def host(self, *arguments, **options):
        host = StaticHost(*arguments, **options)
        self.addCleanup(host.close)
        return host

    def page(self):
        page = self.browser()
        # Stop makes a request fail, and so does a host that has gone or refuses a file.
        self.addCleanup(self.assertOnlyRefusals, page, "net::ERR", "404")
        return page

    def wait_until_kept(self, page):
        page.until(lambda: page.script("return navigator.serviceWorker.controller !== null"))

    def play_a_move(self, page, address, game):
        page.open(f"{address}#play?game={game}&level=1")
        while not page.moves():
            page.click(".spot.open, .spot.dotted")


class InEachBrowser:
    def play_to_the_end(self, page):
        chance = random.Random(1)
        while (spots := page.until(lambda: page.script("""
                if (document.querySelector('#status.over')) return 'over';
                return [...document.querySelectorAll('.spot.open, .spot.dotted')]
                    .map(each => each.dataset.spot)"""))) != "over":
            page.play(chance.choice(spots))

    def test_every_game_is_played_reopened_and_reviewed(self):
        address, page = self.host().address, self.page()
        for game, rules in SMALL_BOARDS.items():
            page.start(address, game, "engine", level1=10, movetime=100, **rules)
            start = page.fen()
            self.play_to_the_end(page)
            moves, status = page.moves(), page.texts("#status")
            self.assertEqual(after("response", ask(
                game, f"position fen {start} moves {' '.join(moves)}", "query fen",
                "query gameover")), [page.fen(), "true"])
            page.reload()
            page.until(lambda: (page.moves(), page.texts("#status")) == (moves, status))
            page.press("Review")
            page.find("#tally p")
            page.until(lambda: "review=" not in page.driver.current_url)
            page.reload("evals")
            page.find(".graph polyline")
            self.assertEqual(page.moves(), moves)

    def test_each_module_searches_as_the_program_does(self):
        page = self.page()
        page.open(self.host().address)
        modules = sorted(path.name for path in SITE.glob("ply-*.wasm"))
        self.assertEqual({re.split("[-.]", name)[1] for name in modules}, set(GAMES))
        for module in modules:
            game = re.split("[-.]", module)[1]
            commands = ["setoption name OwnBook value false", "setoption name Seed value 1",
                        *["setoption name TableSize value 0"] * (game in ("kalah", "clobber")),
                        "go nodes 40" if game == "hex" else "go nodes 5000", "eval"]
            answers = [[without_times(line) for line in lines] for lines in (
                ask_module(page, module, commands), ask(game, *commands))]
            for lines in answers:  # how often it reports on the way depends on its speed
                del lines[:next(i for i, line in enumerate(lines) if "bestmove" in line) - 1]
            self.assertEqual(*answers, module)

    def test_the_routes_answer_as_the_servers_do(self):
        server = HTTPConnection(urlsplit(self.serve()).netloc)
        self.addCleanup(server.close)
        page = self.page()
        page.open(self.host().address)
        page.find("main a")
        files = ["", ""]
        for route, query, body in CALLS:
            is_file = isinstance(body, bytes)
            queries = [{**query, "file": file} if "file" in query else query for file in files]
            server.request("GET" if body is None else "POST",
                           f"/api/{route}?{urlencode(queries[0])}",
                           body if is_file or body is None else json.dumps(body),
                           {"Content-Type": f"application/{'octet-stream' if is_file else 'json'}"})
            response = server.getresponse()
            text = response.read().decode()
            texts = [text if response.status == 200 else
                     f"{response.status} {json.loads(text)['error']}", evaluate(page, """
                const [route, query, body] = given;
                const {askText} = await load('web/page/backend.js');
                const file = Array.isArray(body) && new Blob([Uint8Array.from(body)]);
                return askText(route, {query, body: file || body || undefined})
                    .catch(refusal => `${refusal.status} ${refusal.message}`);
                """, route, queries[1], list(body) if is_file else body)]
            self.assertEqual(*map(without_times, texts), (route, query, body))
            if query.get("name"):
                files = [json.loads(each)["file"] for each in texts]

    def test_a_search_that_would_take_days_is_stopped(self):
        page = self.page()
        page.open(self.host().address)
        lines = ask_module(page, "ply-gobblet.wasm", [
            "setoption name OwnBook value false", "go movetime 400000000"], stop=True)
        self.assertEqual({line.split()[0] for line in lines[:-1]}, {"info"})

    def test_after_one_visit_every_game_plays_offline(self):
        host, page = self.host(), self.page()
        page.open(host.address)
        self.wait_until_kept(page)
        host.close()
        for game in GAMES:
            self.play_a_move(page, host.address, game)


class InFirefox(InEachBrowser, SiteCase):
    def page(self):
        self.addCleanup(firefox().script, "location.hash = 'records'")
        return firefox()


class InChromium(InEachBrowser, SiteCase):
    def test_it_analyses_proves_hints_watches_edits_and_runs_agents(self):
        address, page = self.host().address, self.page()
        page.open(board(address, "hex", analysis="on"))
        page.see(" positions")
        page.play("a1", "b3")
        page.until(lambda: page.moves() == ["a1", "b3"])
        page.open(board(address, "hex", Size=4, moves="a1", analysis="on"))
        page.press("Prove it")
        page.see("Proved win for White")
        page.start(address, "hex", "engine", movetime=100, position="b../b../.ww b")
        page.press("Hint")
        page.see("Hint: a3")
        page.start(address, "hex", "engines", Size=2, movetime=100)
        page.see("wins", "#status")
        page.start(address, "hex", "edit", Size=3)
        page.play("b1", "b2")
        page.press("As a one-player problem")
        page.see("The optimum is")

    def test_the_first_move_needs_little_and_only_its_own_engine(self):
        page = self.page()
        for game in GAMES:
            host = self.host(refused=("offline.js",))
            self.play_a_move(page, host.address, game)
            self.assertLess(host.sent_bytes, 1_500_000, game)
            self.assertEqual(re.findall(r"ply-(\w+)", " ".join(host.asked)), [game])
        self.assertLess(sum(len(gzip.compress(path.read_bytes(), 1))
                            for path in SITE.rglob("*.*")), 8_000_000)

    def test_a_download_that_fails_is_named_and_tried_again(self):
        host = self.host(refused=(".gz", "ply-kalah-relaxed.wasm", "offline.js"))
        page = self.page()
        page.open(board(host.address, "kalah"))
        page.see("download ply-kalah-relaxed.wasm")
        host.refused = (".gz", "offline.js")
        page.script("location.hash += '&moves=2'")
        page.until(lambda: page.moves() == ["2"])

    def test_a_new_version_takes_over_whole_or_not_at_all(self):
        folder = shutil.copytree(SITE, self.folder / "site")
        host, page = self.host(folder), self.page()
        page.open(host.address)
        self.wait_until_kept(page)

        def update():
            return evaluate(page, """
                const {installing} = await (await navigator.serviceWorker.ready).update();
                while (installing.state === 'installing') {
                    await new Promise(resolve => installing.onstatechange = resolve);
                }
                return installing.state;""")

        def icon():
            return evaluate(page, "return (await fetch('icon.svg')).text()")

        # The new version has the page as its icon. First only the list of files is uploaded.
        old, script = icon(), (folder / "offline.js").read_text()
        hashes = dict(re.findall(r'"(.*)": "(sha256-.*)"', script))
        (folder / "offline.js").write_text(script.replace(
            hashes["icon.svg"], hashes["index.html"]).replace("VERSION = '", "VERSION = 'new"))
        self.assertEqual(update(), "redundant")
        shutil.copy(folder / "index.html", folder / "icon.svg")
        self.assertEqual(update(), "installed")
        page.driver.refresh()
        self.assertEqual(icon(), old)

        def is_new_on_return():
            page.driver.get("about:blank")
            page.open(host.address)
            page.find("main a")
            return len(evaluate(page, "return caches.keys()")) == 1

        page.until(is_new_on_return)
        page.driver.refresh()
        self.assertEqual(icon(), (folder / "index.html").read_text())
