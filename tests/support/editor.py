"""As much of an editor as the tests and the benchmark need."""

import json
import subprocess
import sys
import threading
from itertools import count
from queue import SimpleQueue

import psutil

ERROR, WARNING, INFORMATION = 1, 2, 3


class Editor:
    def __init__(self, *options):
        words = [sys.executable, "-m", "icmsym", "lsp", *options]
        self.server = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._heard, self._ids, self._versions = SimpleQueue(), count(), {}
        threading.Thread(target=self._listen, daemon=True).start()
        self.ask("initialize", processId=None, rootUri=None, capabilities={})
        self.tell("initialized")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.kill()
        self.server.wait()

    def processes(self):
        return psutil.Process(self.server.pid).children(recursive=True)

    def tell(self, method, id=None, **params):
        message = {"jsonrpc": "2.0", "method": method}
        message |= {} if method in ("shutdown", "exit") else {"params": params}
        body = json.dumps(message if id is None else message | {"id": id}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def ask(self, method, **params):
        self.tell(method, id := next(self._ids), **params)
        while (message := self._heard.get(timeout=60)).get("id") != id:
            pass
        return message["result"]

    def at(self, method, path, row, column):
        place = {"line": row, "character": column}
        return self.ask(
            f"textDocument/{method}", textDocument={"uri": path.as_uri()}, position=place
        )

    def write(self, path, text):
        """Only into the buffer."""
        self._versions[path] = version = self._versions.get(path, 0) + 1
        document = {"uri": path.as_uri(), "version": version}
        if version == 1:
            self.tell(
                "textDocument/didOpen", textDocument=document | {"languageId": "", "text": text}
            )
        else:
            self.tell(
                "textDocument/didChange", textDocument=document, contentChanges=[{"text": text}]
            )

    def diagnostics(self, path):
        """Each report on its latest version, as (line from 1, severity, message)."""
        while True:
            told = self._heard.get(timeout=60).get("params", {})
            if (told.get("uri"), told.get("version")) == (path.as_uri(), self._versions[path]):
                yield [
                    (d["range"]["start"]["line"] + 1, d["severity"], d["message"])
                    for d in told["diagnostics"]
                ]

    def settled(self, path):
        reports = self.diagnostics(path)
        return next(r for r in reports if not any(text.startswith("checking") for *_, text in r))

    def _listen(self):
        length = 0
        for line in self.server.stdout:
            if line.startswith(b"Content-Length:"):
                length = int(line.partition(b":")[2])
            elif line == b"\r\n":
                self._heard.put(json.loads(self.server.stdout.read(length)))
