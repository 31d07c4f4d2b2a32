"""Download a model and convert it for its runtime. Run as a process of its own, so that torch goes when it ends.

Each line on standard output is a progress message.
"""

import shutil
import sys
from pathlib import Path
from typing import Any

import onnx
import torch
import transformers
from huggingface_hub import snapshot_download
from onnxruntime.quantization.matmul_nbits_quantizer import DefaultWeightOnlyQuantConfig, MatMulNBitsQuantizer
from tqdm.auto import tqdm

from assistant.language.catalogue import MAX_TOKENS
from assistant.language.deberta import shorten_positions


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


def prepare_converter(source: str, target: Path, adapter: str) -> None:
    from ctranslate2.converters import TransformersConverter
    from peft import PeftModel

    base = transformers.AutoModelForSeq2SeqLM.from_pretrained(source, dtype=torch.float32)
    merged = PeftModel.from_pretrained(base, adapter).merge_and_unload()
    merged.config.tie_word_embeddings = False  # flan-t5 has an output layer of its own, which must not be rescaled

    class FromMemory(TransformersConverter):  # type: ignore[misc]
        def load_model(self, *_: object, **__: object) -> Any:
            return merged

    FromMemory(source).convert(str(target), quantization="int8", force=True)


class _Probabilities(torch.nn.Module):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.model = transformers.AutoModelForSequenceClassification.from_pretrained(
            source, dtype=torch.float32, attn_implementation="eager"
        ).eval()
        shorten_positions(self.model)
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


def quantise(path: Path) -> None:
    """Eight bits, scaled block by block. One scale a tensor ruins DeBERTa, and makes a score depend on its batch."""
    config = DefaultWeightOnlyQuantConfig(block_size=128, is_symmetric=True, accuracy_level=4, bits=8)
    quantiser = MatMulNBitsQuantizer(onnx.load(path), algo_config=config)
    quantiser.process()
    onnx.save(quantiser.model.model, path)


def export(module: _Probabilities | _MeanPooled, source: str, target: Path) -> None:
    tokenizer = transformers.AutoTokenizer.from_pretrained(source)
    sample = tokenizer(["a b c", "a"], ["d e", "f"], padding=True, max_length=MAX_TOKENS, return_tensors="pt")
    names = ["input_ids", "attention_mask"]
    torch.onnx.export(
        module.eval(),
        tuple(sample[name] for name in names),
        target / "model.onnx",
        input_names=names,
        dynamic_axes={name: {0: "batch", 1: "length"} for name in names},
        dynamo=False,
    )
    quantise(target / "model.onnx")
    shutil.copyfile(Path(source, "config.json"), target / "config.json")


def main(role: str, repository: str, revision: str, folder: str, adapter: str) -> None:
    source, target = download(repository, revision), Path(folder)
    print(f"Preparing the {role} model (once only)", flush=True)
    if role == "converter":
        prepare_converter(source, target, adapter)
    else:
        export(_Probabilities(source) if role == "entailment" else _MeanPooled(source), source, target)
    transformers.AutoTokenizer.from_pretrained(source).backend_tokenizer.save(str(target / "tokenizer.json"))


if __name__ == "__main__":
    main(*sys.argv[1:])
