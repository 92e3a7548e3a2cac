"""Has an engine draw an export in Chromium, and saves the picture as EXPORT.ENGINE.png.

Usage: browse.py ENGINE EXPORT...
ENGINE names a script of .ci/browser. The exports and their images lie under the current folder.
"""

import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Empty, Queue
from threading import Thread
from urllib.parse import urlencode

PAGES = Path(__file__).resolve().parent.parent / "browser"
SECONDS = 120
CHROMIUM = [
    "chromium",
    "--headless",
    "--no-sandbox",
    "--enable-unsafe-swiftshader",
    "--use-angle=swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# What the page posts: to /picture a PNG, or to /failure a text.
answers: Queue[tuple[str, bytes]] = Queue()


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path: str) -> str:
        file = Path(super().translate_path(path)).relative_to(self.directory)
        return str(PAGES.parent / file if file.is_relative_to("browser") else file)

    def do_POST(self) -> None:
        answers.put((self.path, self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


def visit(url: str) -> tuple[str, bytes]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [*CHROMIUM, f"--user-data-dir={profile}", "--remote-debugging-port=0", url]
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, stdout=quiet, stderr=quiet, process_group=0) as browser:
            try:
                return answers.get(timeout=SECONDS)
            except Empty:
                return "/failure", f"no answer in {SECONDS} seconds".encode()
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(browser.pid, signal.SIGKILL)


if __name__ == "__main__":
    engine, *exports = sys.argv[1:]
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    Thread(target=server.serve_forever, daemon=True).start()
    for export in exports:
        query = urlencode({"engine": engine, "export": f"/{export}"})
        kind, body = visit(f"http://127.0.0.1:{server.server_port}/browser/index.html?{query}")
        if kind != "/picture":
            sys.exit(f"FAILED {export} in {engine}: {body.decode()[:2000]}")
        Path(f"{export}.{engine}.png").write_bytes(body)
