"""Time rows of the benchmark beside the other libraries that this machine has.

    python3 benchmark/peers.py build/bin/GPUFiltersBenchmark [case,data,size ...]

Prints case,data,size,ms,peer,peer_ms,ratio, with a line for each peer that can do the row.
"""

import ctypes
import ctypes.util
import importlib
import importlib.util
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

Job = Callable[[], object]


def median_ms(job: Job) -> float:
    times: list[float] = []
    while sum(times[1:]) < 0.15 or len(times) < 4:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
        if times[0] > 1 and len(times) > 1:
            break
    return 1000 * statistics.median(times[1:])


def ndimage_job(ndimage: Any, case: str, taps: Any) -> Callable[[Any], Any] | None:
    """The case with SciPy's interface, which CuPy shares."""

    def convolve(image: Any) -> Any:
        for axis in range(image.ndim):
            image = ndimage.convolve1d(image, taps, axis, mode="nearest")
        return image

    def resample(image: Any) -> Any:
        matrix = np.eye(image.ndim) + 0.03 * np.cos(np.arange(image.ndim**2)).reshape(image.ndim, -1)
        return ndimage.affine_transform(image, np.asarray(matrix, like=image), order=3, mode="mirror")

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

    def job() -> None:
        for name, source, target in (("Row", image, between), ("Column", between, result)):
            status = npp[f"nppiFilter{name}Border_32f_C1R_Ctx"](
                *(ctypes.c_void_p(source.data.ptr), step, size, Pair(0, 0)),
                *(ctypes.c_void_p(target.data.ptr), step, size),
                *(ctypes.c_void_p(taps.data.ptr), taps.size, taps.size // 2, replicate, context),
            )
            if status != 0:
                raise RuntimeError(f"NPP failed with status {status}")
        cupy.cuda.Device().synchronize()

    return job


def gpu_peers(case: str, data: str, image: Any, taps: Any) -> Iterator[tuple[str, Job]]:
    if data == "cpu" or not (cupy := installed("cupy")):
        return
    device_taps = cupy.asarray(taps)
    if not (run := ndimage_job(installed("cupyx.scipy.ndimage"), case, device_taps)):
        return
    if data != "device":
        yield "CuPy", lambda: run(cupy.asarray(image)).get()
        return
    resident = cupy.asarray(image)
    yield "CuPy", lambda: (run(resident), cupy.cuda.Device().synchronize())
    if case.startswith("convolve") and image.ndim == 2 and (library := ctypes.util.find_library("nppif")):
        yield "NPP", npp_job(cupy, library, resident, device_taps)


def cpu_peers(case: str, image: Any, taps: Any) -> Iterator[tuple[str, Job]]:
    family, _, variant = case.partition("-")
    if family == "convolve" and image.ndim == 2 and (cv2 := installed("cv2")):
        yield "OpenCV", lambda: cv2.sepFilter2D(image, -1, taps, taps, borderType=cv2.BORDER_REPLICATE)
    # Beyond this size SciPy takes many seconds, and ITK is the faster peer.
    ndimage = installed("scipy.ndimage") if image.size <= 1 << 24 and family != "resample" else None
    if ndimage and (run := ndimage_job(ndimage, case, taps)):
        yield "SciPy", lambda: run(image)
    if family == "dwt" and (pywt := installed("pywt")):
        wavelet = {"cdf97": "bior4.4", "cdf53": "bior2.2"}.get(variant, variant)
        if wavelet in pywt.wavelist():
            yield "PyWavelets", lambda: pywt.wavedecn(image, wavelet, "periodization", 3)
    if family == "denoise" and installed("pywt") and (restoration := installed("skimage.restoration")):
        yield "scikit-image", lambda: restoration.denoise_wavelet(image)


def installed(module: str) -> Any:
    return importlib.import_module(module) if importlib.util.find_spec(module.partition(".")[0]) else None


def run_benchmark(program: str, rows: list[str]) -> list[list[str]]:
    output = subprocess.run([program, *rows], check=True, stdout=subprocess.PIPE, text=True).stdout
    return [line.split(",") for line in output.splitlines()[1:]]


def time_peers(program: str, case: str, data: str, size: str) -> Iterator[tuple[str, float]]:
    family, _, variant = case.partition("-")
    random = np.random.default_rng(0)
    shape = [int(length) for length in reversed(size.split("x"))]
    image = random.random(shape, np.float32).astype(np.float64 if "double" in case else np.float32, copy=False)
    taps = random.random(int(variant) if family == "convolve" else 1, np.float32)
    for name, job in gpu_peers(case, data, image, taps):
        yield name, median_ms(job)
    if data != "device":
        for name, job in cpu_peers(case, image, taps):
            yield name, median_ms(job)
        if data == "cpu" and family in ("convolve", "bspline", "resample", "recursive"):
            yield "ITK", float(run_benchmark(program, [f"{case},itk,{size}"])[0][3])


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    program, *rows = sys.argv[1:]
    print("case,data,size,ms,peer,peer_ms,ratio")
    for case, data, size, ms, _ in run_benchmark(program, rows):
        peers = [f"{name},{other:.4g},{other / float(ms):.1f}" for name, other in time_peers(program, case, data, size)]
        for peer in peers or [",,"]:
            print(f"{case},{data},{size},{ms},{peer}", flush=True)


if __name__ == "__main__":
    main()
