"""Average adapters of which one was trained on from another: python -m training.average OUT ADAPTER...

Each run makes slips of its own, and their mean makes fewer. Unlike a blend, it is no larger than either.
"""

import shutil
import sys
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

WEIGHTS, CONFIG = "adapter_model.safetensors", "adapter_config.json"


def main(out: str, *folders: str) -> None:
    runs = [load_file(Path(folder, WEIGHTS)) for folder in folders]
    mean = {name: torch.stack([run[name].float() for run in runs]).mean(0).half() for name in runs[0]}
    Path(out).mkdir(parents=True, exist_ok=True)
    save_file(mean, Path(out, WEIGHTS))
    Path(out, WEIGHTS).chmod(0o644)
    shutil.copyfile(Path(folders[-1], CONFIG), Path(out, CONFIG))


if __name__ == "__main__":
    main(*sys.argv[1:])
