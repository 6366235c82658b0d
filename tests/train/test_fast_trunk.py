"""The trunk in bytes, against PyTorch's own passes with the same rounding."""

import copy
import random

import pytest
import torch

from network import fast_trunk, model
from network.model import CEILING, FULL, PLANES, SCALARS, Inputs, Network


def rounded_activation(stream):
    steps = (stream * (FULL / CEILING)).round().clamp(0, FULL)
    is_open = (steps > 0) & (steps < FULL)
    return (steps * (CEILING / FULL)).detach() + (stream - stream.detach()) * is_open


def pool_with_shared_ties(active, scalars):
    return torch.cat([active.mean((2, 3)), active.amax((2, 3)) / 4, scalars], 1)


def distance(values, expected):
    return float((values - expected).norm() / expected.norm())


@pytest.mark.parametrize("kind", fast_trunk.usable_kinds())
@pytest.mark.parametrize(("channels", "count", "height", "width"), [(32, 6, 7, 9), (64, 3, 2, 5)])
def test_it_gives_the_same_stream_and_gradients(monkeypatch, kind, channels, count, height, width):
    torch.manual_seed(1)
    random.seed(1)
    fast = Network(channels, blocks=3)
    for weights in (each.data for each in fast.parameters() if each.dim() == 4):
        scales = weights.abs().amax((1, 2, 3), keepdim=True) / FULL
        weights.copy_((weights / scales).round() * scales)
    plain = copy.deepcopy(fast)
    planes = torch.randint(FULL + 1, (count, height, width, PLANES), dtype=torch.uint8)
    inputs = Inputs(planes, torch.randn(count, SCALARS), torch.zeros(count))
    errors = torch.randn(count, channels, height, width)
    monkeypatch.setattr(model, "activate", rounded_activation)
    monkeypatch.setattr(model, "pool", pool_with_shared_ties)

    stream, expected = fast_trunk.FastTrunk(fast, kind)(inputs), plain.trunk_of(inputs)
    stream.backward(errors)
    expected.backward(errors)

    assert distance(stream.detach(), expected.detach()) < 0.002
    for (name, weights), twin in zip(fast.named_parameters(), plain.parameters(), strict=True):
        if name.startswith(("stem", "trunk")):
            assert distance(weights.grad, twin.grad) < 0.06, name
