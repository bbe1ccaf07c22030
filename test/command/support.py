"""Runs the command, and reads and writes MetaImage files without ITK. Arrays are in NumPy's order, x last."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
PROGRAM = os.path.abspath(os.environ.get("ITK_GPUFILTERS_COMMAND", HERE.parent.parent / "build/bin/itk-gpufilters"))
ELEMENT_TYPES = {
    "uint8": "MET_UCHAR",
    "int8": "MET_CHAR",
    "uint16": "MET_USHORT",
    "int16": "MET_SHORT",
    "uint32": "MET_UINT",
    "int32": "MET_INT",
    "uint64": "MET_ULONG_LONG",
    "int64": "MET_LONG_LONG",
    "float32": "MET_FLOAT",
    "float64": "MET_DOUBLE",
}
LAST_LINE = b"ElementDataFile = LOCAL\n"


def write(path, pixels, vector=False, **fields):
    """With `vector`, the last axis holds the components."""
    shape = pixels.shape[:-1] if vector else pixels.shape
    header = {
        "NDims": len(shape),
        "DimSize": shape[::-1],
        "BinaryData": True,
        "BinaryDataByteOrderMSB": pixels.dtype.byteorder == ">",
        "ElementNumberOfChannels": pixels.shape[-1] if vector else 1,
        **fields,
        "ElementType": ELEMENT_TYPES[pixels.dtype.name],
    }
    lines = [f"{key} = {' '.join(map(str, np.ravel(value)))}\n" for key, value in header.items()]
    Path(path).write_bytes("".join(lines).encode() + LAST_LINE + pixels.tobytes())


def header_of(path):
    lines = Path(path).read_bytes().split(LAST_LINE)[0].decode().splitlines()
    return dict(line.split(" = ", 1) for line in lines)


def geometry_of(path):
    header = header_of(path)
    return {
        key: [float(word) for word in header[key].split()] for key in ("ElementSpacing", "Offset", "TransformMatrix")
    }


def read(path):
    header = header_of(path)
    shape = [int(word) for word in header["DimSize"].split()][::-1]
    components = int(header.get("ElementNumberOfChannels", 1))
    dtype = next(name for name, element in ELEMENT_TYPES.items() if element == header["ElementType"])
    pixels = np.frombuffer(Path(path).read_bytes().split(LAST_LINE, 1)[1], dtype)
    return pixels.reshape(shape + [components] * (components > 1)).copy()


def overwrite_pixels(path, pixels):
    Path(path).write_bytes(Path(path).read_bytes().split(LAST_LINE)[0] + LAST_LINE + pixels.tobytes())


def noise(shape, dtype="float32", seed=0):
    """Integers span their type's range, up to that of 16 bits."""
    random = np.random.default_rng(seed)
    if np.dtype(dtype).kind == "f":
        return random.normal(size=shape).astype(dtype)
    limits = np.iinfo(dtype)
    return random.integers(max(limits.min, -(2**15)), min(limits.max, 2**16 - 1), shape, endpoint=True).astype(dtype)


def per_axis(values):
    """A list for the command, from one in NumPy's order."""
    return ",".join(map(str, values[::-1]))


def assert_close(actual, expected):
    assert actual.shape == expected.shape
    tolerance = 1e-9 if actual.dtype == np.float64 else 1e-5
    assert np.abs(actual - expected).max() <= tolerance * np.abs(expected).max()


def assert_same(actual, expected):
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    np.testing.assert_array_equal(actual, expected)


def assert_same_geometry(actual_path, expected):
    for key, values in expected.items():
        np.testing.assert_allclose(geometry_of(actual_path)[key], np.ravel(values), atol=1e-5, err_msg=key)


def start(*arguments, **options):
    return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options)


class Command:
    def __init__(self, device):
        self.device = device

    def run(self, *arguments):
        """Requires success on the device that was asked for. Returns the warnings."""
        result = start(*arguments, "--device", self.device, "--json")
        assert result.returncode == 0, result.stderr
        assert json.loads(result.stdout)["device"].startswith(self.device)
        return result.stderr

    def filter(self, name, pixels, *options, **fields):
        """Takes in.mha to out.mha."""
        write("in.mha", pixels, **fields)
        assert self.run(name, "in.mha", "out.mha", *options) == ""
        return read("out.mha")

    def copy(self, source, destination, *options):
        return self.run("smooth", source, destination, "--sigma", 0, *options)

    def load(self, source, *options):
        """Any image's pixels, by way of loaded.mha."""
        self.copy(source, "loaded.mha", *options)
        return read("loaded.mha")

    def refuses(self, *arguments, saying, **options):
        """Requires one line that contains `saying`, and that no file changes."""
        before = snapshot()
        result = start(*arguments, **options)
        assert result.returncode in (1, 2) and result.stdout == "", result
        assert result.stderr.count("\n") == 1 and saying in result.stderr, result.stderr
        assert snapshot() == before


def snapshot():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}
