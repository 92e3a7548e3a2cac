"""Fails unless another program drew a map as our own PNG shows it."""

import argparse
import sys
from pathlib import Path

from PIL import Image, ImageChops


def compare(ours: Path, theirs: Path, levels: int) -> bool:
    expected, drawn = (Image.open(path).convert("RGBA") for path in (ours, theirs))
    if expected.size != drawn.size:
        print(f"FAILED {theirs}: its size is {drawn.size}, not {expected.size}")
        return False
    # For each pixel, the largest difference in any channel.
    difference, *channels = ImageChops.difference(expected, drawn).split()
    for channel in channels:
        difference = ImageChops.lighter(difference, channel)
    counts = difference.histogram()
    worst = max(level for level, count in enumerate(counts) if count)
    if worst == 0:
        print(f"{theirs}: exact")
        return True
    report = f"{theirs}: {sum(counts[1:])} pixels differ, by up to {worst} of 255"
    if worst <= levels:
        print(report)
        return True
    wrong = difference.point(lambda level: 255 * (level > levels))
    mask = theirs.with_suffix(".wrong.png")
    wrong.save(mask)
    print(f"FAILED {report}; they are white in {mask.resolve()}")
    return False


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ours", type=Path)
    parser.add_argument("theirs", type=Path, nargs="+")
    parser.add_argument("--levels", type=int, default=0, help="by how much a channel may differ")
    args = parser.parse_args()
    results = [compare(args.ours, theirs, args.levels) for theirs in args.theirs]
    sys.exit(not all(results))
