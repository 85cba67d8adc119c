"""Three ways to keep a GPU busy with a small net, whose many short steps would leave it waiting."""
import functools
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Callable, Iterable, Iterator

import torch
from torch import Tensor

ENCODERS = 3


def map_ahead(function: Callable[..., Any], *arguments: Iterable[Any]) -> Iterator[Any]:
    """As `map`, with a few threads that work ahead of the reader."""
    ahead: deque[Future[Any]] = deque()
    with ThreadPoolExecutor(ENCODERS) as pool:
        for each in zip(*arguments):
            ahead.append(pool.submit(function, *each))
            if len(ahead) > 2 * ENCODERS:
                yield ahead.popleft().result()
        yield from (future.result() for future in ahead)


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

    def __init__(self, function: Callable[..., None]) -> None:
        self.function = function
        self.pool = torch.cuda.graph_pool_handle()  # they run in turn, so can share their memory
        self.graphs: dict[torch.Size, tuple[Any, list[Tensor]]] = {}

    def record(self, given: tuple[Tensor, ...]) -> None:
        graph, inputs = torch.cuda.CUDAGraph(), [tensor.cuda() for tensor in given]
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
