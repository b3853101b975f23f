"""A small shop to search, and an embeddings endpoint on the loopback interface."""

import json
import threading
import uuid
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from folders import write

from codehop import CodeGraph
from codehop_queries.model.words import split_words

SHOP = {
    "shop/billing.py": '''
def charge_card(amount):
    """Take a payment from the customer's credit card."""

def refund(order):
    """Give the money back."""

class InvoiceBook:
    def getPDFExport(self, watermark): ...
    def then(self): ...
''',
    "shop/[id]/mail.py": '''
def notify(user):
    """Send an email to the user."""

def größe_ändern(): ...
''',
    "shop/web.py": """
from flask import Flask
from shop.billing import charge_card
app = Flask(__name__)

@app.post("/checkout")
def finish():
    charge_card(1)
""",
    "tests/test_billing.py": "def test_charge_card(): ...\n",
}


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "shop", SHOP)


@pytest.fixture(scope="module")
def shop(settings, tmp_path_factory):
    """A graph, and the shop's project in it, embedded by the real model. Leave both as they are."""
    name = f'test "{uuid.uuid4().hex[:12]}" \\ (OR'
    with CodeGraph(settings) as graph:
        try:
            result = graph.index(write(tmp_path_factory.mktemp("shop"), SHOP), name, embed=True)
            assert result["warnings"] == []
            yield graph, name
        finally:
            graph.remove(name)


@pytest.fixture
def endpoint():
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Embeddings)
    server.requests, server.replies, server.dimensions = [], [], 64
    server.url = f"http://127.0.0.1:{server.server_port}/v1"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def remote(settings, endpoint, tmp_path):
    """A graph that embeds at the endpoint, with an empty cache."""
    chosen = {"embedding_url": endpoint.url, "embedding_model": "bag", "cache": tmp_path / "cache"}
    with CodeGraph(settings, embedding_api_key="sesame", **chosen) as graph:
        yield graph


class _Embeddings(BaseHTTPRequestHandler):
    """Embeds a text as its bag of words, unless the test has queued another reply."""

    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({**asked, "path": self.path, "headers": self.headers})
        data = [{"index": n, "embedding": self._bag(text)} for n, text in enumerate(asked["input"])]
        queued = self.server.replies.pop(0) if self.server.replies else None
        status, body = queued or (200, json.dumps({"data": data[::-1]}))
        self.send_response(status)
        self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(body.encode())

    def _bag(self, text):
        vector = [0.001] * self.server.dimensions
        for word in split_words(text):
            vector[zlib.crc32(word.encode()) % len(vector)] += 1
        return vector

    def log_message(self, *arguments):
        pass
