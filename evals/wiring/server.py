"""A model server on loopback that replies from a script, and keeps what it was sent."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple

from wiring.protocols import PROTOCOLS, Json, Protocol, Reply, strings


class Request(NamedTuple):
    """One turn of the conversation, as a model would see it."""

    text: str  # Every string in it, but for the tools' definitions.
    results: list[str]  # Of the tool calls so far.
    body: Json


Script = Callable[[Request], Reply]


class Model(NamedTuple):
    url: str
    requests: list[Request]


def in_order(*steps: Reply | Script) -> Script:
    """A script that takes one step for each tool result, then says that it is done."""

    def script(request: Request) -> Reply:
        step = steps[len(request.results)] if len(request.results) < len(steps) else "Done."
        return step(request) if callable(step) else step

    return script


@contextmanager
def scripted_model(script: Script) -> Iterator[Model]:
    requests: list[Request] = []
    failures: list[Exception] = []

    def answer(protocol: Protocol, body: Json) -> Reply:
        if not body.get("tools"):  # The harness's own errand, such as a title for the conversation.
            return "ok"
        text = "\n".join(strings({**body, "tools": None}))
        requests.append(Request(text, ["\n".join(strings(result)) for result in protocol.results(body)], body))
        try:
            return script(requests[-1])
        except Exception as error:  # A harness would retry a broken connection for minutes.
            failures.append(error)
            return "The script failed."

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            protocol = next((each for each in PROTOCOLS if self.path.partition("?")[0].endswith(each.path)), None)
            if not protocol:
                self.send_error(404)
                return
            events = protocol.events(answer(protocol, json.loads(body)), f"call{len(requests)}")
            stream = ("".join(map(_framed, events)) + protocol.last_line).encode()
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.send_header("Content-Length", str(len(stream)))
            self.end_headers()
            self.wfile.write(stream)

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield Model(f"http://127.0.0.1:{server.server_port}", requests)
        finally:
            server.shutdown()
    if failures:
        raise failures[0]


def _framed(event: Json) -> str:
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"
