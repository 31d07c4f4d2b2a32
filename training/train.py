"""Train the converter's LoRA adapter: python -m training.train --out runs/first

Stopped runs resume from --out. Copy the adapter in --out to prompts/adapter to ship it.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from assistant.language.catalogue import CONVERTER
from assistant.language.masking import mask
from training.examples import Example, read_examples
from training.generate import generate
from training.loop import optimise, padded, parser_for
from training.marked import read_requests
from training.noise import vary
from training.phrases import Phrases

Encoded = tuple[list[int], list[int]]
TOKENS_PER_BATCH = 760
POOL = 2048
MARKED_REQUESTS = 700


def batches(tokenizer: Any, samples: int, written_share: float, stressed: list[Path], seed: int) -> list[list[Encoded]]:
    r = Phrases(seed)
    requests = [Example(each.sentence, f"want: {'; '.join(each.aspects)}", "marked") for each in read_requests()]
    # More than a few teach the converter that whatever is said of food is a request.
    written = [*read_examples(), *r.sample(requests, MARKED_REQUESTS)]
    written += list(read_examples(stressed)) * 2 if stressed else []
    order = [example for _ in range(samples // max(len(written), 1) + 1) for example in r.sample(written, len(written))]
    result: list[list[Encoded]] = []
    for _ in range(samples // POOL):
        pool = [vary(order.pop() if r.chance(written_share) else generate(r), r) for _ in range(POOL)]
        masked = [mask(example.sentence) for example in pool]
        inputs = tokenizer([each.text for each in masked]).input_ids
        labels = tokenizer([each.hide(example.line) for each, example in zip(masked, pool, strict=True)]).input_ids
        grouped = list(_by_length(list(zip(inputs, labels, strict=True))))
        result += r.sample(grouped, len(grouped))
    return result


def _by_length(pool: list[Encoded]) -> Iterator[list[Encoded]]:
    """Batches of similar lengths, so that little time goes on padding."""
    batch: list[Encoded] = []
    for pair in sorted(pool, key=lambda pair: (len(pair[1]) // 3, len(pair[0]) * (-1) ** (len(pair[1]) // 3))):
        batch.append(pair)
        if len(batch) * (len(pair[0]) + len(pair[1])) >= TOKENS_PER_BATCH:
            yield batch
            batch = []


def loss_of(model: Any, batch: list[Encoded]) -> torch.Tensor:
    inputs, labels = padded([pair[0] for pair in batch]), padded([pair[1] for pair in batch])
    encoded = model.encoder(input_ids=inputs, attention_mask=inputs != 0).last_hidden_state
    states = model.decoder(
        input_ids=torch.nn.functional.pad(labels[:, :-1], (1, 0)),
        encoder_hidden_states=encoded,
        encoder_attention_mask=inputs != 0,
        use_cache=False,
    ).last_hidden_state
    logits = model.lm_head(states[labels != 0]).float()
    return torch.nn.functional.cross_entropy(logits, labels[labels != 0])


def load_model(start_from: Path | None) -> Any:
    # Eager attention and the fused GELU are a third faster on short lines on a CPU.
    base = AutoModelForSeq2SeqLM.from_pretrained(
        CONVERTER.repository,
        revision=CONVERTER.revision,
        dtype=torch.bfloat16,
        dropout_rate=0.0,
        dense_act_fn="gelu_pytorch_tanh",
        attn_implementation="eager",
    )
    if start_from:
        return PeftModel.from_pretrained(base, start_from, is_trainable=True, autocast_adapter_dtype=False)
    config = LoraConfig(r=16, lora_alpha=32, target_modules="all-linear")
    return get_peft_model(base, config, autocast_adapter_dtype=False)


def main() -> None:
    parser = parser_for(__doc__, rate=1e-3)
    parser.add_argument("--samples", type=int, default=50_000)
    parser.add_argument("--written-share", type=float, default=0.5, help="the rest is generated")
    parser.add_argument("--stress", type=Path, nargs="*", default=[], help="files of examples to show three times over")
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    tokenizer = AutoTokenizer.from_pretrained(CONVERTER.repository, revision=CONVERTER.revision)
    plan = batches(tokenizer, options.samples, options.written_share, options.stress, options.seed)
    optimise(load_model(options.start_from), plan, loss_of, options.out, options.rate)


if __name__ == "__main__":
    main()
