"""Real SQLite throughout. Most tests write frames instead of English, and script the entailment model's scores."""

import zlib

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

from assistant import Session
from assistant.language.converter import Converter, Reading
from assistant.language.frames import parse_line
from assistant.language.models import Models
from assistant.settings import Settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class FrameReader(Converter):
    """Takes each line of a message as the converter's output. One that starts with "?" is not understood.

    Where the sentence itself matters, it comes first, as in the training examples: "sentence >> line".
    """

    def __init__(self):
        super().__init__([])

    def invoke(self, input, config=None, **kwargs):
        pairs = [(line.split(" >> ")[0], line.split(" >> ")[-1]) for line in input.splitlines()]
        return [
            Reading(said, doubt="who knows") if line[0] == "?" else Reading(said, parse_line(line))
            for said, line in pairs
        ]


class ScriptedModels:
    """`entails[premise, hypothesis]` is a score; every other pair is neutral."""

    def __init__(self):
        self.converter, self.entailment, self.recipe, self.embedder = FrameReader(), self, self, self
        self.entails, self.judged = {}, []

    def name_of(self, role):
        return "scripted"

    def believe(self, specific, general, score=0.95):
        self.entails[f"It is {specific}.", f"It is {general}."] = score

    def judge(self, pairs):
        self.judged += pairs
        return [(self.entails.get(pair, 0.001), 0.003) for pair in pairs]

    def embed(self, phrases):
        vectors = np.zeros((len(phrases), 384), dtype=np.float32)
        for row, phrase in zip(vectors, phrases, strict=True):
            for word in phrase.lower().replace(",", " ").replace(".", " ").split():
                row[zlib.crc32(word.encode()) % 384] += 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)

    def load(self):
        pass


class Chat:
    def __init__(self, home, models, **settings):
        self.home, self.models, self.settings = home, models, settings
        self.session = Session(home=home, models=models, **settings)

    def __call__(self, *messages):
        return [self.session.send(message) for message in messages][-1]

    def tell(self, *frames):
        for each in frames:
            reply = self(f"tell: {each}")
            assert reply.kind == "learned", reply.text
        return reply

    def verdict(self, frames):
        return self(f"ask: {frames}").verdict

    def names(self, message):
        return [answer.name for answer in self(message).answers]

    def stored(self):
        return sorted(entry.text for entry in self.session.statements(limit=-1))

    def restart(self):
        self.session.close()
        self.session = Session(home=self.home, models=self.models, **self.settings)


@pytest.fixture(autouse=True)
def _no_personal_settings(monkeypatch, tmp_path):
    monkeypatch.setattr("assistant.settings.settings_file", lambda: tmp_path / "settings.toml")


@pytest.fixture
def chat(tmp_path):
    chat = Chat(tmp_path / "home", ScriptedModels())
    yield chat
    chat.session.close()


@pytest.fixture(scope="session")
def real_models():
    return Models(Settings())


@pytest.fixture
def english(tmp_path, real_models):
    chat = Chat(tmp_path / "home", real_models)
    yield chat
    chat.session.close()


@pytest.fixture
def cache_without_embedder(tmp_path, real_models):
    """The embedder is the quickest model to prepare."""
    real_models.load()
    for role in ("converter", "entailment", "recipe"):
        (tmp_path / real_models.name_of(role)).symlink_to(real_models.settings.cache / real_models.name_of(role))
    return tmp_path
