"""A plain file server for the folder of `make site`, and a way to an engine's worker."""
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from browser import PATIENCE
from harness import BIN

SITE = BIN.parent / "site"
FOLDER = "/course/2027/games/"


class Handler(SimpleHTTPRequestHandler):
    extensions_map = {".wasm": "application/octet-stream", ".js": "text/javascript"}

    def translate_path(self, path):
        name = urlsplit(path).path.removeprefix(FOLDER) or "index.html"
        is_served = path.startswith(FOLDER) and not name.endswith(self.server.refused)
        file = self.server.folder / (name if is_served else "missing")
        self.server.asked.append(name)
        self.server.sent_bytes += file.stat().st_size if file.is_file() else 0
        return str(file)

    def log_message(self, *_):
        pass


class StaticHost(ThreadingHTTPServer):
    """It compresses nothing, and sends no special headers. `refused` has endings of names."""

    def __init__(self, folder=SITE, refused=()):
        assert (SITE / "index.html").exists(), "run `make site` first"
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.refused = Path(folder), refused
        self.asked, self.sent_bytes = [], 0
        self.address = f"http://127.0.0.1:{self.server_port}{FOLDER}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def handle_error(self, *_):
        """A page that is left hangs up."""

    def close(self):
        self.shutdown()
        self.server_close()


def evaluate(page, body, *arguments):
    """Runs the body of an async function, whose arguments are `given`."""
    page.driver.set_script_timeout(10 * PATIENCE)
    value, error = page.driver.execute_async_script(f"""
        const given = [...arguments], done = given.pop();
        const load = path => window.eval(`import('${{new URL(path, location)}}')`);
        (async () => {{ {body} }})().then(value => done([value, null]),
                                          error => done([null, String(error)]));""", *arguments)
    assert not error, error
    return value


def ask_module(page, module, commands, stop=False):
    """The lines of an engine in a worker. With `stop`, it is stopped once it has
    said something, and the last line is the milliseconds that that took."""
    return evaluate(page, """
        const [module, commands, stop] = given;
        window.compiled ??= {};
        compiled[module] ??= await WebAssembly.compile(await (await fetch(module)).arrayBuffer());
        const worker = new Worker('web/page/local/engine_worker.js', {type: 'module'});
        const lifeline = URL.createObjectURL(new Blob()), said = [];
        let stoppedAt = 0;
        worker.postMessage({code: compiled[module], lifeline});
        worker.postMessage({commands});
        worker.postMessage({});
        await new Promise((resolve, reject) => {
            worker.onmessage = ({data: {lines = [], failure, isFree}}) => {
                said.push(...lines);
                if (isFree) {
                    resolve();
                } else if (failure && !stoppedAt) {
                    reject(failure);
                } else if (stop && !stoppedAt) {
                    stoppedAt = performance.now();
                    URL.revokeObjectURL(lifeline);
                }
            };
        }).finally(() => worker.terminate());
        return stop ? [...said, String(performance.now() - stoppedAt)] : said;
        """, module, "\n".join(commands), stop)
