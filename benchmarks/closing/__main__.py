"""python -m benchmarks.closing: are seeded random histories closed and reopened rightly?"""

import argparse
import asyncio
import gc
import logging
import sys
from collections import defaultdict
from multiprocessing import Pool

from benchmarks.day.simulation import simulation
from bot.logs import configure_logging

from .histories import compose
from .play_in_sandbox import play_in_sandbox
from .scoring import score, score_seed

HEADER = "| Output | Histories | Wrong | Fixed | Closed in time | The rest advised | Reopened |"
IN_TIME = 0.95
MOST_LISTED = 30


async def in_sandbox(seeds):
    configure_logging(level=logging.WARNING)
    async with simulation() as world:
        return [score(each, await play_in_sandbox(world, each)) for each in map(compose, seeds)]


def share(values):
    known = [value for value in values if value is not None]
    return sum(known) / len(known) if known else 1


def row(name, scores):
    late = [each for each in scores if each.closed_in_time is False]
    cells = (
        name,
        f"{len(scores):,}",
        sum(bool(each.wrong) for each in scores),
        f"{sum(each.closed_in_time is not None for each in scores):,}",
        f"{share(each.closed_in_time for each in scores):.1%}",
        f"{sum(each.advised for each in late):,} of {len(late):,}",
        f"{share(each.reopened_in_time for each in scores):.1%}",
    )
    return f"| {' | '.join(map(str, cells))} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--histories", type=int, default=100_000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--sandbox", action="store_true", help="the whole bot: seconds a history")
    parser.add_argument("--misses", action="store_true", help="also list what closed late")
    args = parser.parse_args()
    seeds = range(args.first, args.first + args.histories)
    if args.sandbox:
        scores = asyncio.run(in_sandbox(seeds))
    else:
        # Most objects live in caches, where looking for cycles is wasted.
        with Pool(initializer=gc.set_threshold, initargs=(200_000, 50, 100)) as pool:
            scores = pool.map(score_seed, seeds, chunksize=200)
    modes = defaultdict(list)
    for each in scores:
        modes[each.mode].append(each)
    print(HEADER)
    print("|---" * 7 + "|")
    print(*(row(mode, modes[mode]) for mode in sorted(modes)), row("All", scores), sep="\n")
    wrong = [each for each in scores if each.wrong]
    misses = [e for e in scores if False in (e.closed_in_time, e.reopened_in_time) and args.misses]
    for each in (*wrong[:MOST_LISTED], *misses):
        print(f"seed {each.seed}, {each.mode}, {each.kind}: {'; '.join(each.wrong) or 'late'}")
    sys.exit(bool(wrong) or share(each.closed_in_time for each in scores) < IN_TIME)


if __name__ == "__main__":
    main()
