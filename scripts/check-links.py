#!/usr/bin/env python3
"""Checks that every link of the manual leads somewhere, and that its index lists every page."""
import re
import sys
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parents[1]
INDEX = ROOT / "docs" / "README.md"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def links_of(page: Path) -> Iterator[tuple[Path, str]]:
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        yield (page.parent / name).resolve() if name else page, anchor


def anchors_of(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text().lower(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def faults() -> Iterator[str]:
    listed = {ROOT / "README.md", INDEX, *(target for target, _ in links_of(INDEX))}
    for page in PAGES:
        if page not in listed:
            yield f"{page}: is not in the index, docs/README.md"
        for target, anchor in links_of(page):
            if not target.exists():
                yield f"{page}: there is no {target}"
            elif anchor and anchor not in anchors_of(target):
                yield f"{page}: {target.name} has no heading #{anchor}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
