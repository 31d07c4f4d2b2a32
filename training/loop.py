"""The training loop that both adapters share: seeded, and resumed from its last checkpoint."""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import torch
from safetensors.torch import load_file, save_file

Batch = TypeVar("Batch")
WARM_UP = 0.02
SAVE_EVERY = 50  # steps


def parser_for(description: str | None, rate: float) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--start-from", type=Path, help="an adapter to go on training")
    parser.add_argument("--rate", type=float, default=rate)
    parser.add_argument("--seed", type=int, default=1)
    return parser


def padded(rows: Sequence[list[int]]) -> torch.Tensor:
    return torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], batch_first=True)


def save_adapter(model: Any, folder: Path) -> None:
    model.save_pretrained(folder)
    weights = folder / "adapter_model.safetensors"
    save_file({name: tensor.half() for name, tensor in load_file(weights).items()}, weights)
    (folder / "README.md").unlink(missing_ok=True)


def optimise(
    model: Any, plan: Sequence[Batch], loss_of: Callable[[Any, Batch], torch.Tensor], out: Path, rate: float
) -> None:
    # Passes run in bfloat16; updates go to float32 copies, or small ones would be rounded away.
    working = [parameter for parameter in model.parameters() if parameter.requires_grad]
    exact = [parameter.detach().float() for parameter in working]
    optimiser = torch.optim.AdamW(exact, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    checkpoint, done = out / "checkpoint.pt", 0
    if checkpoint.exists():
        done, saved, state = torch.load(checkpoint)
        torch._foreach_copy_(exact, saved)
        optimiser.load_state_dict(state)
    losses, began = [], time.monotonic()
    for step in range(done, len(plan)):
        progress = (step + 1) / len(plan)
        optimiser.param_groups[0]["lr"] = rate * min(progress / WARM_UP, 1, (1 - progress) / 0.7 + 0.01)
        torch._foreach_copy_([parameter.data for parameter in working], exact)
        loss = loss_of(model.get_base_model(), plan[step])
        for parameter, gradient in zip(exact, torch.autograd.grad(loss, working), strict=True):
            parameter.grad = gradient.float()
        torch.nn.utils.clip_grad_norm_(exact, 1.0)
        optimiser.step()
        losses.append(loss.item())
        if (step + 1) % SAVE_EVERY == 0 or progress == 1:
            save_adapter(model, out / "adapter")
            torch.save((step + 1, exact, optimiser.state_dict()), checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            mean = sum(losses[-SAVE_EVERY:]) / len(losses[-SAVE_EVERY:])
            print(f"{step + 1}/{len(plan)} loss {mean:.4f} {time.monotonic() - began:.0f} s", flush=True)
