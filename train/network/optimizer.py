"""Muon for the convolutions, and AdamW for the rest."""

from typing import Any

import torch
from torch import Tensor

from network.model import Network

MUON_RATE = 0.005
ADAM_RATE = 0.002
# A context's inputs are all positive, so at the full rate it can switch a channel off for good.
CONTEXT_RATE = 0.0004
MOMENTUM = 0.95
DECAY = 0.015


class Optimizer:
    """PyTorch's own Muon takes only matrices, and works in bfloat16, which most CPUs emulate."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.filters = [weights for weights in network.parameters() if weights.dim() == 4]
        self.momenta = [torch.zeros_like(weights) for weights in self.filters]
        others = [(name, each) for name, each in network.named_parameters() if each.dim() != 4]
        groups = [
            {"params": [each for name, each in others if ("context" in name) == is_context]}
            for is_context in (False, True)
        ]
        self.adam = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)

    @torch.no_grad()
    def step(self, pace: float) -> None:
        """Follows the gradients at that share of the full rate, and clears them."""
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 4, foreach=True)
        for group, rate in zip(self.adam.param_groups, (ADAM_RATE, CONTEXT_RATE), strict=True):
            group["lr"] = pace * rate
        self.adam.step()
        wishes = []
        for weights, momentum in zip(self.filters, self.momenta, strict=True):
            assert weights.grad is not None
            momentum.lerp_(weights.grad, 1 - MOMENTUM)
            wishes.append(weights.grad.lerp(momentum, MOMENTUM).flatten(1))
        # All but the stem have one shape.
        directions = [*_orthogonalized(wishes[:1]), *_orthogonalized(wishes[1:])]
        for weights, direction in zip(self.filters, directions, strict=True):
            weights.mul_(1 - pace * MUON_RATE * DECAY)
            weights.sub_(direction.view(weights.shape), alpha=pace * MUON_RATE)
        self.network.zero_grad()

    def state(self) -> dict[str, Any]:
        return {"adam": self.adam.state_dict(), "momenta": self.momenta}

    def restore(self, state: dict[str, Any]) -> None:
        self.adam.load_state_dict(state["adam"])
        self.momenta = state["momenta"]


def _orthogonalized(matrices: list[Tensor]) -> Tensor:
    """With their singular values brought near 1, by Newton-Schulz steps with Muon's constants."""
    stack = torch.stack(matrices)
    stack = stack / (stack.square().sum((1, 2), keepdim=True).sqrt() + 1e-7)
    for _ in range(5):
        gram = stack @ stack.mT
        step = torch.baddbmm(gram, gram, gram, beta=-4.7750, alpha=2.0315)
        stack = torch.baddbmm(stack, step, stack, beta=3.4445)
    return stack
