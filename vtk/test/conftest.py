"""Tests of `itk-gpufilters view`. They need test/command on PYTHONPATH."""

import pytest


@pytest.fixture(autouse=True)
def in_own_folder_without_display(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "ITK_GPUFILTERS_DEVICE"):
        monkeypatch.delenv(name, raising=False)
