"""Times `action_values` beside a batch command, and `values` beside the same call in Rust.

Each figure is the median of the rounds, which take turns and open the database anew.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import merels

Times = tuple[float, float]


def timed(work: Callable[[], object]) -> Times:
    """Wall and CPU seconds, those of child processes included."""
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    work()
    return time.perf_counter() - wall, sum(os.times()[:4]) - cpu


def in_python(db: str, method: str, positions: merels.Positions, **options: Any) -> Times:
    arrays = positions.boards, positions.hands, positions.turn
    return timed(partial(getattr(merels.open(db), method), *arrays, **options))


def by_command(program: str, db: str, file: Path) -> Times:
    command = [program, "query", "--db", db, "--batch", str(file), "--all-moves", "--json"]
    return timed(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL))


def in_rust(program: str, db: str, file: Path) -> Times:
    wall, cpu = subprocess.check_output([program, db, file]).split()
    return float(wall), float(cpu)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("db", help="the database's directory")
    parser.add_argument("--command", nargs=2, metavar=("MERELS", "DB"), help="a binary, and its database")
    parser.add_argument("--rust", metavar="PROGRAM", help="the `values` program of merels-benches")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    base = merels.open(args.db)
    played, scattered = base.sample(200_000, from_games=True), base.sample(1_000_000)

    with tempfile.TemporaryDirectory() as folder:

        def saved(positions: merels.Positions) -> Path:
            file = Path(folder, f"{len(positions)}.txt")
            file.write_text("".join(f"{position}\n" for position in positions))
            return file

        runs = {
            "action_values, 200,000 from games": partial(in_python, args.db, "action_values", played),
            "the same with dtc": partial(in_python, args.db, "action_values", played, distance="dtc"),
        }
        if args.command:
            runs["the same by the command"] = partial(
                by_command, args.command[0], args.command[1], saved(played)
            )
        runs["values, 1,000,000 scattered"] = partial(in_python, args.db, "values", scattered)
        if args.rust:
            runs["the same in Rust"] = partial(in_rust, args.rust, args.db, saved(scattered))
        rounds = [[run() for run in runs.values()] for _ in range(args.rounds)]

    for name, times in zip(runs, zip(*rounds, strict=True), strict=True):
        wall, cpu = (statistics.median(seconds) for seconds in zip(*times, strict=True))
        print(f"{name}: {wall:.2f} s, {cpu:.2f} s of CPU")


if __name__ == "__main__":
    main()
