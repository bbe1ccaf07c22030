"""Looks for what is slow among the inputs and settings that the benchmark's rows lack.

gaps   each job's cost per byte and tap, over that of its nearest standard row; worst first
auto   the device `auto` against both executors, over sizes
cold   each filter's first use in a process, with the driver's cache empty and filled, and the command's whole run
large  1300^3 floats, whole and within 2 GiB of device memory, and how time grows with size
"""

import argparse
import os
import re
import sys
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from unittest import mock

import runners
from jobs import CUBE, FILTERS, Job, first_uses, off_the_table
from runners import RUNNERS, Results, through_command, through_cpp, warm_up

# Below this, fixed costs decide, and a cost per byte means little.
LEAST_PIXELS = 4_000_000


class Options(argparse.Namespace):
    mode: str
    patterns: list[str]
    bin: Path
    through: str
    data: list[str] | None
    warm: bool

    def select(self, jobs: Iterable[Job]) -> list[Job]:
        return [job for job in jobs if all(re.search(pattern, str(job)) for pattern in self.patterns)]

    def run(self, jobs: Sequence[Job], kinds: Sequence[str]) -> Results:
        if self.through != "cpp" or len(kinds) < 2:
            print("These results are timed, not compared: that takes C++ and two kinds of data.", file=sys.stderr)
        if self.warm:
            warm_up(self.bin, jobs, ["device" if "device" in kinds else "opencl"])
        return RUNNERS[self.through](self.bin, jobs, kinds)


def gaps(options: Options) -> None:
    jobs = options.select(off_the_table())
    kinds = options.data or {"cpp": ["cpu", "device", "opencl"], "python": ["cpu", "opencl"]}.get(options.through)
    results = options.run(list(dict.fromkeys([job.nearest() for job in jobs] + jobs)), kinds or ["auto"])

    def gap(job: Job, kind: str) -> float:
        near = job.nearest()
        if job.pixels < LEAST_PIXELS or (near, kind) not in results:
            return 0
        own, theirs = results[job, kind], results[near, kind]
        # Fewer taps earn nothing, since memory bounds the standard rows.
        return own.ms / theirs.ms * theirs.bytes / (own.bytes + job.field_bytes) * min(1, near.taps / job.taps)

    for kind in kinds or ["auto"]:
        print(f"\n{kind}: gap, ms, job, nearest row and its ms")
        for job in sorted((job for job, other in results if other == kind), key=lambda job: -gap(job, kind)):
            line = f"{results[job, kind].ms:9.3f}  {job!s:<48}"
            if ratio := gap(job, kind):
                print(f"{ratio:6.2f}{line}{job.nearest()!s:<44}{results[job.nearest(), kind].ms:8.3f}")
            else:
                print(f"{'':6}{line}")


def auto(options: Options) -> None:
    sizes = [f"{side}x{side}" for side in (128, 256, 512, 724, 1024, 1448, 2048, 2896, 4096)]
    sizes += [f"{side}x{side}x{side}" for side in (32, 64, 96, 128, 192, 256, 384)]
    cases = [case for case in FILTERS if case != "gaussian-2"] + ["convolve-65", "resample-1"]
    jobs = [Job(case, "float", size) for case in cases for size in sizes]
    jobs = options.select(jobs + [Job(case, "uint8", size) for case in cases[::4] for size in sizes[2::2]])
    kinds = ["cpu", "opencl", "auto"]
    # Taking turns keeps a busy moment of the machine from counting against one of them.
    results = options.run(jobs, kinds * (3 if options.through == "cpp" else 1))
    print("auto over the better; ms of cpu, opencl and auto; where auto ran; job")
    for job in (job for job in jobs if all((job, kind) in results for kind in kinds)):
        cpu, opencl, chosen = (results[job, kind].ms for kind in kinds)
        ratio = chosen / min(cpu, opencl)
        mark = "*" if ratio > 1.25 else " "
        print(f"{ratio:5.2f}{mark}{cpu:9.3f}{opencl:9.3f}{chosen:9.3f}  {results[job, 'auto'].ran_on:<9}{job}")


