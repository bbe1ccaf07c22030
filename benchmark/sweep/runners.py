"""Times jobs through C++, Python or the command. Each gives a Result for every job on every kind of data."""

import csv
import importlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from jobs import Job


class Result(NamedTuple):
    ms: float
    bytes: int  # of input and output
    ran_on: str
    first_ms: float = 0
    parts: int = 1
    extra_mib: int = 0


Results = dict[tuple[Job, str], Result]
failures: list[str] = []


def by_image(jobs: Iterable[Job]) -> list[Job]:
    """Jobs on the same image follow each other, so that it is made once."""
    return sorted(jobs, key=lambda job: (job.pixels, job.size, job.type))


def through_cpp(folder: Path, jobs: Sequence[Job], kinds: Sequence[str], *, once: bool = False) -> Results:
    """Of a kind that is listed more than once, the best time counts."""
    rows = [f"{job},{kind}" for job in by_image(jobs) for kind in kinds]
    command = [str(folder / "GPUFiltersSweep"), *(["--once"] if once else []), *rows]
    run = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if run.returncode:
        failures.append(f"GPUFiltersSweep ended with status {run.returncode}")
    results: Results = {}
    for case, type_, size, kind, ms, first, bytes_, ran_on, parts, extra in csv.reader(run.stdout.splitlines()[1:]):
        key = Job(case, type_, size), kind
        result = Result(float(ms), int(bytes_), ran_on, float(first), int(parts), int(extra))
        results[key] = min(result, results.get(key, result))
    return results


def warm_up(folder: Path, jobs: Sequence[Job], kinds: Sequence[str]) -> None:
    """Fills the driver's cache of programs, with a process for each core."""
    count = min(os.cpu_count() or 1, len(jobs)) or 1
    with ThreadPoolExecutor(count) as pool:
        list(pool.map(lambda k: through_cpp(folder, jobs[k::count], kinds, once=True), range(count)))


def random_array(job: Job) -> Any:
    name, _, components = job.type.partition("x")
    shape = job.lengths[::-1] + ([int(components)] if components else [])
    dtype = np.dtype({"float": "float32", "double": "float64"}.get(name, name))
    random = np.random.default_rng(0)
    return random.random(shape, dtype) if dtype.kind == "f" else random.integers(0, 256, shape, dtype)


def settings_of(job: Job) -> dict[str, Any]:
    """As the command's options."""
    if job.family == "denoise":
        return {"method": job.variant} | ({"wavelet": job.option} if job.option else {})
    settings: dict[str, Any] = {"boundary": job.option} if job.option else {}
    if job.family == "convolve":
        return settings | {"kernel": [1 / int(job.variant)] * int(job.variant)}
    if job.family in ("gaussian", "recursive"):
        return settings | {"sigma": float(job.variant)}
    if job.family in ("bspline", "resample"):
        return settings | {"order": int(job.variant)}
    return settings | {"wavelet": job.variant} | ({"undecimated": True} if job.family.endswith("swt") else {})


def is_for_cpp_only(job: Job) -> bool:
    return job.family == "resample" and bool(job.option) or job.family == "band" or job.pixels > 1 << 28


def median_ms(action: Callable[[], object]) -> float:
    times: list[float] = []
    while sum(times) < (0.1 if len(times) < 7 else 0.005):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def resampling(itk: Any, job: Job, array: Any) -> Callable[..., Any]:
    image = itk.image_view_from_array(array, is_vector="x" in job.type)
    if job.variant in "01":
        kind = itk.NearestNeighborInterpolateImageFunction if job.variant == "0" else itk.LinearInterpolateImageFunction
        interpolator = kind.New(image)
    else:
        interpolator = itk.BSplineInterpolateImageFunction.New(image, spline_order=int(job.variant))
    spacing = [0.99] * len(job.lengths)
    return partial(
        itk.gpu_resample_image_filter, array, size=job.lengths, output_spacing=spacing, interpolator=interpolator
    )


