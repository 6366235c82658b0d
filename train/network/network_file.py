"""Reads and writes the file that the engine loads. docs/network.md gives its format."""

import io
import struct
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from network.files import replacing
from network.model import CEILING, FULL, Network

MAGIC = b"hayago-n"
VERSION = 1
# The most that one output's weights may add up to, on either side of zero: see convolution.cpp.
BUDGET = (2**31 - 1) // 24**2 // FULL


class FileError(Exception):
    """A network could not be read."""


def save(network: Network, path: Path) -> None:
    body = struct.pack("<II", network.stem.out_channels, len(network.blocks))
    for layer in _layers(network):
        if isinstance(layer, nn.Conv2d):
            weights, scales = _quantize(layer.weight.detach().cpu().permute(0, 2, 3, 1))
            body += _floats(scales * _step(network, layer)) + _floats(_bias(layer))
            body += weights.numpy().tobytes()
        else:
            body += _floats(_bias(layer)) + _floats(layer.weight)
    body += _floats(network.trust)
    with replacing(path) as file:
        file.write(MAGIC + struct.pack("<II", VERSION, _checksum(body)) + body)


@torch.no_grad()
def load(path: Path) -> Network:
    content = path.read_bytes()
    if content[:16] != MAGIC + struct.pack("<II", VERSION, _checksum(content[16:])):
        raise FileError(f"{path} is not a whole network file of version {VERSION}")
    body = io.BytesIO(content[16:])

    def take(count: int, kind: str = "<f4") -> Tensor:
        values = np.frombuffer(body.read(count * np.dtype(kind).itemsize), kind)
        return torch.from_numpy(values.astype(np.float32))

    network = Network(*struct.unpack("<II", body.read(8)))
    for layer in _layers(network):
        outputs = layer.weight.shape[0]
        if isinstance(layer, nn.Conv2d):
            scales = take(outputs) / _step(network, layer)
            _bias(layer).copy_(take(outputs))
            weights = take(layer.weight.numel(), "i1").view(outputs, 3, 3, -1)
            layer.weight.copy_(weights.permute(0, 3, 1, 2) * scales.view(-1, 1, 1, 1))
        else:
            _bias(layer).copy_(take(outputs))
            layer.weight.copy_(take(layer.weight.numel()).view(outputs, -1))
    network.trust.copy_(take(1))
    return network


def _layers(network: Network) -> Iterator[nn.Conv2d | nn.Linear]:
    yield network.stem
    for block in network.blocks:
        yield from (block.first, block.second)
        if block.context:
            yield block.context
    yield from (network.points, network.hidden, network.summary)


def _step(network: Network, layer: nn.Conv2d) -> float:
    """What an input byte of 1 stands for."""
    return (1 if layer is network.stem else CEILING) / FULL


def _quantize(weights: Tensor) -> tuple[Tensor, Tensor]:
    """Bytes for [output, row, column, input], and a scale for each output."""
    rows = weights.flatten(1)
    heavier_side = torch.maximum(rows.clamp(min=0).sum(1), -rows.clamp(max=0).sum(1))
    # Rounding adds at most a half to each.
    scales = torch.maximum(rows.abs().amax(1) / FULL, heavier_side / (BUDGET - rows.shape[1] / 2))
    scales = scales.clamp(min=1e-9)
    return (rows / scales[:, None]).round().to(torch.int8), scales


def _bias(layer: nn.Conv2d | nn.Linear) -> Tensor:
    assert layer.bias is not None
    return layer.bias


def _floats(values: Tensor) -> bytes:
    return values.detach().cpu().numpy().astype("<f4").tobytes()


def _checksum(body: bytes) -> int:
    """FNV-1a."""
    checksum = 2166136261
    for byte in body:
        checksum = (checksum ^ byte) * 16777619 & 0xFFFFFFFF
    return checksum
