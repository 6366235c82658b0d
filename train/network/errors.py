"""How far the network is from its teacher."""

import torch
from torch import Tensor
from torch.nn import functional

from network.model import FULL, Network, Outputs
from network.rows import Rows


def errors(outputs: Outputs, rows: Rows) -> dict[str, Tensor]:
    """Each measure for each position."""
    policy = rows.policy.float().clamp(min=0)
    log_moves = outputs.policy.masked_fill(rows.policy < 0, -1e4).log_softmax(1)
    wins, losses = rows.win_rate.clamp(0, 1), 1 - rows.win_rate.clamp(0, 1)
    surprise = functional.binary_cross_entropy_with_logits(outputs.win, wins, reduction="none")
    return {
        "policy KL": (policy.xlogy(policy) - policy * log_moves).sum(1),
        "top-1": (log_moves.argmax(1) == policy.argmax(1)).float(),
        "value KL": surprise + wins.xlogy(wins) + losses.xlogy(losses),
        "lead error": (outputs.lead - rows.lead).abs(),
        "ownership MSE": (outputs.ownership - rows.ownership / FULL).square().mean((1, 2)),
    }


def loss(outputs: Outputs, rows: Rows) -> Tensor:
    error = errors(outputs, rows)
    lead = error["lead error"] / rows.area**0.5
    lead = functional.smooth_l1_loss(lead, torch.zeros_like(lead), beta=0.2, reduction="none")
    total = error["policy KL"] + 1.5 * error["value KL"] + 0.7 * lead + 8 * error["ownership MSE"]
    return total.mean()


@torch.no_grad()
def validate(network: Network, sets: list[Rows]) -> dict[str, dict[str, float]]:
    """The mean of each measure, by the board's size."""
    table = {}
    for rows in sets:
        device = network.trust.device
        batches = (
            rows.pick(indices, device) for indices in torch.split(torch.arange(len(rows)), 32)
        )
        parts = [errors(network(batch), batch) for batch in batches]
        table[f"{rows.planes.shape[2]}x{rows.planes.shape[1]}"] = {
            name: float(torch.cat([part[name] for part in parts]).mean()) for name in parts[0]
        }
    return table
