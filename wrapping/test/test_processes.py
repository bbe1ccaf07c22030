"""What needs a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples" / "python"


def run(*arguments, folder=None, **environment):
    command = [sys.executable, *arguments]
    done = subprocess.run(
        command, env=os.environ | environment, cwd=folder, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def test_without_an_opencl_driver(tmp_path):
    script = """
import itk, itk_gpufilters, numpy as np, pytest
assert itk_gpufilters.devices() == []
result = itk.gpu_b_spline_decomposition_image_filter(np.array([[0, 1]], np.float32), keep_output_on_device=True)
np.testing.assert_allclose(result.download(), [[-1, 2]], rtol=1e-5)
with pytest.raises(RuntimeError, match="no OpenCL device"):
    itk.gpu_dwt_image_filter(np.ones((8, 8)), device="opencl")
loaders = {line.split()[-1] for line in open("/proc/self/maps") if "libOpenCL" in line}
assert all("itk_gpufilters.libs" in path for path in loaders), loaders
assert itk.discrete_gaussian_image_filter.__module__ == "itk.itkDiscreteGaussianImageFilterPython"
"""
    assert run("-c", script, OCL_ICD_VENDORS=str(tmp_path), OCL_ICD_FILENAMES="").stderr == ""


def test_a_forked_child_never_hangs():
    script = """
import os, signal, sys, threading
import itk, numpy as np, pytest
array = np.random.default_rng(1).random((700, 900), np.float32)
def smooth(**settings):
    return itk.gpu_separable_gaussian_image_filter(array, sigma=2, **settings)
def in_child(check):
    if (child := os.fork()) == 0:
        signal.alarm(120)
        check()
        sys.exit()
    assert os.waitpid(child, 0)[1] == 0
def equals_parent(device):
    np.testing.assert_allclose(smooth(device=device), expected, atol=1e-5)

itk.median_image_filter(array)
expected = smooth(device="cpu")
in_child(lambda: equals_parent("opencl"))

kept = [smooth(device="opencl", keep_output_on_device=True)]
def after_opencl():
    equals_parent("auto")
    with pytest.raises(RuntimeError, match="forked"):
        smooth(device="opencl")
    with pytest.raises(RuntimeError, match="forked"):
        kept.pop().download()
busy = threading.Thread(target=lambda: [smooth(device=device) for device in ("cpu", "opencl") * 50])
busy.start()
for threader in ("TBB", "Pool", "Platform"):
    itk.MultiThreaderBase.SetGlobalDefaultThreader(itk.MultiThreaderBase.ThreaderTypeFromString(threader))
    smooth(device="cpu")
    in_child(after_opencl)
busy.join()
np.testing.assert_allclose(kept[0].download(), expected, atol=1e-5)
"""
    run("-c", script)


def test_the_factory_overrides_itk_filters():
    script = """
import itk, numpy as np
image = itk.image_from_array(np.random.default_rng(1).random((9, 20, 30), np.float32))
expected = np.asarray(itk.discrete_gaussian_image_filter(image, variance=2))
itk.GPUFiltersFactory.Register()
smooth = itk.DiscreteGaussianImageFilter.New(image, variance=2)
assert smooth.GetNameOfClass().startswith("GPU"), smooth.GetNameOfClass()
smooth.Update()
np.testing.assert_allclose(smooth.GetOutput(), expected, atol=1e-5)
"""
    run("-c", script)


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_examples(example, tmp_path):
    assert run(example, folder=tmp_path).stdout
