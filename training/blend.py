"""Blend the recipe adapters into the one that ships: python -m training.blend OUT ADAPTER WEIGHT ADAPTER WEIGHT...

At full strength an adapter overfits its examples' style. Weights that sum to less than 1 keep more of the base model.
"""

import sys
from pathlib import Path

import torch
from peft import PeftModel

from assistant.language.catalogue import ENTAILMENT
from assistant.language.deberta import load_classifier
from training.loop import save_adapter


def main(out: str, *parts: str) -> None:
    folders, weights = parts[::2], [float(each) for each in parts[1::2]]
    names = [f"part{at}" for at in range(len(folders))]
    base = load_classifier(ENTAILMENT.repository, torch.float32, ENTAILMENT.revision)
    model = PeftModel.from_pretrained(base, folders[0], adapter_name=names[0])
    for name, folder in zip(names[1:], folders[1:], strict=True):
        model.load_adapter(folder, name)
    model.add_weighted_adapter(names, weights, "default", combination_type="cat")
    model.set_adapter("default")
    for name in names:
        model.delete_adapter(name)
    save_adapter(model, Path(out))


if __name__ == "__main__":
    main(*sys.argv[1:])