def cache_in(folder: str) -> AbstractContextManager[object]:
    return mock.patch.dict(os.environ, CUDA_CACHE_PATH=folder, POCL_CACHE_DIR=folder)


def cold(options: Options) -> None:
    opening = Job("band-haar", "float", "8x8")
    print("ms of the first use with the driver's cache empty, and filled; ms of later uses; job")
    for index, job in enumerate(options.select(first_uses())):
        # A process and a cache for each, since filters share some programs.
        with tempfile.TemporaryDirectory() as cache, cache_in(cache):
            empty, filled = (through_cpp(options.bin, [opening, job], ["opencl"]) for _ in range(2))
        for key in list(filled)[index > 0 :]:
            name = "starting OpenCL" if key[0] == opening else job
            print(f"{empty[key].first_ms:9.1f}{filled[key].first_ms:9.1f}{filled[key].ms:9.2f}  {name}")

    with tempfile.TemporaryDirectory() as cache, cache_in(cache):
        sigmas = options.select(Job(f"gaussian-{1 + k / 25}", "float", "512x512") for k in range(100))
        times = [result.ms for result in through_cpp(options.bin, [opening, *sigmas], ["opencl"], once=True).values()]
        print(f"{sum(times[1:]):9.1f}{'':20}{len(sigmas)} sigmas from 1 to 5 on 512x512")

        print("\nms of the command's whole run on cpu, opencl and auto; where auto ran; job")
        cases, sizes = ("gaussian-2", "denoise-adaptive"), ("512x512", CUBE, "512x512x512")
        jobs = options.select(Job(case, "float", size) for case in cases for size in sizes)
        warm_up(options.bin, jobs, ["opencl"])
        results = through_command(options.bin, jobs, kinds := ["cpu", "opencl", "auto"])
        for job in jobs:
            print(*(f"{results[job, kind].ms:8.0f}" for kind in kinds), f" {results[job, 'auto'].ran_on:<9}{job}")


def large(options: Options) -> None:
    cases = ("convolve-9", "bspline-3", "dwt-cdf97", "denoise-adaptive")
    kinds = options.data or ["opencl", "parts"]
    growing = options.select(Job(case, "float", f"{n}x{n}x{n}") for case in cases for n in (256, 384, 552))
    largest = options.select(Job(case, "float", "1300x1300x1300") for case in cases)
    if options.warm:
        warm_up(options.bin, growing, kinds)
    results = through_cpp(options.bin, growing + largest, kinds)
    print("ms, ns a pixel, parts, MiB of host memory beyond input and output; data, job. A job's results are equal.")
    for (job, kind), result in sorted(results.items(), key=lambda item: (item[0][0].case, item[0][1])):
        cost = 1e6 * result.ms / job.pixels
        print(f"{result.ms:9.1f}{cost:7.3f}{result.parts:5}{result.extra_mib:7}  {kind:<8}{job}")


def main() -> None:
    modes = {mode.__name__: mode for mode in (gaps, auto, cold, large)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mode", choices=modes)
    parser.add_argument("patterns", nargs="*", help="regular expressions that a job's case,type,size must all match")
    parser.add_argument("--bin", type=Path, default=Path(__file__).parent / "../../build/bin", help="the programs")
    parser.add_argument("--through", choices=RUNNERS, default="cpp", help="for gaps and auto")
    parser.add_argument("--data", type=lambda text: text.split(","), help="of cpu, opencl, auto, parts and device")
    parser.add_argument("--warm", action="store_true", help="first build the device programs, on all cores")
    options = parser.parse_intermixed_args(namespace=Options())
    modes[options.mode](options)
    sys.exit("\n".join(runners.failures) or 0)


if __name__ == "__main__":
    main()
