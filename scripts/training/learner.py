"""What a run needs from a learner. Each kind of net has a subclass, which a recipe names."""
from abc import ABC, abstractmethod
from contextlib import contextmanager
from typing import Any, Iterable, Iterator, Optional

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

import net_file
from native import Samples, Trainer

# The values of a learner's SHAPE_FLAGS, in their order.
NetShape = tuple[int, ...]


def divergence(log_odds: Tensor, chances: Tensor) -> Tensor:
    """The Kullback-Leibler divergence, which is 0 for a perfect guess."""
    return (binary_cross_entropy_with_logits(log_odds, chances, reduction="none")
            + chances.xlogy(chances) + (1 - chances).xlogy(1 - chances))


@contextmanager
def flushing_denormals() -> Iterator[None]:
    """An optimiser's moments for a rare feature fade to denormal numbers, which are slow. NumPy
    warns if it finds them flushed."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


class Learner(ABC):
    SHAPE_FLAGS: tuple[str, ...] = ()  # the flags that change the size of the net
    DEVICES: tuple[str, ...] = ("cpu",)

    def __init__(self, trainer: Trainer, device: str, shape: NetShape,
                 tensors: Optional[list[net_file.Tensor]] = None) -> None:
        """A subclass makes its net from `tensors`, or else from random weights."""
        self.trainer, self.device, self.shape = trainer, device, shape
        self.steps = 0

    @staticmethod
    def shape_of(tensors: list[net_file.Tensor]) -> NetShape:
        return ()

    @abstractmethod
    def parts(self) -> dict[str, Any]:
        """The nets and optimisers whose state a run saves."""

    @abstractmethod
    def learn(self, batches: Iterable[Samples], pace: float) -> list[float]:
        """Returns the mean of each loss: the policy's, the value's, and any others."""

    @abstractmethod
    def export(self) -> list[net_file.Tensor]:
        """The net for the players."""

    def state(self) -> dict[str, Any]:
        return {"steps": self.steps} | {name: part.state_dict()
                                        for name, part in self.parts().items()}

    def restore(self, state: dict[str, Any]) -> None:
        self.steps = state["steps"]
        for name, part in self.parts().items():
            part.load_state_dict(state[name])
