"""A mock of the Hugging Face hub on loopback, which serves one folder as any model, and can fail."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

COMMIT = "1" * 40


class MockHub(ThreadingHTTPServer):
    """While `refuses_weights` is true, the small files come and the weights do not."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = {file.name: file.read_bytes() for file in folder.iterdir()}
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.refuses_weights = False
        self.requests = 0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self._send_headers()

    def do_GET(self):
        self.wfile.write(self._send_headers())

    def log_message(self, *_):
        pass

    def _send_headers(self):
        self.server.requests += 1
        status, body = self._answer(self.path.partition("?")[0])
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha1(body).hexdigest())
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        return body

    def _answer(self, path):
        files, name = self.server.files, path.rpartition("/")[2]
        if "/tree/" in path:
            listing = [
                {"type": "file", "path": file, "size": len(content), "oid": hashlib.sha1(content).hexdigest()}
                for file, content in files.items()
            ]
            return 200, json.dumps(listing).encode()
        if path.startswith("/api/"):
            return 200, json.dumps({"id": "any/model", "sha": COMMIT}).encode()
        if name.endswith(".safetensors") and self.server.refuses_weights:
            return 403, b"the weights are refused"
        return (200, files[name]) if name in files else (404, b"")
