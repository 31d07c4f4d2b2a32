"""Download a model and convert it for its runtime. Run as a process of its own, so that torch goes when it ends.

Each line on standard output is a progress message.
"""

import shutil
import sys
from pathlib import Path
from typing import Any

import onnx
import onnxruntime
import torch
import transformers
from huggingface_hub import snapshot_download
from tqdm.auto import tqdm

from assistant.language.catalogue import MAX_TOKENS
from assistant.language.deberta import load_classifier
from assistant.language.quantising import by_block, by_token
from assistant.language.t5 import Reader, Writer


def download(repository: str, revision: str) -> str:
    class Progress(tqdm):  # type: ignore[type-arg]
        def display(self, *_: object, **__: object) -> None:
            if self.unit == "B" and self.total:
                print(f"Downloading {repository}: {self.n / 1e6:.0f} of {self.total / 1e6:.0f} MB", flush=True)

    if Path(repository).is_dir():
        return repository
    print(f"Downloading {repository}", flush=True)
    wanted, unwanted = ["*.json", "*.txt", "*.model", "model.safetensors"], ["*/*"]
    return snapshot_download(
        repository, revision=revision, allow_patterns=wanted, ignore_patterns=unwanted, tqdm_class=Progress
    )


def merged(model: Any, adapter: str) -> Any:
    if not adapter:
        return model
    from peft import PeftModel

    return PeftModel.from_pretrained(model, adapter).merge_and_unload()


def prepare_converter(source: str, adapter: str, target: Path) -> None:
    base = transformers.AutoModelForSeq2SeqLM.from_pretrained(
        source, dtype=torch.float32, dense_act_fn="gelu_pytorch_tanh"
    )
    model, tokens = merged(base, adapter).eval(), torch.tensor([[5, 6, 7, 1], [5, 6, 1, 0]])
    reader = Reader(model)
    padding, *read = reader(tokens)
    export(reader, {"tokens": (tokens, {0: "batch", 1: "length"})}, target / "reader.onnx")
    inputs = {"tokens": (tokens[:, :2], {0: "batch", 1: "new"}), "padding": (padding, {0: "sentences", 3: "length"})}
    inputs |= {f"read{at}": (each, {0: "sentences", 2: "length"}) for at, each in enumerate(read)}
    inputs |= {f"past{at}": (each[:, :, :3], {0: "batch", 2: "done"}) for at, each in enumerate(read)}
    export(Writer(model), inputs, target / "writer.onnx")


class _Probabilities(torch.nn.Module):
    def __init__(self, source: str, adapter: str) -> None:
        super().__init__()
        self.model = merged(load_classifier(source, torch.float32), adapter)
        # Half of the weights are the word table, which is only ever looked up.
        table = self.model.get_input_embeddings().half()
        table.register_forward_hook(lambda _, __, rows: rows.float())

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> Any:
        return self.model(input_ids=input_ids, attention_mask=attention_mask).logits.softmax(-1)


class _MeanPooled(torch.nn.Module):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.model = transformers.AutoModel.from_pretrained(source, dtype=torch.float32, attn_implementation="eager")

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> Any:
        states = self.model(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state
        return torch.nn.functional.normalize((states * attention_mask.unsqueeze(-1)).sum(1), dim=-1)


def prepare_encoder(module: torch.nn.Module, source: str, target: Path, is_rough: bool) -> None:
    tokenizer = transformers.AutoTokenizer.from_pretrained(source)
    sample = tokenizer(["a b c", "a"], ["d e", "f"], padding=True, max_length=MAX_TOKENS, return_tensors="pt")
    inputs = {name: (sample[name], {0: "batch", 1: "length"}) for name in ("input_ids", "attention_mask")}
    export(module, inputs, target / "model.onnx", is_rough)
    shutil.copyfile(Path(source, "config.json"), target / "config.json")


def export(
    module: torch.nn.Module, inputs: dict[str, tuple[torch.Tensor, dict[int, str]]], path: Path, is_rough: bool = False
) -> None:
    """`inputs` gives a sample of each input, and the axes along which it varies."""
    plain = path.with_suffix(".plain")
    torch.onnx.export(
        module.eval(),
        tuple(sample for sample, _ in inputs.values()),
        plain,
        input_names=list(inputs),
        dynamic_axes={name: axes for name, (_, axes) in inputs.items()},
        opset_version=20,
        dynamo=False,
    )
    graph = onnx.load(plain)
    onnx.save(by_block(by_token(graph) if is_rough else graph), plain)
    simplify(plain, path)
    plain.unlink()


def simplify(source: Path, target: Path) -> None:
    """Done once here, not at every start. Weights go in a file of their own, so that only those in use are read."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(target)
    options.add_session_config_entry("session.optimized_model_external_initializers_file_name", f"{target.stem}.data")
    onnxruntime.InferenceSession(source, options, providers=["CPUExecutionProvider"])


@torch.no_grad()
def main(role: str, repository: str, revision: str, adapter: str, folder: str) -> None:
    source, target = download(repository, revision), Path(folder)
    print(f"Preparing the {role} model (once only)", flush=True)
    if role == "converter":
        prepare_converter(source, adapter, target)
    else:
        module = _MeanPooled(source) if role == "embedding" else _Probabilities(source, adapter)
        # Ranking bears a little noise. A verdict's score is held against a floor, and does not.
        prepare_encoder(module, source, target, is_rough=role != "entailment")
    transformers.AutoTokenizer.from_pretrained(source).backend_tokenizer.save(str(target / "tokenizer.json"))


if __name__ == "__main__":
    main(*sys.argv[1:])
