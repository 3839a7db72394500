"""Run every `bench_NAME.py`, or those named, and print one table: `python -m benchmarks [NAME ...]`."""

import sys
from importlib import import_module
from pathlib import Path

available = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
print("| Job | Peer | Ours (s) | Peer (s) | Peer ÷ ours | Target | Met |\n|---|---|--:|--:|--:|--:|---|")
for name in sys.argv[1:] or available:
    for ratio in import_module(f"benchmarks.bench_{name}").run():
        print(
            f"| {ratio.job} | {ratio.peer} | {ratio.seconds:.3g} | {ratio.peer_seconds:.3g} "
            f"| {ratio.speedup:.3g} | {ratio.target:.3g} | {'yes' if ratio.speedup >= ratio.target else 'no'} |",
            flush=True,
        )
