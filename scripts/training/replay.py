"""The replay buffer: recent samples of self-play, in one file for each generation and board."""
import io
from pathlib import Path

import numpy as np

from native import Samples


def write_whole(path: Path, content: bytes) -> None:
    """A kill leaves the old file or the new one."""
    draft = path.with_name("draft")
    draft.write_bytes(content)
    draft.replace(path)


class ReplayBuffer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(exist_ok=True)
        # From the oldest. A name is GENERATION-BOARD.npy.
        self.parts: dict[Path, Samples] = {path: np.load(path)
                                           for path in sorted(folder.glob("*.npy"))}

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

    def batches(self, count: int, size: int,
                random: np.random.Generator) -> list[tuple[int, Samples]]:
        """Each batch is of one board. Every sample has the same chance to be drawn."""
        by_board: dict[int, list[Samples]] = {}
        for path, samples in self.parts.items():
            by_board.setdefault(int(path.stem.split("-")[1]), []).append(samples)
        totals = [sum(map(len, parts)) for parts in by_board.values()]
        batches = []
        for (board, parts), wanted in zip(by_board.items(), shared_out(count, totals, random)):
            counts = shared_out(wanted * size, list(map(len, parts)), random)
            drawn = np.concatenate([part[random.integers(len(part), size=many)]
                                    for part, many in zip(parts, counts)])
            batches += [(board, drawn[rows])
                        for rows in random.permutation(len(drawn)).reshape(-1, size)]
        return [batches[i] for i in random.permutation(len(batches))]


def shared_out(count: int, weights: list[int], random: np.random.Generator) -> list[int]:
    return list(random.multinomial(count, np.array(weights) / sum(weights)))