def python_call(job: Job, array: Any) -> Callable[..., Any]:
    itk = importlib.import_module("itk")
    settings = settings_of(job) | ({"channel_axis": -1} if "x" in job.type else {})
    if job.family in ("idwt", "iswt"):
        return partial(itk.gpu_inverse_dwt_image_filter, itk.gpu_dwt_image_filter(array, **settings))
    if job.family == "bspline":
        settings["spline_order"] = settings.pop("order")
    if job.family == "resample":
        return resampling(itk, job, array)
    name = {
        "convolve": "separable_convolution",
        "gaussian": "separable_gaussian",
        "recursive": "smoothing_recursive_gaussian",
        "bspline": "b_spline_decomposition",
        "denoise": "wavelet_denoise",
        "swt": "dwt",
    }.get(job.family, job.family)
    return partial(getattr(itk, f"gpu_{name}_image_filter"), array, **settings)


def through_python(_: Path, jobs: Sequence[Job], kinds: Sequence[str]) -> Results:
    """From array to array. Jobs of types that the wheel lacks are named and left out."""
    results = {}
    for job in (job for job in jobs if not is_for_cpp_only(job) and len(job.lengths) > 1):
        array = random_array(job)
        try:
            call = python_call(job, array)
            for kind in kinds:
                size = call.args[0].nbytes + call(device=kind).nbytes  # type: ignore[attr-defined]
                results[job, kind] = Result(median_ms(partial(call, device=kind)), size, kind)
        except TypeError as error:
            print(f"{job}: {str(error).splitlines()[0]}", file=sys.stderr)
    return results


def write_image(job: Job, path: Path) -> None:
    name, _, components = job.type.partition("x")
    sizes = [*components, *map(str, job.lengths)]
    kinds = ["RGB-color"] * bool(components) + ["domain"] * len(job.lengths)
    header = f"type: {name}\ndimension: {len(sizes)}\nsizes: {' '.join(sizes)}\nkinds: {' '.join(kinds)}"
    with path.open("wb") as file:
        file.write(f"NRRD0004\n{header}\nendian: {sys.byteorder}\nencoding: raw\n\n".encode())
        random_array(job).tofile(file)


def command_options(job: Job) -> Iterator[str]:
    for name, value in settings_of(job).items():
        yield f"--{name}"
        if value is not True:
            yield ",".join(map(str, value)) if isinstance(value, list) else str(value)
    yield from {"recursive": ["--recursive"], "resample": ["--spacing", "0.99"]}.get(job.family, [])


def through_command(folder: Path, jobs: Sequence[Job], kinds: Sequence[str]) -> Results:
    """The whole run of a process, with uncompressed files."""
    results = {}
    program = folder / "itk-gpufilters"
    with tempfile.TemporaryDirectory() as scratch:
        image, coefficients, output = (Path(scratch, f"{name}.nrrd") for name in ("in", "coefficients", "out"))
        written = None
        for job in by_image(job for job in jobs if not is_for_cpp_only(job)):
            if written != (written := job[1:]):
                write_image(job, image)
            name = {"gaussian": "smooth", "recursive": "smooth", "swt": "dwt"}.get(job.family, job.family)
            source, options = image, list(command_options(job))
            if job.family in ("idwt", "iswt"):
                subprocess.run([program, "dwt", image, coefficients, *options, "--device", "cpu"], check=True)
                name, source, options = "idwt", coefficients, []
            for kind in kinds:
                start = time.perf_counter()
                report = subprocess.check_output([program, name, source, output, *options, "--device", kind, "--json"])
                ms = 1000 * (time.perf_counter() - start)
                size = source.stat().st_size + output.stat().st_size
                results[job, kind] = Result(ms, size, json.loads(report)["device"])
                output.unlink()
    return results


RUNNERS: dict[str, Callable[[Path, Sequence[Job], Sequence[str]], Results]] = {
    "cpp": through_cpp,
    "python": through_python,
    "command": through_command,
}
