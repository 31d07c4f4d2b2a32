"""flan-t5 as two graphs for ONNX Runtime: one reads a sentence, and one takes decoding a few tokens further.

The stock model cannot be exported with its cache of keys and values, so its layers are wired up here.
"""

from typing import Any

import torch
from torch import Tensor

_FAR = 128  # T5 treats all distances beyond this alike
_HIDDEN = -1e9


class _Stack(torch.nn.Module):
    def __init__(self, stack: Any) -> None:
        super().__init__()
        self.stack: Any = stack
        self.heads, self.width = stack.config.num_heads, stack.config.d_kv
        self.words = torch.nn.Embedding.from_pretrained(stack.embed_tokens.weight.half())  # type: ignore[no-untyped-call]
        by_distance = stack.block[0].layer[0].SelfAttention.compute_bias(2 * _FAR + 1, 2 * _FAR + 1)[0, :, _FAR]
        self.bias = by_distance.detach().clone()
        if stack.is_decoder:
            self.bias[:, _FAR + 1 :] = _HIDDEN

    def positions(self, start: int, end: int) -> Any:
        distance = torch.arange(end) - torch.arange(start, end).unsqueeze(1)
        return self.bias.index_select(1, (distance.clamp(-_FAR, _FAR) + _FAR).flatten()).view(self.heads, -1, end)

    def by_head(self, states: Tensor) -> Tensor:
        return states.view(states.size(0), -1, self.heads, self.width).transpose(1, 2)

    def attend(self, attention: Any, states: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Any:
        weights = (self.by_head(attention.q(states)) @ keys.transpose(-1, -2) + bias).softmax(-1)
        return attention.o((weights @ values).transpose(1, 2).reshape(states.size(0), -1, self.heads * self.width))


class Reader(_Stack):
    def __init__(self, model: Any) -> None:
        super().__init__(model.encoder)
        self.crossings: Any = torch.nn.ModuleList(block.layer[1].EncDecAttention for block in model.decoder.block)

    def forward(self, tokens: Tensor) -> list[Tensor]:
        """What hides the padding, then the keys and values that each layer of the decoder attends to."""
        padding = (tokens == 0).float()[:, None, None] * _HIDDEN
        states, bias = self.words(tokens).float(), self.positions(0, tokens.size(1)) + padding
        for own, feed_forward in (block.layer for block in self.stack.block):
            normed, attention = own.layer_norm(states), own.SelfAttention
            keys, values = self.by_head(attention.k(normed)), self.by_head(attention.v(normed))
            states = feed_forward(states + self.attend(attention, normed, keys, values, bias))
        states = self.stack.final_layer_norm(states)
        return [padding, *(self.by_head(project(states)) for each in self.crossings for project in (each.k, each.v))]


class Writer(_Stack):
    def __init__(self, model: Any) -> None:
        super().__init__(model.decoder)
        self.head = model.lm_head

    def forward(self, tokens: Tensor, padding: Tensor, *memory: Tensor) -> list[Tensor]:
        """`memory` is the reader's keys and values, then those of earlier tokens, which come back extended."""
        read, past = iter(memory[: len(memory) // 2]), iter(memory[len(memory) // 2 :])
        done, present = memory[-1].size(2), []
        states, bias = self.words(tokens).float(), self.positions(done, done + tokens.size(1))
        for own, cross, feed_forward in (block.layer for block in self.stack.block):
            normed, attention = own.layer_norm(states), own.SelfAttention
            present += [torch.cat([next(past), self.by_head(each(normed))], 2) for each in (attention.k, attention.v)]
            states = states + self.attend(attention, normed, present[-2], present[-1], bias)
            read_in = self.attend(cross.EncDecAttention, cross.layer_norm(states), next(read), next(read), padding)
            states = feed_forward(states + read_in)
        return [self.head(self.stack.final_layer_norm(states)).log_softmax(-1), *present]
