"""Times what Python adds to a filter, and the first call in a new process. Needs the wheel installed."""

import subprocess
import sys
import timeit
from collections.abc import Callable
from typing import Any

import itk
import numpy as np

FIRST_CALL = """
import time
start = time.perf_counter()
import itk, numpy
itk.{}(numpy.ones((64, 64), "float32"))
print(time.perf_counter() - start)
"""


def milliseconds(call: Callable[[], object]) -> float:
    return 1000 * min(timeit.repeat(call, number=1, repeat=200))


def report_overhead(function: Any, array: Any, **parameters: Any) -> None:
    image = itk.image_view_from_array(array)
    instance = function.process_object.New(image, **parameters)
    instance.Update()

    def update() -> None:
        instance.Modified()
        instance.Update()

    print(
        f"{function.__name__} {array.shape} on {instance.GetDeviceReport().device}:",
        f"Update() {milliseconds(update):.3f} ms,",
        f"function on an image {milliseconds(lambda: function(image, **parameters)):.3f} ms,",
        f"on an array {milliseconds(lambda: function(array, **parameters)):.3f} ms",
    )


def main() -> None:
    for side in (16, 1024):
        array = np.random.default_rng(0).random((side, side), np.float32)
        report_overhead(itk.gpu_separable_gaussian_image_filter, array, sigma=1)
        report_overhead(itk.gpu_dwt_image_filter, array, wavelet="db2", levels=2)
        report_overhead(itk.gpu_wavelet_denoise_image_filter, array)
    for name in ("gpu_separable_gaussian_image_filter", "discrete_gaussian_image_filter"):
        seconds = min(float(subprocess.check_output([sys.executable, "-c", FIRST_CALL.format(name)])) for _ in range(3))
        print(f"import and first call of {name}: {seconds:.2f} s")


if __name__ == "__main__":
    main()
