"""Help, wrong arguments, and the choice of device."""

import json
import os
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import HERE, noise, read, start, write


def test_every_sub_command_has_examples():
    names = re.findall(r"^  ([a-z]+)  ", start("--help").stdout, re.MULTILINE)
    assert {"devices", "smooth", "convolve", "bspline", "dwt", "idwt", "band"} <= set(names)
    for name in names:
        result = start(name, "--help")
        assert result.returncode == 0 and f"itk-gpufilters {name} " in result.stdout.split("Examples:")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Use one of: devices, smooth"),
        ("blur in.mha out.mha", "Unknown sub-command 'blur'"),
        ("smooth in.mha", "OUT is required"),
        ("smooth in.mha out.mha", "--sigma is required"),
        ("smooth in.mha out.mha --sigma 1 --sigmas 2", "--sigmas"),
        ("smooth in.mha out.mha --sigma 1 2", "not expected: 2"),
        ("smooth in.mha out.mha --sigma 1 --sigma 2", "--sigma"),
        ("smooth in.mha out.mha --sigma 1mm", "'1mm' is not a finite number"),
        ("smooth in.mha out.mha --sigma nan", "'nan' is not a finite number"),
        ("smooth in.mha out.mha --sigma -1", "0 to 100000"),
        ("smooth in.mha out.mha --sigma 1,2,3", "3 sigmas for a 2-D image"),
        ("smooth in.mha out.mha --sigma 1 --derivative 3", "0 to 2"),
        ("smooth in.mha out.mha --sigma 1 --boundary reflect", "mirror, symmetric, clamp"),
        ("convolve in.mha out.mha --kernel 1,,2", "'' is not a finite number"),
        ("convolve in.mha out.mha --kernel 1 --kernel 1 --kernel 1", "3 kernels for a 2-D image"),
        ("bspline in.mha out.mha --order 6", "0 to 5"),
        ("bspline in.mha out.mha --output-type long", "uint8, int8"),
        ("bspline in.mha out.mha --device gpu", "auto, cpu, opencl or opencl:N"),
        ("bspline in.mha out.mha --device opencl:99", "opencl:99"),
        ("bspline in.mha out.mha --memory-limit 0", "1/16 to 1e9 MiB"),
        ("bspline in.mha out.mha --raw-size 8,8", "--raw-type"),
        ("bspline in.mha out.xyz", "no format with the extension '.xyz'"),
        ("bspline in.mha nowhere/out.mha", "No such file or directory"),
        ("bspline nothing.mha out.mha", "No such file or directory"),
        ("bspline empty.mha out.mha", "It is empty"),
        ("bspline text.png out.mha", "no format that ITK reads"),
        ("bspline . out.mha", "no DICOM images"),
        ("bspline five.mha out.mha", "5 dimensions"),
        ("bspline huge.mha out.mha", "at most 1 TiB"),
        ("dwt in.mha out.mha --wavelet db39", "db1 to db38"),
        ("dwt in.mha out.mha --levels -1", "'-1' is not a whole number"),
        ("dwt in.mha out.mha --levels 33", "0 to 32"),
        ("dwt in.mha out.mha --colour-transform", "at least 3 components"),
        ("dwt in.mha out.mha --wavelet cdf53-reversible --output-type uint8", "could overflow"),
        ("dwt in.mha out.mha --preview in.mha", "would overwrite"),
        ("dwt in.mha out.mha --preview p.xyz", "'.xyz'"),
        ("idwt in.mha out.mha --wavelet haar --levels 1", "missing: --boundary, --layout, --original-size"),
    ],
)
def test_refusal(command, arguments, message):
    write("in.mha", noise((8, 8), "uint8"))
    write("five.mha", noise((2,) * 5))
    write("huge.mha", noise((1, 1, 1)), DimSize=(10**6,) * 3)
    Path("out.mha").write_text("an earlier result")
    Path("text.png").write_text("no picture")
    Path("empty.mha").touch()
    command.refuses(*arguments.split(), saying=message)


def test_json_and_the_device_variable(command, device):
    write("in.mha", noise((8, 8)))
    result = start("bspline", "in.mha", "out.mha", "--json", env={**os.environ, "ITK_GPUFILTERS_DEVICE": device})
    report = json.loads(result.stdout)
    assert report["device"].startswith(device) and report["seconds"] > 0
    assert report["device"] in [entry["id"] for entry in json.loads(start("devices", "--json").stdout)["devices"]]


def test_without_any_opencl_driver(command, monkeypatch):
    Path("vendors").mkdir()
    monkeypatch.setenv("OCL_ICD_VENDORS", str(Path("vendors").resolve()))
    monkeypatch.delenv("OCL_ICD_FILENAMES", raising=False)
    write("in.mha", np.uint8([[0, 1], [0, 1]]))

    assert "opencl:" not in start("devices").stdout
    result = start("bspline", "in.mha", "out.mha", "--json")
    assert (json.loads(result.stdout)["device"], result.stderr) == ("cpu", "")
    assert np.abs(read("out.mha") - [-1, 2]).max() < 2e-5
    command.refuses("bspline", "in.mha", "out.mha", "--device", "opencl", saying="Cannot run on opencl")


def test_the_first_command_of_the_readme(on_device):
    data = HERE.parent.parent / "data"
    result = start("denoise", data / "camera-noisy.png", "out.png", "--json", "--device", on_device.device)
    assert json.loads(result.stdout)["noise_sigma"] == pytest.approx([20], rel=0.1)
    clean, denoised = (np.asarray(Image.open(path), float) for path in (data / "camera.png", "out.png"))
    assert np.sqrt(np.mean((denoised - clean) ** 2)) < 10
