"""A GPU that fails, as pretended by the loader layer in test/faults."""

import json
import os
from pathlib import Path

import pytest
from support import PROGRAM, assert_same, noise, read, start, write

LAYER = Path(PROGRAM).parent.parent / "test/faults/libGPUFiltersPretendedGpu.so"
# On one thread this is enough work to be worth starting a GPU.
SMOOTH = ("smooth", "in.mha", "out.mha", "--sigma", 600)


@pytest.fixture
def failing_gpu(command):
    write("in.mha", noise((4096, 4096), "uint8"))
    failure = {"OPENCL_LAYERS": str(LAYER), "GPUFILTERS_TEST_FAILING": "clCreateBuffer"}
    return {**os.environ, **failure, "ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS": "1"}


def test_auto_warns_once_and_gives_the_cpu_result(command, failing_gpu):
    result = start(*SMOOTH, "--json", env=failing_gpu)
    assert result.returncode == 0 and json.loads(result.stdout)["device"] == "cpu"
    assert result.stderr.count("\n") == 1 and "out of device memory" in result.stderr
    fallback = read("out.mha")
    command.run(*SMOOTH)
    assert_same(fallback, read("out.mha"))


def test_opencl_is_an_error(command, failing_gpu):
    command.refuses(*SMOOTH, "--device", "opencl", saying="out of device memory", env=failing_gpu)
