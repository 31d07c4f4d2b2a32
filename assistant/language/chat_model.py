"""Any LangChain chat model as a proposer: the same notation and checks as the embedded one."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from langchain.chat_models import init_chat_model
from langchain_core.messages import HumanMessage, SystemMessage
from langchain_core.output_parsers import StrOutputParser

from assistant.errors import ModelError
from assistant.language.converter import Candidate

MAX_TOKENS = 300


class ChatModel:
    def __init__(self, name: str, url: str | None, timeout: float) -> None:
        self.name = name
        self._instructions = SystemMessage(files("prompts").joinpath("converter.md").read_text(encoding="utf-8"))
        limits: dict[str, Any] = {"timeout": timeout, "max_retries": 0, "max_tokens": MAX_TOKENS}
        if name.startswith("ollama:"):
            limits = {"client_kwargs": {"timeout": timeout}, "num_predict": MAX_TOKENS, "num_ctx": 8192}
        limits |= {"base_url": url} if url else {}
        try:
            model = init_chat_model(name, temperature=0, **limits)
        except Exception as error:  # each provider has errors of its own
            raise ModelError(
                f"I cannot use the model {name}: {error}\n"
                'Name it as provider:name, install its extra (pip install ".[openai]") and set its key.'
            ) from error
        self._chain = model | StrOutputParser()

    def propose(self, sentences: Sequence[str]) -> list[list[Candidate]]:
        try:
            prompts = [[self._instructions, HumanMessage(f"{sentence} >>")] for sentence in sentences]
            replies = self._chain.batch(list(prompts), {"max_concurrency": 4})
        except Exception as error:
            # The provider's own message may quote the key, so only its kind is passed on.
            raise ModelError(
                f"The model {self.name} did not answer ({type(error).__name__}). Nothing was stored. "
                "Check its server, address and key, then send the message again."
            ) from None
        return [[Candidate(_last_line(reply))] for reply in replies]


def _last_line(reply: str) -> str:
    """Chat models like to wrap the line in a code fence, or repeat the sentence first."""
    lines = [line.strip("` ") for line in reply.splitlines() if line.strip("` ")]
    return lines[-1].rpartition(">>")[2].strip() if lines else ""
