"""Two ways to keep a GPU busy with a small net, whose many short steps would leave it waiting."""
import functools
from typing import Any, Callable

import torch
from torch import Tensor


def fused(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """Kernel fusion: on a GPU the function makes one pass over memory, not one for each step."""
    @functools.cache
    def compiled() -> Any:
        return torch.compile(function)

    def either(first: Tensor, *rest: Any) -> Tensor:
        return compiled()(first, *rest) if first.is_cuda else function(first, *rest)
    return either


class Graphed:
    """Records a function as a CUDA graph for each shape of its inputs, so that later calls need no
    Python. The function takes tensors, and leaves its results in tensors that outlive it."""

    def __init__(self, function: Callable[..., None], device: str) -> None:
        self.function, self.device = function, device
        self.pool = torch.cuda.graph_pool_handle()  # they run in turn, so can share their memory
        self.graphs: dict[torch.Size, tuple[Any, list[Tensor]]] = {}

    def record(self, given: tuple[Tensor, ...]) -> None:
        graph, inputs = torch.cuda.CUDAGraph(), [tensor.to(self.device) for tensor in given]
        self.function(*inputs)  # recording runs nothing, and may not compile anything
        # The players go on using the GPU from their own threads.
        with torch.cuda.graph(graph, self.pool, capture_error_mode="thread_local"):
            self.function(*inputs)
        self.graphs[given[0].shape] = graph, inputs

    def __call__(self, *given: Tensor) -> None:
        if given[0].shape not in self.graphs:
            return self.record(given)
        graph, inputs = self.graphs[given[0].shape]
        for place, tensor in zip(inputs, given):
            place.copy_(tensor.pin_memory(), non_blocking=True)
        graph.replay()
