"""Time rows of the benchmark beside the other libraries that this machine has.

    python3 benchmark/peers.py build/bin/GPUFiltersBenchmark [case,data,size ...]

Prints a line for each peer that can do a row. Where the peer computes the same, `difference` is the largest among
every 97th pixel, as a share of the largest pixel; one beyond rounding fails the run. The benchmark checks ITK's itself.
"""

import ctypes
import ctypes.util
import functools
import importlib
import importlib.util
import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

Job = Callable[[], Any]


class Peer(NamedTuple):
    name: str
    job: Job
    # Turns the job's result into an array like ours. None if it computes something else.
    as_ours: Callable[[Any], Any] | None = np.asarray


@functools.cache
def random_values(count: int, seed: int) -> Any:
    """As FillRandomly in support/Samples.cxx."""
    values = np.empty(count, np.float32)
    for first in range(0, count, chunk := 1 << 15):
        bits = (np.arange(first, min(first + chunk, count), dtype=np.uint64) + np.uint64(seed + 1)) * np.uint64(
            0x9E3779B97F4A7C15
        )
        bits = (bits ^ bits >> np.uint64(31)) * np.uint64(0xBF58476D1CE4E5B9) >> np.uint64(40)
        values[first : first + chunk] = bits.view(np.int64)
    return values / np.float32(1 << 24)


def affine_map(shape: tuple[int, ...]) -> tuple[Any, Any]:
    """The matrix and offset of MakeAffine in support/Transforms.cxx, for an array's order of axes."""
    count = len(shape)
    waves = np.sin(1 + 2.4 * np.arange(count**2 + count))
    matrix = np.eye(count) + 0.03 * waves[: count**2][::-1].reshape(count, count)
    centre = np.array(shape) / 2
    return matrix, centre - matrix @ centre + 1.5 * waves[count**2 :][::-1]


def median_ms(job: Job, compiles: bool) -> tuple[float, Any]:
    """The first run is a warm-up, unless it is too long to need one."""
    times: list[float] = []
    while sum(times[1:]) < 0.15 or (len(times) < 4 and times[-1] < 0.2):
        result = None
        start = time.perf_counter()
        result = job()
        times.append(time.perf_counter() - start)
        if times[0] > 0.5 and not compiles:
            break
    return 1000 * statistics.median(times[1:] or times), result


def ndimage_job(ndimage: Any, case: str, taps: Any) -> Callable[[Any], Any] | None:
    """The case with SciPy's interface, which CuPy shares."""

    def convolve(image: Any) -> Any:
        for axis in range(image.ndim):
            image = ndimage.convolve1d(image, taps, axis, mode="nearest")
        return image

    def resample(image: Any) -> Any:
        matrix, offset = affine_map(image.shape)
        return ndimage.affine_transform(image, np.asarray(matrix, like=image), offset.tolist(), order=3, mode="mirror")

    family, _, variant = case.partition("-")
    if family == "bspline":
        return lambda image: ndimage.spline_filter(image, int(variant[0]), output=image.dtype, mode="mirror")
    if case == "recursive-gaussian":
        return lambda image: ndimage.gaussian_filter(image, 4, mode="nearest")
    return convolve if family == "convolve" else resample if case == "resample-cubic" else None


