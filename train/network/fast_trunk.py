"""The trunk in bytes, by train/trunk/: much faster than PyTorch's on a CPU with AVX2 or AVX-512."""

import ctypes
import random
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from network.model import CEILING, FULL, PLANES, Inputs, Network

FOLDER = Path(__file__).resolve().parents[2] / "build/train/trunk"
KINDS = {"AVX2": ["avx2"], "AVX512": ["avx2", "avx512"]}
QUAD = 4
ZERO = 128  # The byte for no error.
BUFFERS = (
    *("scalars", "contexts", "filters", "scales", "biases", "tape", "stream"),
    *("filter_gradients", "bias_gradients", "context_gradients"),
)


class Job(ctypes.Structure):
    """As in trunk.cpp."""

    _fields_ = (
        ("shape_and_seed", ctypes.c_int * 6),
        *((name, ctypes.c_void_p) for name in BUFFERS),
    )


def usable_kinds() -> list[str]:
    """The fastest is last."""
    return KINDS.get(torch.backends.cpu.get_cpu_capability(), [])


class FastTrunk:
    """Stands in for `Network.trunk_of`."""

    def __init__(self, network: Network, kind: str) -> None:
        self.library = ctypes.CDLL(str(FOLDER / f"libtrunk_{kind}.so"))
        self.network = network

    def __call__(self, inputs: Inputs) -> Tensor:
        stem, blocks = self.network.stem, self.network.blocks
        layers = [layer for block in blocks for layer in (block.first, block.second)]
        widened = functional.pad(stem.weight, (0, 0, 0, 0, 0, stem.out_channels - PLANES))
        filters = [widened, *(layer.weight for layer in layers)]
        contexts = [
            torch.cat([block.context.weight.T, block.context.bias[None]])
            for block in blocks
            if block.context
        ]
        stream: Tensor = _Passes.apply(  # type: ignore[no-untyped-call]
            self.library,
            inputs,
            torch.stack([each.permute(0, 2, 3, 1) for each in filters]).flatten(2, 3),
            torch.stack([layer.get_parameter("bias") for layer in (stem, *layers)]),
            torch.stack(contexts),
        )
        return stream.permute(0, 3, 1, 2)


class _Passes(torch.autograd.Function):
    """Filters are [layer, output, tap, input]."""

    @staticmethod
    def forward(
        kept: Any,
        library: ctypes.CDLL,
        inputs: Inputs,
        filters: Tensor,
        biases: Tensor,
        contexts: Tensor,
    ) -> Tensor:
        count, height, width, _ = inputs.planes.shape
        layers, channels = biases.shape
        positions = count + -count % QUAD
        tape = torch.zeros(
            (positions, layers, (height + 2) * (width + 1) + 1, channels), dtype=torch.uint8
        )
        boards = torch.unflatten(tape[:count, 0, :-1], 1, (height + 2, width + 1))
        boards[:, 1:-1, 1:, :PLANES] = inputs.planes
        scalars = functional.pad(inputs.scalars, (0, 0, 0, positions - count))
        kept.library, kept.filters = library, filters
        kept.shape = (positions, height, width, channels, layers)
        kept.buffers = {"scalars": scalars, "contexts": contexts, "tape": tape}

        rounded, scales = _round(filters, FULL)
        scales /= FULL
        scales[1:] *= CEILING
        stream = torch.empty(kept.shape[:4])
        job = {"filters": _pack(rounded), "scales": scales, "biases": biases, "stream": stream}
        _run(library.trunk_forward, kept.shape, kept.buffers | job)
        return stream[:count]

    @staticmethod
    def backward(kept: Any, *errors: Tensor) -> tuple[Tensor | None, ...]:
        _, _, _, channels, layers = kept.shape
        stream = torch.zeros(kept.shape[:4])
        stream[: len(errors[0])] = errors[0]
        # Errors fill their bytes, so this keeps two products within 16 bits.
        rounded, scales = _round(kept.filters.flip(2).transpose(1, 3), FULL // 2)
        job = {
            "filters": _pack(rounded),
            "scales": scales,
            "biases": -ZERO * scales * rounded.sum((2, 3)),
            "stream": stream,
            "filter_gradients": torch.zeros(layers, 9, channels, channels),
            "bias_gradients": torch.zeros(layers, channels),
            "context_gradients": torch.zeros_like(kept.buffers["contexts"]),
        }
        _run(kept.library.trunk_backward, kept.shape, kept.buffers | job)
        filter_gradients = job["filter_gradients"].permute(0, 3, 1, 2)
        return None, None, filter_gradients, job["bias_gradients"], job["context_gradients"]


def _round(filters: Tensor, largest: int) -> tuple[Tensor, Tensor]:
    """Whole numbers up to `largest`, and a scale for each output."""
    scales = filters.abs().amax((2, 3)).clamp(min=1e-9) / largest
    return (filters / scales[:, :, None, None]).round(), scales


def _pack(rounded: Tensor) -> Tensor:
    """In the order that `convolve` reads."""
    quads = rounded.to(torch.int8).contiguous().view(torch.int32)
    return torch.unflatten(quads, 1, (-1, 32)).permute(0, 1, 3, 4, 2)


def _run(function: Any, shape: tuple[int, ...], buffers: dict[str, Tensor]) -> None:
    dense = {name: values.contiguous() for name, values in buffers.items()}
    addresses = {name: values.data_ptr() for name, values in dense.items()}
    function(ctypes.byref(Job((*shape, random.randrange(2**31)), **addresses)))
