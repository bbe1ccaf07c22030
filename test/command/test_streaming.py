"""Images that go through in slabs, and files whose pixels the command reads and writes itself."""

import gzip
import json
import os
import shutil
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage
from support import PROGRAM, assert_close, assert_same, noise, read, start, write

VOLUME = noise((150, 31, 40), "int16")
SMALL_SLABS = ("--memory-limit", "1/16")
BLUR = ("--kernel", "1,2,1")


def blurred(pixels, axes=3):
    for axis in range(axes):
        pixels = ndimage.convolve1d(pixels.astype(float), [1, 2, 1], axis, mode="nearest")
    return pixels


def report_of(*arguments):
    result = start(*arguments, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def nifti(pixels, slope=1.0, intercept=0.0, size=None):
    """The bytes of a .nii file in the array's byte order, with a gap before the pixels."""
    order = pixels.dtype.str[0].replace("|", "<")
    size = size or pixels.shape[::-1]
    header = bytearray(400)
    struct.pack_into(order + "i", header, 0, 348)
    struct.pack_into(order + "8h", header, 40, len(size), *size, *[1] * (7 - len(size)))
    code = {"uint8": 2, "int16": 4, "float32": 16, "float64": 64}[pixels.dtype.name]
    struct.pack_into(order + "3h11f", header, 70, code, 8 * pixels.itemsize, 0, *[1] * 8, 400, slope, intercept)
    header[344:347] = b"n+1"
    return bytes(header) + pixels.tobytes()


def nrrd(fields, sizes="40 31 150"):
    return f"NRRD0004\ntype: short\ndimension: {len(sizes.split())}\nsizes: {sizes}\nendian: big\n{fields}\n\n".encode()


def meta(fields, pixel_file="LOCAL", size="40 31 150"):
    start = f"NDims = 3\nDimSize = {size}\nBinaryData = True\nElementByteOrderMSB = True\nElementType = MET_SHORT\n"
    return f"{start}{fields}ElementDataFile = {pixel_file}\n".encode()


BIG_ENDIAN = VOLUME.astype(">i2")
STORED = BIG_ENDIAN.tobytes()
ZLIB = zlib.compress(STORED)
LAYOUTS = {
    "a.mha": [meta("") + STORED],
    "crlf.mha": [meta("").replace(b"\n", b"\r\n") + STORED],
    "zlib.mha": [meta(f"CompressedData = True\nCompressedDataSize = {len(ZLIB)}\n") + ZLIB],
    "skip.mhd": [meta("HeaderSize = 7\n", "pixel data"), bytes(7) + STORED],
    "last.mhd": [meta("HeaderSize = -1\n", "pixel data"), bytes(9) + STORED],
    "a.nrrd": [nrrd("encoding: raw") + STORED],
    "gzip.nrrd": [nrrd("encoding: gzip") + gzip.compress(STORED)],
    "skip.nhdr": [nrrd("encoding: raw\nline skip: 1\nbyte skip: 3\ndata file: pixel data"), b"a line\nabc" + STORED],
    "last.nhdr": [nrrd("encoding: raw\nbyte skip: -1\ndata file: ./pixel data"), bytes(5) + STORED],
    "a.nii": [nifti(BIG_ENDIAN)],
    "a.nii.gz": [gzip.compress(nifti(BIG_ENDIAN))],
    "plain.nii.gz": [nifti(BIG_ENDIAN)],
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layouts_of_the_input(command, name):
    Path("in").mkdir()
    for file, content in zip((name, "pixel data"), LAYOUTS[name], strict=False):
        Path("in", file).write_bytes(content)
    assert report_of("convolve", f"in/{name}", "out.mha", *BLUR, *SMALL_SLABS)["slabs"] > 5
    assert_same(read("out.mha"), np.float32(blurred(VOLUME)))


def test_layouts_that_only_itk_reads(command):
    text = " ".join(map(str, VOLUME.ravel())).encode()
    Path("text.nrrd").write_bytes(nrrd("encoding: ascii") + text + b"\n")
    assert_same(command.load("text.nrrd", *SMALL_SLABS), VOLUME)
    Path("planes.nrrd").write_bytes(nrrd("kinds: domain domain list\nencoding: raw", "40 31 2") + STORED[: 40 * 31 * 4])
    assert_same(command.load("planes.nrrd"), np.moveaxis(VOLUME[:2], 0, -1))


@pytest.mark.parametrize(("stored", "dtype"), [("u1", "f4"), (">i2", "f4"), (">f4", "f4"), ("<f8", "f8")])
def test_rescale_slopes(command, stored, dtype):
    pixels = (VOLUME % 200).astype(stored)
    Path("in.nii").write_bytes(nifti(pixels, 0.25, -7))
    assert_same(command.load("in.nii", *SMALL_SLABS), (pixels / 4 - 7).astype(dtype))


def test_a_slope_of_0_means_none(command):
    Path("in.nii").write_bytes(nifti(VOLUME, 0, 0))
    assert_same(command.load("in.nii"), VOLUME)


@pytest.mark.parametrize("components", [1, 3])
@pytest.mark.parametrize(
    "output", ["a.mha", "a.mhd", "a.nrrd", "a.nhdr", "a.nii", "a.nii.gz", "a.hdr", "z.nrrd", "z.nhdr", "z.nii.gz"]
)
def test_streamed_output(command, output, components):
    pixels = noise((150, 31, 40, components), "uint8")
    write("in.mha", pixels, vector=True)
    options = [*SMALL_SLABS, *["--compress"] * output.startswith("z")]
    assert report_of("smooth", "in.mha", output, "--sigma", 0, *options)["slabs"] > 5
    assert_same(command.load(output), pixels.squeeze())


@pytest.mark.parametrize("shape", [(90_001,), (1001, 97), (1, 1001, 97), (40, 9, 13, 17)])
def test_any_dimension(command, shape):
    write("a.mha", noise(shape))
    assert report_of("convolve", "a.mha", "a.mha", *BLUR, *SMALL_SLABS)["slabs"] > 1
    assert_close(read("a.mha"), blurred(noise(shape), len(shape)))


@pytest.mark.parametrize(
    ("arguments", "streams"),
    [
        ("smooth --sigma 1.5", True),
        ("smooth --sigma 1 --boundary periodic", False),
        ("bspline", True),
        ("denoise --noise-sigma 0.5 --levels 2", True),
        ("denoise --levels 2", False),
        ("dwt --levels 1", False),
        ("resample --spacing 0.7,1.3,1.9 --order 3", True),
        ("resample --reference flipped.mha", None),
    ],
)
def test_slabs_and_parts_give_the_whole_result(command, device, arguments, streams):
    name, *options = arguments.split()
    write("flipped.mha", noise((400, 24, 24)), Offset=(0, 0, 399), TransformMatrix=np.diag([1, 1, -1]))
    command.copy("flipped.mha", "in.nii.gz" if streams is None else "in.nii")
    write("flipped.mha", noise((400, 24, 24)))
    source = next(Path().glob("in.nii*"))
    command.run(name, source, "whole.mha", *options)
    report = report_of(name, source, "out.mha", *options, "--device", device, "--memory-limit", 1)
    assert report["device"].startswith(device) and (report["slabs"] > 1) == bool(streams)
    assert (report["parts"] > 1) == (device != "cpu")
    assert_close(read("out.mha"), read("whole.mha"))


@pytest.mark.parametrize("name", ["a.mha", "zlib.mha", "a.nrrd", "gzip.nrrd", "a.nii", "a.nii.gz"])
def test_a_cut_off_stream_leaves_out_alone(command, name):
    Path(name).write_bytes(LAYOUTS[name][0][:-3])
    Path("out.mha").write_text("an earlier result")
    command.refuses("convolve", name, "out.mha", *BLUR, *SMALL_SLABS, saying="cut off")


@pytest.mark.parametrize("side", [6000, 30_000])
def test_a_header_that_asks_for_too_much(command, side):
    size = f"{side} {side} {side}"
    Path("a.mha").write_bytes(meta("", size=size) + STORED)
    Path("a.nrrd").write_bytes(nrrd("encoding: gzip", size) + gzip.compress(STORED))
    Path("a.nii.gz").write_bytes(gzip.compress(nifti(VOLUME, size=[side] * 3)))
    for name in ("a.mha", "a.nrrd", "a.nii.gz"):
        command.refuses("bspline", name, "out.nii.gz", saying="cut off" if side == 6000 else "at most 1 TiB")


def test_an_option_that_asks_for_too_much(command):
    write("in.mha", VOLUME)
    command.refuses("resample", "in.mha", "out.mha", "--spacing", 0.001, saying="at most")
    command.refuses("resample", "in.mha", "out.nii.gz", "--spacing", 0.006, saying="at most 1 TiB")


def test_a_result_that_the_disk_has_no_room_for(command):
    if shutil.disk_usage(".").free > 900e9:
        pytest.skip("the disk has room for any image")
    write("in.mha", np.uint8([[[1]]]))
    command.refuses("resample", "in.mha", "out.mha", "--spacing", 1e-4, saying="MiB free")


def test_beyond_4_gibibytes_in_little_memory(command):
    """The file is a hole that takes no room, with some pixels at its end."""
    end = noise((2, 1024, 1024), "int16")
    with open("in.nii", "wb") as file:
        file.write(nifti(end[:0], size=(1024, 1024, 2101)))
        file.seek(2099 * end[0].nbytes, os.SEEK_CUR)
        file.write(end.tobytes())

    def peak_mebibytes(slices):
        grid = {"ElementSpacing": (33, 33, 1), "Offset": (0, 0, 2101 - slices)}
        write("grid.mha", np.zeros((slices, 32, 32), "uint8"), **grid)
        # A process starts with its parent's peak, so a small one starts it.
        measure = "import os, sys; print(os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)[2].ru_maxrss)"
        arguments = "resample in.nii out.mha --reference grid.mha --order 0 --device cpu --memory-limit 32".split()
        return int(subprocess.check_output([sys.executable, "-c", measure, PROGRAM, *arguments])) >> 10

    least = peak_mebibytes(2)
    assert peak_mebibytes(150) < least + 100
    assert_same(read("out.mha")[-2:], end[:, ::33, ::33])
    assert not read("out.mha")[:-2].any()
