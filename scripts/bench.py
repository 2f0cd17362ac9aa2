"""Time kubelint-net against yamllint on one folder, as whole processes that take turns."""

import argparse
import os
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
import timeit
from collections.abc import Sequence
from pathlib import Path

from workloads import write_cluster, write_fleet, write_inventory

from kubelint_net.lsp.session import Session


def seconds(command: list[str], folder: Path) -> float:
    start = time.perf_counter()
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    elapsed = time.perf_counter() - start
    # Both programs exit 1 for findings, and so does Python for a crash, which must not be timed.
    if run.returncode not in (0, 1) or "Traceback" in run.stderr:
        sys.exit(f"{' '.join(command)} failed with status {run.returncode}:\n{run.stderr}")
    return elapsed


def measure_alone(folder: Path) -> None:
    """Time and peak memory, where yamllint would take minutes."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "kubelint_net", "check", "--require-cluster"]
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"the check of {folder} failed")
    megabytes = usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    print(f"{'kubelint-net':<18}{(time.perf_counter() - start) * 1000:7.0f} ms, {megabytes} MB")


def measure_edit(folder: Path, runs: int) -> None:
    """What the language server does for each edit, in a warm process."""
    session = Session()
    session.folders = [str(folder.resolve())]
    session.check()
    median = statistics.median(timeit.repeat(session.check, number=1, repeat=runs))
    print(f"{'one edit':<18}{median * 1000:7.0f} ms (median of {runs})")


def compare(folder: Path, runs: int, rival: Sequence[str] = ("yamllint", ".")) -> None:
    scripts = Path(sysconfig.get_path("scripts"))
    commands = {
        "kubelint-net": [str(scripts / "kubelint-net"), "check", "--require-cluster", "."],
        rival[0]: [str(scripts / rival[0]), *rival[1:]],
    }
    for command in commands.values():
        seconds(command, folder)  # fills the bytecode and disk caches
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(runs):
        for name, command in commands.items():
            times[name].append(seconds(command, folder))
    medians = {name: statistics.median(samples) for name, samples in times.items()}
    for name, median in medians.items():
        print(f"{name:<18}{median * 1000:7.0f} ms (median of {runs})")
    print(f"{'ratio':<18}{medians['kubelint-net'] / medians[rival[0]]:7.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="default: workloads of its own")
    parser.add_argument("--runs", type=int, default=21, help="runs of each program (default: 21)")
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    if arguments.folder is None:
        with tempfile.TemporaryDirectory() as scratch:
            print("One cluster of ten files")
            write_cluster(Path(scratch))
            compare(Path(scratch), arguments.runs)
        with tempfile.TemporaryDirectory() as scratch:
            print("An inventory of 5,000 hosts")
            write_inventory(Path(scratch))
            rival = ("ansible-inventory", "-i", "hosts.ini", "--list")
            compare(Path(scratch), min(arguments.runs, 5), rival)
        for clusters in (30, 300):
            with tempfile.TemporaryDirectory() as scratch:
                write_fleet(Path(scratch), clusters)
                size = sum(path.stat().st_size for path in Path(scratch).rglob("*.*"))
                print(f"{clusters} clusters in {size / 1e6:.1f} MB")
                measure_alone(Path(scratch))
    elif arguments.folder.is_dir():
        compare(arguments.folder, arguments.runs)
        measure_edit(arguments.folder, arguments.runs)
    else:
        parser.error(f"{arguments.folder} is not a folder")


if __name__ == "__main__":
    main()
