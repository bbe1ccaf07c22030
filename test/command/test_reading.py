"""Input files as people have them."""

import gzip
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import assert_same, assert_same_geometry, noise, read, start, write

COMPRESSED = ["z.mha", "z.mhd", "z.nrrd", "z.tif"]


def test_big_endian(command):
    write("in.mha", noise((4, 5), "int16").astype(">i2"))
    assert_same(command.load("in.mha"), noise((4, 5), "int16"))


def test_negative_spacing_turns_the_axis_round(command):
    write("in.mha", noise((4, 5)), ElementSpacing=(-2, 3))
    command.load("in.mha")
    assert_same_geometry("loaded.mha", {"ElementSpacing": (2, 3), "TransformMatrix": (-1, 0, 0, 1)})


@pytest.mark.parametrize("last", [0x5B, 0xA4])
def test_any_last_pixel(command, last):
    """These are the values with which the command tests whether a reader has filled its buffer."""
    write("in.mha", np.uint8([1, 2, last]))
    assert command.load("in.mha").tolist() == [1, 2, last]


@pytest.mark.parametrize(
    ("values", "stored", "dtype"),
    [([-(2**31), 2**31 - 1], "int64", "int32"), ([0, 2**32 - 1], "int64", "uint32"), ([0, 7], "uint64", "uint32")],
)
def test_64_bit_integers_that_fit(command, values, stored, dtype):
    write("in.mha", np.array(values, stored))
    assert_same(command.load("in.mha"), np.array(values, dtype))


@pytest.mark.parametrize("values", [np.int64([-1, 2**31]), np.int64([2**32]), np.uint64([2**64 - 1])])
def test_64_bit_integers_that_do_not(command, values):
    write("in.mha", values)
    command.refuses("bspline", "in.mha", "out.mha", saying="fit neither int32 nor uint32")


def test_a_missing_pixel_file(command):
    write("in.mha", noise((4, 5)))
    command.copy("in.mha", "a.mhd")
    Path("a.raw").unlink()
    command.refuses("bspline", "a.mhd", "out.mha", saying="Its header is damaged, or its pixel file is missing")


def test_nifti_slope_and_intercept(command):
    pixels = noise((3, 4, 5), "int16")
    write("in.mha", pixels)
    command.copy("in.mha", "in.nii")
    content = bytearray(Path("in.nii").read_bytes())
    struct.pack_into("<ff", content, 112, 0.5, -100)
    # Two members, as some parallel compressors write.
    Path("in.nii.gz").write_bytes(gzip.compress(content[:400]) + gzip.compress(content[400:]))
    assert_same(command.load("in.nii.gz"), np.float32(pixels / 2 - 100))


def test_a_compressed_nifti_beside_an_uncompressed_one(command):
    for name, seed in (("a.nii.gz", 0), ("a.nii", 1)):
        write("in.mha", noise((3, 4, 5), seed=seed))
        command.copy("in.mha", name)
        write("in.mha", noise((3, 4, 5, 3), seed=seed), vector=True)
        command.copy("in.mha", f"vectors-{name}")
    assert_same(command.load("a.nii.gz"), noise((3, 4, 5)))
    command.refuses("bspline", "vectors-a.nii.gz", "out.mha", saying="would take its pixels from vectors-a.nii")


def test_nifti_vectors_with_a_slope(command):
    write("in.mha", noise((3, 4, 5, 3), "int16"), vector=True)
    command.copy("in.mha", "in.nii")
    content = bytearray(Path("in.nii").read_bytes())
    struct.pack_into("<f", content, 112, 0.5)
    Path("in.nii").write_bytes(content)
    command.refuses("bspline", "in.nii", "out.mha", saying="rescale slope and several components")


@pytest.mark.parametrize("components", [1, 2])
def test_nifti_reads_nan_as_0(command, components):
    write("in.mha", np.full((2, 2, components), np.nan, "float32"), vector=True)
    command.copy("in.mha", "in.nii")
    assert not command.load("in.nii").any()