def npp_job(cupy: Any, library: str, image: Any, taps: Any) -> Job:
    class Pair(ctypes.Structure):
        _fields_ = [("x", ctypes.c_int), ("y", ctypes.c_int)]

    class StreamContext(ctypes.Structure):
        _fields_ = [
            ("stream", ctypes.c_void_p),
            ("device_and_limits", ctypes.c_int * 4),
            ("shared_memory", ctypes.c_size_t),
            ("capability_and_flags", ctypes.c_int * 4),
        ]

    card = cupy.cuda.runtime.getDeviceProperties(0)
    limits = (0, card["multiProcessorCount"], card["maxThreadsPerMultiProcessor"], card["maxThreadsPerBlock"])
    context = StreamContext(None, limits, card["sharedMemPerBlock"], (card["major"], card["minor"], 0, 0))
    npp, size, step, replicate = ctypes.CDLL(library), Pair(*image.shape[::-1]), image.strides[0], 2
    between, result = cupy.empty_like(image), cupy.empty_like(image)

    def job() -> Any:
        for name, source, target in (("Row", image, between), ("Column", between, result)):
            status = npp[f"nppiFilter{name}Border_32f_C1R_Ctx"](
                *(ctypes.c_void_p(source.data.ptr), step, size, Pair(0, 0)),
                *(ctypes.c_void_p(target.data.ptr), step, size),
                *(ctypes.c_void_p(taps.data.ptr), taps.size, taps.size // 2, replicate, context),
            )
            if status != 0:
                raise RuntimeError(f"NPP failed with status {status}")
        cupy.cuda.Device().synchronize()
        return result

    return job


def gpu_peers(case: str, data: str, image: Any, taps: Any) -> Iterator[Peer]:
    if data == "cpu" or not (cupy := installed("cupy")):
        return
    device_taps = cupy.asarray(taps)
    if not (run := ndimage_job(installed("cupyx.scipy.ndimage"), case, device_taps)):
        return
    as_ours = None if case == "recursive-gaussian" else cupy.asnumpy
    if data != "device":
        yield Peer("CuPy", lambda: run(cupy.asarray(image)).get(), as_ours)
        return
    resident = cupy.asarray(image)
    yield Peer("CuPy", lambda: (run(resident), cupy.cuda.Device().synchronize())[0], as_ours)
    if case.startswith("convolve") and image.ndim == 2 and (library := ctypes.util.find_library("nppif")):
        yield Peer("NPP", npp_job(cupy, library, resident, device_taps), as_ours)


def cpu_peers(case: str, image: Any, taps: Any) -> Iterator[Peer]:
    family, _, variant = case.partition("-")
    if family == "convolve" and image.ndim == 2 and (cv2 := installed("cv2")):
        turned = taps[::-1].copy()
        yield Peer("OpenCV", lambda: cv2.sepFilter2D(image, -1, turned, turned, borderType=cv2.BORDER_REPLICATE))
    # Beyond this size SciPy takes many seconds, and ITK is the faster peer.
    ndimage = installed("scipy.ndimage") if image.size <= 1 << 24 and family != "resample" else None
    if ndimage and (run := ndimage_job(ndimage, case, taps)):
        yield Peer("SciPy", lambda: run(image), None if family == "recursive" else np.asarray)
    if family == "dwt" and (pywt := installed("pywt")):
        wavelet = {"cdf97": "bior4.4", "cdf53": "bior2.2"}.get(variant, variant)
        if wavelet in pywt.wavelist():
            tiled = (lambda bands: pywt.coeffs_to_array(bands)[0]) if wavelet == variant else None
            yield Peer("PyWavelets", lambda: pywt.wavedecn(image, wavelet, "periodization", 3), tiled)
    if family == "denoise" and installed("pywt") and (restoration := installed("skimage.restoration")):
        denoise = restoration.denoise_wavelet
        yield Peer("scikit-image", lambda: denoise(image), np.asarray if variant == "bayes-shrink" else None)


def installed(module: str) -> Any:
    return importlib.import_module(module) if importlib.util.find_spec(module.partition(".")[0]) else None


def run_benchmark(program: str, arguments: list[str]) -> list[list[str]]:
    output = subprocess.run([program, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout
    return [line.split(",") for line in output.splitlines()[1:]]


def find_difference(sample: Path, theirs: Any, type_: Any) -> float:
    ours = np.fromfile(sample, type_)
    # The resampler leaves 0 outside its input, where the peers mirror it.
    inside = ours != 0 if sample.name.startswith("resample") else True
    return float(np.abs((ours - theirs.ravel()[::97]) * inside).max() / np.abs(ours).max())


def time_peers(program: str, sample: Path) -> Iterator[tuple[str, float, float | None]]:
    case, data, size = sample.name.split(",")
    family, _, variant = case.partition("-")
    shape = [int(length) for length in reversed(size.split("x"))]
    image = random_values(math.prod(shape), 1).reshape(shape).astype("d" if "double" in case else "f", copy=False)
    taps = random_values(int(variant) if family == "convolve" else 1, 0)
    for peer in (*gpu_peers(case, data, image, taps), *(cpu_peers(case, image, taps) if data != "device" else ())):
        ms, result = median_ms(peer.job, compiles=peer.name in ("CuPy", "NPP"))
        yield peer.name, ms, find_difference(sample, peer.as_ours(result), image.dtype) if peer.as_ours else None
    if data == "cpu" and family in ("convolve", "bspline", "resample", "recursive"):
        yield "ITK", float(run_benchmark(program, [f"{case},itk,{size}"])[0][3]), None


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    program, *rows = sys.argv[1:]
    wrong = []
    print("case,data,size,ms,fresh_ms,peer,peer_ms,ratio,difference")
    with tempfile.TemporaryDirectory() as samples:
        for *fields, ms, fresh_ms in run_benchmark(program, ["--samples", samples, *rows]):
            row, lines = ",".join(fields), []
            for name, other, difference in time_peers(program, Path(samples, row)):
                shown = "" if difference is None else f"{difference:.0e}"
                lines.append(f"{name},{other:.4g},{other / float(ms):.1f},{shown}")
                # CuPy's resampler has its coordinates in float.
                if difference is not None and not difference < (1e-3 if row.startswith("resample") else 2e-5):
                    wrong.append(f"{row} differs from {name}'s result by {shown}")
            for line in lines or [",,,"]:
                print(f"{row},{ms},{fresh_ms},{line}", flush=True)
    sys.exit("\n".join(wrong) or 0)


if __name__ == "__main__":
    main()
