"""A loopback server that speaks Ollama's and OpenAI's APIs, and misbehaves on request."""

import json
import math
import socket
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Answer:
    text: str = "Purple. Move forward 1 m."
    thinking: str = ""
    cut_off: bool = False
    status: int = 200
    raw: bytes | None = None
    delay_s: float = 0
    hang_up: bool = False
    input_tokens: int = 10
    headers: dict = field(default_factory=dict)
    # Sent over and over, with a pause of `endless_pause_s`, until the client hangs up.
    endless: bytes = b""
    endless_pause_s: float = 0
    # For each token of the reply: the token, and the chances of the likeliest ones.
    logprobs: tuple[tuple[str, dict[str, float]], ...] = ()


@dataclass
class Received:
    path: str
    headers: dict
    body: dict = field(repr=False)


class FakeModelServer(ThreadingHTTPServer):
    """Gives `answers` in order, then repeats the last one. An answer may be a function of the request's body."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answers = [Answer()]
        self.capabilities = ["completion", "vision"]
        # Ollama's route passes the vision check without using up an answer or showing in `received`.
        self.passes_vision_check = True
        self.pages = {}  # what GET answers, by path: text, or a document
        self.model_info = {}
        self.received = []
        self.under_way = self.most_at_once = 0
        self.lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that timed out has closed the connection."""


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        page = self.server.pages.get(self.path)
        self._send(404 if page is None else 200, (page if isinstance(page, str) else json.dumps(page)).encode())

    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["content-length"])))
        if self.path == "/api/show":
            return self._send(
                200, json.dumps({"capabilities": server.capabilities, "model_info": server.model_info}).encode()
            )
        if self.path == "/api/chat" and server.passes_vision_check and "What colour fills" in str(body["messages"]):
            return self._send(200, json.dumps(_document(self.path, body, Answer("Purple."))).encode())
        with server.lock:
            server.received.append(Received(self.path, {k.lower(): v for k, v in self.headers.items()}, body))
            answer = server.answers.pop(0) if len(server.answers) > 1 else server.answers[0]
            server.under_way += 1
            server.most_at_once = max(server.most_at_once, server.under_way)
        answer = answer(body) if callable(answer) else answer
        time.sleep(answer.delay_s)
        with server.lock:
            server.under_way -= 1
        if answer.hang_up:
            return self.connection.shutdown(socket.SHUT_RDWR)
        if answer.endless:
            return self._send_without_end(answer)
        content = answer.raw or json.dumps(_document(self.path, body, answer)).encode()
        return self._send(answer.status, content, answer.headers)

    def _send_without_end(self, answer):
        self.send_response(200)
        self.end_headers()
        while True:
            self.wfile.write(answer.endless)
            threading.Event().wait(answer.endless_pause_s)

    def _send(self, status, content, headers=None):
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)


def _document(path, body, answer):
    if answer.status != 200:
        return {"error": answer.text if path.startswith("/api") else {"message": answer.text}}
    if "embed" in path:
        vectors = [[len(text), 1.0] for text in body["input"]]
        return {"embeddings": vectors, "data": [{"index": n, "embedding": v} for n, v in enumerate(vectors)][::-1]}
    reason = "length" if answer.cut_off else "stop"
    message = {"role": "assistant", "content": answer.text}
    tokens = [_token(*each) for each in answer.logprobs if body.get("top_logprobs")]
    if path == "/api/chat":
        counts = {"prompt_eval_count": answer.input_tokens, "eval_count": 5, "logprobs": tokens or None}
        return {"message": message | {"thinking": answer.thinking}, "done": True, "done_reason": reason, **counts}
    if path == "/v1/chat/completions":
        choice = {"message": message | {"reasoning": answer.thinking}, "finish_reason": reason}
        choice["logprobs"] = {"content": tokens} if tokens else None
        return {"choices": [choice], "usage": {"prompt_tokens": answer.input_tokens, "completion_tokens": 5}}
    assert path == "/v1/responses"
    output_text = {"type": "output_text", "text": answer.text, "logprobs": tokens}
    return {
        "status": "incomplete" if answer.cut_off else "completed",
        "output": [
            {"type": "reasoning", "summary": [{"type": "summary_text", "text": answer.thinking}]},
            {"type": "message", "role": "assistant", "content": [output_text]},
        ],
        "usage": {"input_tokens": answer.input_tokens, "output_tokens": 5},
    }


def _token(token, chances):
    likeliest = [{"token": each, "logprob": math.log(chance)} for each, chance in chances.items()]
    return {"token": token, "logprob": math.log(chances.get(token, 1)), "top_logprobs": likeliest}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