@pytest.mark.parametrize(
    ("mode", "extension", "meaning"),
    [
        ("P", "png", "RGB"),
        ("P", "bmp", "RGB"),
        ("P", "tif", "RGB"),
        ("1", "png", "L"),
        ("LA", "png", "LA"),
        ("RGBA", "png", "RGBA"),
        ("RGBA", "tif", "RGBA"),
        ("RGB", "bmp", "RGB"),
    ],
)
def test_palette_and_alpha(command, mode, extension, meaning):
    picture = Image.fromarray(noise((9, 13, 4), "uint8"))
    picture = picture.convert(mode) if "A" in mode else picture.convert("RGB").convert(mode)
    picture.save(f"in.{extension}")
    assert_same(command.load(f"in.{extension}"), np.asarray(picture.convert(meaning)))


def test_a_jpeg_in_cmyk_is_not_taken_for_rgba(command):
    Image.fromarray(noise((9, 13, 3), "uint8")).convert("CMYK").save("in.jpg")
    result = start("smooth", "in.jpg", "out.mha", "--sigma", 0)
    # Newer releases of ITK convert it.
    assert read("out.mha").shape == (9, 13, 3) if result.returncode == 0 else "CMYK" in result.stderr


@pytest.mark.parametrize(("dtype", "components"), [("u1", 1), ("u1", 3), ("<u2", 4), (">i2", 1), (">f4", 3)])
def test_headerless(command, dtype, components):
    pixels = noise((5, 7, components), np.dtype(dtype).name)
    pixels.astype(dtype).tofile("in.raw")
    name = pixels.dtype.name.replace("float32", "float")
    options = ["--raw-type", name, "--raw-components", components] + ["--raw-big-endian"] * (dtype[0] == ">")
    assert_same(command.load("in.raw", "--raw-size", "7,5", *options), pixels.squeeze())
    for size in ("7,4", "7,6"):
        command.refuses("dwt", "in.raw", "c.mha", "--raw-size", size, *options, saying=f"It has {pixels.nbytes} bytes")


def inflated(data):
    return zlib.decompressobj(wbits=31).decompress(data[data.index(b"\x1f\x8b") :])


@pytest.mark.parametrize("missing", [1, 40, 1500])
@pytest.mark.parametrize(
    "name", "a.mha a.mhd a.nrrd a.nhdr a.nii a.nii.gz a.hdr a.vtk a.gipl a.mrc a.h5 a.tif a.dcm".split() + COMPRESSED
)
def test_cut_off_volume(command, name, missing):
    write("in.mha", noise((3, 20, 30), "uint16"))
    Path("cut").mkdir()
    command.copy("in.mha", f"cut/{name}", *["--compress"] * (name in COMPRESSED))
    largest = max(Path("cut").iterdir(), key=lambda path: path.stat().st_size)
    data = largest.read_bytes()
    # The last bytes of gzip hold no pixels, and their number depends on the zlib.
    while name in ("z.nrrd", "a.nii.gz") and inflated(data[:-1]) == inflated(data):
        data = data[:-1]
    largest.write_bytes(data[:-missing])
    command.refuses("bspline", f"cut/{name}", "out.mha", saying=f"Cannot read cut/{name}")


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.bmp", "a.tif"])
def test_cut_off_picture(command, name):
    Image.fromarray(noise((40, 40, 3), "uint8")).save(name)
    Path(name).write_bytes(Path(name).read_bytes()[:-100])
    command.refuses("bspline", name, "out.mha", saying=f"Cannot read {name}")


@pytest.mark.parametrize("name", ["z.nii.gz", "z.mha", "z.nrrd"])
def test_a_flipped_bit_in_compressed_pixels(command, name):
    write("in.mha", noise((30, 30), "uint16"))
    command.copy("in.mha", name, "--compress")
    content = bytearray(Path(name).read_bytes())
    content[-300] ^= 1
    Path(name).write_bytes(content)
    command.refuses("bspline", name, "out.mha", saying=f"Cannot read {name}")
