"""Tests of the itk-gpufilters command. ITK_GPUFILTERS_COMMAND names it; by default it is the one in build/."""

import pytest
from support import Command


def pytest_addoption(parser):
    parser.addoption("--device", action="append", help="cpu, opencl or opencl:N; by default cpu and opencl")
    parser.addoption("--full-sweep", action="store_true", help="every wavelet with every boundary in every dimension")


def devices_of(config):
    return config.getoption("device") or ["cpu", "opencl"]


def pytest_generate_tests(metafunc):
    devices = devices_of(metafunc.config)
    if "case" in metafunc.fixturenames:
        full_sweep = metafunc.config.getoption("full_sweep")
        pairs = [(device, case) for device in devices for case in metafunc.module.cases_for(device, full_sweep)]
        metafunc.parametrize(("device", "case"), pairs, ids=["-".join(map(str, (d, *case))) for d, case in pairs])
    elif "device" in metafunc.fixturenames:
        metafunc.parametrize("device", devices)


def pytest_collection_modifyitems(config, items):
    """Tests that are not about a device go with the CPU's, so that a run for each device does them once."""
    if "cpu" not in devices_of(config):
        items[:] = [item for item in items if "device" in item.fixturenames]


@pytest.fixture
def command(tmp_path, monkeypatch):
    """The command on the CPU, with a folder of its own as the working directory."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ITK_GPUFILTERS_DEVICE", raising=False)
    return Command("cpu")


@pytest.fixture
def on_device(command, device):
    """The same, once for each device."""
    return Command(device)
