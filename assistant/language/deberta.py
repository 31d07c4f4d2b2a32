"""DeBERTa's attention to relative positions, cut down to the distances that a short input has.

The stock code projects and copies all 512 position vectors for every pair in every layer, which on short sentences
costs as much as the rest of the model. Up to 128 tokens the distances are not bucketed, so the result is the same.
"""

from typing import Any

import torch
from transformers import AutoModelForSequenceClassification


def load_classifier(source: str, dtype: torch.dtype, revision: str = "main") -> Any:
    """Positions are projected here and now, so an adapter added later does not change them."""
    model = AutoModelForSequenceClassification.from_pretrained(
        source, revision=revision, dtype=dtype, attn_implementation="eager"
    ).eval()
    _shorten_positions(model)
    return model


def _shorten_positions(model: Any) -> None:
    config = model.config
    if config.model_type == "deberta-v2" and config.share_att_key and config.position_buckets == 256:
        positions = model.base_model.encoder.get_rel_embedding()
        for layer in model.base_model.encoder.layer:
            layer.attention.self.disentangled_attention_bias = _ShortBias(layer.attention.self, positions)
        # Only the first token is classified, so the last layer need not finish the others.
        layer.attention.output.register_forward_pre_hook(lambda _, states: tuple(each[:, :1] for each in states))


class _ShortBias:
    def __init__(self, attention: Any, positions: torch.Tensor) -> None:
        self.heads, self.zero = attention.num_attention_heads, attention.pos_ebd_size
        self.keys, self.queries = (
            project(positions).detach().view(len(positions), self.heads, -1).permute(1, 2, 0).contiguous()
            for project in (attention.key_proj, attention.query_proj)
        )

    def __call__(self, query: torch.Tensor, key: torch.Tensor, _: object, __: object, factor: int) -> torch.Tensor:
        length, width = query.size(1), self.keys.size(1)
        distance = torch.arange(length).unsqueeze(1) - torch.arange(length)

        def scores(content: torch.Tensor, table: torch.Tensor, index: torch.Tensor) -> torch.Tensor:
            by_distance = (
                content.view(-1, self.heads, length, width) @ table[..., self.zero - length : self.zero + length]
            )
            return by_distance.flatten(0, 1).gather(-1, (index + length).expand(content.size(0), -1, -1))

        both = scores(query, self.keys, distance) + scores(key, self.queries, -distance).transpose(-1, -2)
        return both / float((int(width) * factor) ** 0.5)
