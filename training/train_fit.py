"""Train an adapter to judge how well a recipe fits a wish: python -m training.train_fit --style plain --out runs/a

Stopped runs resume from --out. training.blend makes the adapter that ships.
"""

import random
from collections.abc import Iterator
from typing import Any

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from torch.nn.functional import binary_cross_entropy_with_logits
from transformers import AutoTokenizer

from assistant.language.catalogue import ENTAILMENT
from assistant.language.deberta import load_classifier
from assistant.recipes.wishes import hypothesis_for, read_aspect
from training.loop import optimise, padded, parser_for
from training.marked import MarkedRequest, read_requests

Group = tuple[str, dict[str, bool]]  # a hypothesis, and whether it holds of each of some recipes
Encoded = list[tuple[list[int], bool]]
TOKENS_PER_BATCH = 900
POOL = 400  # groups
FROZEN_LAYERS = 2


def groups_of(request: MarkedRequest, r: random.Random) -> Iterator[Group]:
    """The whole request over all its recipes, and each aspect over one recipe that meets it and one that does not."""
    yield request.sentence, {recipe: all(marks) for recipe, marks in request.recipes.items()}
    for at, aspect in enumerate(map(read_aspect, request.aspects)):
        if aspect and len(aspect.options) == 1 and not aspect.is_time:
            shuffled = r.sample(list(request.recipes.items()), len(request.recipes))
            one_each = {marks[at] == aspect.wanted: recipe for recipe, marks in shuffled}
            yield hypothesis_for(aspect.options[0]), {recipe: holds for holds, recipe in one_each.items()}


def batches(tokenizer: Any, style: str, epochs: int, r: random.Random) -> Iterator[list[Encoded]]:
    requests = list(read_requests(style))
    for _ in range(epochs):
        groups = [
            [(tokenizer(f"{recipe}.", hypothesis).input_ids, holds) for recipe, holds in recipes.items()]
            for request in r.sample(requests, len(requests))
            for hypothesis, recipes in groups_of(request, r)
        ]
        for start in range(0, len(groups), POOL):
            grouped = list(_by_length(groups[start : start + POOL]))
            yield from r.sample(grouped, len(grouped))


def _by_length(groups: list[Encoded]) -> Iterator[list[Encoded]]:
    def length(group: Encoded) -> int:
        return max(len(tokens) for tokens, _ in group)

    batch: list[Encoded] = []
    for group in sorted(groups, key=length):
        batch.append(group)
        if sum(map(len, batch)) * length(group) >= TOKENS_PER_BATCH:
            yield batch
            batch = []


def loss_of(model: Any, batch: list[Encoded]) -> torch.Tensor:
    """Each score should be a probability, and within a group those that hold should come first."""
    tokens = padded([tokens for group in batch for tokens, _ in group])
    holds = torch.tensor([holds for group in batch for _, holds in group])
    logits, labels = model(input_ids=tokens, attention_mask=tokens != 0).logits.float(), model.config.label2id
    odds = logits[:, labels["entailment"]] - logits[:, labels["contradiction"]]
    sizes = [len(group) for group in batch]
    groups = zip(torch.split(odds, sizes), torch.split(holds, sizes), strict=True)
    order = sum(each.logsumexp(0) - each[right].logsumexp(0) for each, right in groups if right.any())
    return binary_cross_entropy_with_logits(odds, holds.float()) + order / len(batch)


def main() -> None:
    parser = parser_for(__doc__, rate=5e-4)
    parser.add_argument("--style", choices=["plain", "tricky"], required=True)
    parser.add_argument("--epochs", type=int, default=1)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    tokenizer = AutoTokenizer.from_pretrained(ENTAILMENT.repository, revision=ENTAILMENT.revision)
    base = load_classifier(ENTAILMENT.repository, torch.bfloat16, ENTAILMENT.revision)
    if options.start_from:
        model = PeftModel.from_pretrained(base, options.start_from, is_trainable=True, autocast_adapter_dtype=False)
    else:
        layers = "|".join(map(str, range(FROZEN_LAYERS, base.config.num_hidden_layers)))
        config = LoraConfig(r=16, lora_alpha=32, target_modules=rf".*(layer\.({layers})\..*|pooler\.)(_proj|dense)")
        model = get_peft_model(base, config, autocast_adapter_dtype=False)
    plan = list(batches(tokenizer, options.style, options.epochs, random.Random(options.seed)))
    optimise(model, plan, loss_of, options.out, options.rate)


if __name__ == "__main__":
    main()
