"""A run's log, as a table and as a plot."""
import io
from pathlib import Path

from matplotlib.figure import Figure

from replay import write_whole

Row = dict[str, float]
COLUMNS = ["generation", "cpu_hours", "positions", "policy_loss", "value_loss", "elo"]


def write_table(path: Path, log: list[Row]) -> None:
    rows = [[str(round(row[name], 4)) if name in row else "" for name in COLUMNS] for row in log]
    write_whole(path, "".join(",".join(row) + "\n" for row in [COLUMNS, *rows]).encode())


def write_plot(path: Path, log: list[Row]) -> None:
    figure, content = Figure(figsize=(7, 8), layout="tight"), io.BytesIO()
    plots = figure.subplots(3, sharex=True)
    for plot, name, label in zip(plots, ("elo", "policy_loss", "value_loss"),
                                 ("Elo above the first net", "Policy loss", "Value loss")):
        rows = [row for row in log if name in row]
        plot.plot([row["cpu_hours"] for row in rows], [row[name] for row in rows], ".-")
        plot.set_ylabel(label)
    plots[-1].set_xlabel("CPU-hours")
    figure.savefig(content, format="svg")
    write_whole(path, content.getvalue())
