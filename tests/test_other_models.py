"""--model provider:name, against OpenAI-compatible servers on loopback: a mock, and a real one."""

import json
import socket
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from assistant import Session
from assistant.language.chat_model import ChatModel
from assistant.language.converter import Candidate, Converter

KEY = "sk-secret-1234"


@pytest.fixture
def server(monkeypatch):
    """`server.answer` maps a sentence to a completion, an HTTP status, or None for no answer at all."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.requests.append(request)
            answer = server.answer[request["messages"][-1]["content"].removesuffix(" >>")]
            if answer is None:
                finished.wait()
                return
            message = {"role": "assistant", "content": answer}
            body = (
                {"error": {"message": f"bad key {KEY}"}}
                if isinstance(answer, int)
                else {"choices": [{"index": 0, "message": message}]}
            )
            self.send_response(answer if isinstance(answer, int) else 200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    server, finished = ThreadingHTTPServer(("127.0.0.1", 0), Handler), threading.Event()
    server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}/v1"
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    finished.set()
    server.shutdown()
    server.server_close()


@pytest.fixture
def session(server, tmp_path):
    with Session(home=tmp_path, model="openai:mock", model_url=server.url, model_timeout=2) as session:
        yield session


def test_a_chat_model_replaces_the_embedded_one(server, session):
    server.answer = {"Bo hums.": "```\ntell: Bo | hums\n```", "Does Bo hum?": "ask: Bo | hum"}
    assert session.send("Bo hums.").kind == "learned"
    assert session.send("Does Bo hum?").verdict == "yes"
    assert [message["role"] for message in server.requests[0]["messages"]] == ["system", "user"]
    assert "Bo hums" not in server.requests[0]["messages"][0]["content"]


@pytest.mark.parametrize("failure", [None, 401, 500], ids=["time-out", "bad key", "server error"])
def test_a_failure_is_explained_and_nothing_is_half_stored(server, session, failure):
    server.answer = {"Bo hums.": "tell: Bo | hums", "Al skis.": failure}
    reply = session.send("Bo hums. Al skis.")
    assert (reply.kind, session.statements()) == ("error", [])
    assert "openai:mock did not answer" in reply.text
    assert KEY not in reply.text


@pytest.mark.parametrize("answer", ["I can't help with that.", "", "tell: Bo |", "tell: Al | hums", "drop: Bo"])
def test_refusals_and_bad_output_meet_the_same_checks(server, session, answer):
    server.answer = {"Bo hums.": answer}
    reply = session.send("Bo hums.")
    assert (reply.kind, session.statements()) == ("clarify", [])
    assert '"Bo hums."' in reply.text


def test_only_doubted_sentences_are_sent(server):
    def embedded(sentences):
        return [[Candidate("tell: Bo | hums")] for _ in sentences]

    server.answer = {"Al skis.": "tell: Al | skis"}
    readings = Converter([embedded, ChatModel("openai:mock", server.url, 5).propose]).invoke("Bo hums. Al skis.")
    assert [each.line for each in readings] == ["tell: Bo | hums", "tell: Al | skis"]
    assert len(server.requests) == 1


def test_an_unknown_provider_is_explained(tmp_path):
    with Session(home=tmp_path, model="nonesuch:model") as session:
        assert "provider:name" in session.send("Bo hums.").text


def test_a_real_openai_compatible_server(tmp_path, monkeypatch):
    """A model this small rarely writes frames, so the point is that it is reached and that nothing false is stored."""
    name = "HuggingFaceTB/SmolLM2-135M-Instruct"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        Path(sys.executable).with_name("transformers"),
        "serve",
        name,
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
    ]
    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    monkeypatch.setattr("assistant.language.chat_model.MAX_TOKENS", 24)
    with subprocess.Popen(
        [*command, "--device", "cpu"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        try:
            while server.poll() is None and not is_listening(port):
                time.sleep(0.5)
            url = f"http://127.0.0.1:{port}/v1"
            assert ChatModel(f"openai:{name}", url, 300).propose(["Bo lives in Rome"])[0][0].line
            with Session(home=tmp_path, model=f"openai:{name}", model_url=url, model_timeout=300) as session:
                reply, stored = session.send("Bo lives in Rome"), [each.text for each in session.statements()]
            assert (reply.kind, stored) in [("learned", ["Bo lives in Rome"]), ("clarify", [])]
        finally:
            server.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
