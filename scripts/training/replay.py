"""The replay buffer: recent samples of self-play, in one file for each generation and board."""
import io
from pathlib import Path
from typing import Iterator

import numpy as np

from native import Samples

PARTS_PER_BATCH = 8


def write_whole(path: Path, content: bytes) -> None:
    """A kill leaves the old file or the new one."""
    draft = path.with_name("draft")
    draft.write_bytes(content)
    draft.replace(path)


class ReplayBuffer:
    def __init__(self, folder: Path, sample: np.dtype[np.void]) -> None:
        self.folder = folder
        folder.mkdir(exist_ok=True)
        # From the oldest. A name is GENERATION-BOARD.npy.
        self.parts: dict[Path, Samples] = {}
        for path in sorted(folder.glob("*.npy")):
            if (samples := np.load(path)).itemsize != sample.itemsize:
                raise ValueError(f"the game's Position has changed, so delete {folder}")
            self.parts[path] = samples.view(sample)

    def __len__(self) -> int:
        return sum(map(len, self.parts.values()))

    def add(self, generation: int, board: int, samples: Samples) -> None:
        path, content = self.folder / f"{generation:06}-{board:02}.npy", io.BytesIO()
        np.save(content, samples)
        write_whole(path, content.getvalue())
        self.parts[path] = samples

    def keep_newest(self, count: int) -> None:
        """Older samples come from weaker nets."""
        for path in list(self.parts):
            if len(self) - len(self.parts[path]) < count:
                break
            del self.parts[path]
            path.unlink()

    def batches(self, count: int, size: int, random: np.random.Generator) -> Iterator[Samples]:
        """Each batch is of one board, and is drawn from a few of its generations. Every sample has
        the same chance."""
        parts = list(self.parts.values())
        boards = np.array([int(path.stem.split("-")[1]) for path in self.parts])
        shares = np.array(list(map(len, parts))) / len(self)
        for board in random.choice(boards, count, p=shares):
            weights = shares * (boards == board)
            chosen = random.choice(len(parts), PARTS_PER_BATCH, p=weights / weights.sum())
            yield np.concatenate([
                parts[i].take(random.integers(len(parts[i]), size=size // PARTS_PER_BATCH))
                for i in chosen])
