"""The output is right and whole, or it is not there."""

import gzip
import resource
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import assert_same, assert_same_geometry, noise, read, write

OBLIQUE = {
    "ElementSpacing": (0.5, 2, 3),
    "Offset": (-10.25, 3, 7),
    "TransformMatrix": (0.6, 0.8, 0, -0.8, 0.6, 0, 0, 0, 1),
}


@pytest.mark.parametrize("extension", "mha mhd nrrd nhdr nii nii.gz hdr h5 MHA MHD NRRD NII.GZ HDR".split())
def test_volume_with_geometry(command, extension):
    pixels = noise((3, 4, 5), "int16")
    write("in.mha", pixels, **OBLIQUE)
    assert command.copy("in.mha", f"tête 1.{extension}") == ""
    assert_same(command.load(f"tête 1.{extension}"), pixels)
    assert_same_geometry("loaded.mha", OBLIQUE)


@pytest.mark.parametrize(("shape", "dtype"), [((2, 3, 4, 5, 1), "f8"), ((3, 4, 5, 3), "u1"), ((4, 5, 2), "f4")])
@pytest.mark.parametrize("extension", ["nrrd", "nii"])
def test_time_series_colours_and_vectors(command, extension, shape, dtype):
    write("in.mha", noise(shape, dtype), vector=True)
    command.copy("in.mha", f"out.{extension}")
    assert_same(command.load(f"out.{extension}"), noise(shape, dtype).squeeze())


@pytest.mark.parametrize(("shape", "dtype"), [((6, 7, 1), "u1"), ((6, 7, 3), "u1"), ((1, 6, 7, 1), "u1")])
@pytest.mark.parametrize("extension", ["png", "PNG", "tif", "bmp"])
def test_pictures(command, extension, shape, dtype):
    write("in.mha", noise(shape, dtype), vector=True)
    command.copy("in.mha", f"out.{extension}")
    assert_same(np.asarray(Image.open(f"out.{extension}")), noise(shape, dtype).squeeze())


def test_nifti_is_compressed_into_one_stream(command):
    write("in.mha", noise((9, 300, 300), "int16") // 64)
    command.copy("in.mha", "out.nii")
    command.copy("in.mha", "out.nii.gz")
    plain, compressed = Path("out.nii").read_bytes(), Path("out.nii.gz").read_bytes()
    assert gzip.decompress(compressed) == plain
    assert int.from_bytes(compressed[-4:], "little") == len(plain) > 1.1 * len(compressed)


@pytest.mark.parametrize("name", ["out.mha", "out.nrrd", "out.tif"])
def test_compression_is_on_request(command, name):
    pixels = np.ones((100, 100), "uint8")
    write("in.mha", pixels)
    command.copy("in.mha", name)
    assert Path(name).stat().st_size > pixels.nbytes
    command.copy("in.mha", name, "--compress")
    assert Path(name).stat().st_size < pixels.nbytes / 5
    assert_same(command.load(name), pixels)


@pytest.mark.parametrize(
    ("name", "shape", "dtype"),
    [
        ("out.png", (6, 7, 1), "float32"),
        ("out.png", (6, 7, 1), "int16"),
        ("out.png", (2, 6, 7, 1), "uint8"),
        ("out.png", (6, 7, 5), "uint8"),
        ("out.jpg", (6, 7, 1), "uint16"),
        ("out.jpg", (6, 7, 4), "uint8"),
        ("out.bmp", (6, 7, 1), "uint16"),
        ("out.tif", (2, 3, 6, 7, 1), "uint8"),
        ("out.tif", (6, 7, 1), "float64"),
        ("out.vtk", (2, 3, 6, 7, 1), "uint8"),
        ("out.dcm", (6, 7, 1), "float32"),
        ("out.nii", (2, 40000, 1), "uint8"),
    ],
)
def test_a_format_that_cannot_hold_the_result(command, name, shape, dtype):
    write("in.mha", noise(shape, dtype), vector=True)
    command.refuses("smooth", "in.mha", name, "--sigma", 1, saying="Use .mha or .nrrd")


def test_lost_geometry_is_mentioned(command):
    write("in.mha", noise((6, 7), "uint8"), Offset=(5, 5))
    assert "does not keep all of the image's origin" in command.copy("in.mha", "out.png")


@pytest.mark.parametrize("name", ["a.mha", "a.mhd", "a.nhdr", "a.nii.gz"])
def test_in_may_be_out(command, name):
    write("in.mha", np.float32([[1, 2], [3, 4]]))
    command.copy("in.mha", name)
    command.refuses("dwt", name, name, "--wavelet", "db0", saying="Unknown wavelet")
    command.run("convolve", name, name, "--kernel", 2)
    assert command.load(name).tolist() == [[4, 8], [12, 16]]


def test_a_failure_in_the_filter_leaves_out_alone(on_device):
    write("a.mha", np.float32([0.5, 1]))
    arguments = ["dwt", "a.mha", "a.mha", "--wavelet", "cdf53-reversible", "--device", on_device.device]
    on_device.refuses(*arguments, saying="needs whole numbers")


@pytest.mark.parametrize("extension", "mha mhd nrrd nhdr nii nii.gz hdr png tif jpg bmp vtk gipl mrc".split())
def test_a_full_disk_leaves_out_alone(command, extension):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))

    write("in.mha", noise((200, 200), "uint8"))
    command.copy("in.mha", f"out.{extension}")
    arguments = ["smooth", "in.mha", f"out.{extension}", "--sigma", 0.3]
    command.refuses(*arguments, saying="Cannot write", preexec_fn=limit_files)
    command.refuses(*arguments, "--memory-limit", "1/16", saying="Cannot write", preexec_fn=limit_files)


def test_a_second_file_does_not_overwrite_anothers(command):
    write("in.mha", noise((4, 4), "uint8"))
    command.copy("in.mha", "a.mhd")
    command.refuses("bspline", "a.mhd", "a.nhdr", saying="would overwrite a.raw")
    raw = ["--raw-size", "4,4", "--raw-type", "uint8"]
    command.refuses("bspline", "a.raw", "a.mhd", *raw, saying="would overwrite a.raw")


def test_links_and_permissions_are_kept(command):
    write("in.mha", np.float32([1, 2]))
    Path("private.mha").touch(mode=0o600)
    Path("link.mha").symlink_to("private.mha")
    command.copy("in.mha", "link.mha")
    assert Path("link.mha").is_symlink() and read("private.mha").tolist() == [1, 2]
    assert Path("private.mha").stat().st_mode & 0o777 == 0o600


def test_a_nifti_series_has_its_unit_of_time(command):
    write("in.mha", noise((2, 3, 4, 5), "int16"))
    command.copy("in.mha", "out.nii")
    millimetres, seconds = 2, 8
    assert Path("out.nii").read_bytes()[123] == millimetres | seconds
