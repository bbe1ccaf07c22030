"""What dwt stores for idwt. docs/coefficient-files.md is the specification."""

import shlex
from pathlib import Path

import numpy as np
import pytest
import pywt
from PIL import Image
from support import HERE, assert_same, assert_same_geometry, header_of, noise, read, write

GEOMETRY = {"ElementSpacing": (0.5, 2), "Offset": (-10.25, 3), "TransformMatrix": (0.6, 0.8, -0.8, 0.6)}
SETTINGS = ["--wavelet", "db2", "--levels", "2,1", "--boundary", "zero", "--level-shift"]


def save_bank(path, wavelet, padding=0):
    np.savetxt(path, np.pad(pywt.Wavelet(wavelet).filter_bank, ((0, 0), (padding, padding))))


@pytest.mark.parametrize("layout", ["tiled", "linear"])
@pytest.mark.parametrize("extension", ["mha", "mhd", "nrrd", "nhdr", "h5"])
def test_inverse_needs_no_settings(command, extension, layout):
    pixels = noise((11, 14, 3), "uint16")
    write("in.mha", pixels, vector=True, **GEOMETRY)
    assert command.run("dwt", "in.mha", f"c.{extension}", *SETTINGS, "--colour-transform", "--layout", layout) == ""
    command.run("idwt", f"c.{extension}", "back.mha")
    assert_same(read("back.mha"), pixels)
    assert_same_geometry("back.mha", GEOMETRY)


@pytest.mark.parametrize("extension", ["mha", "mhd", "nrrd", "nhdr", "h5"])
def test_the_longest_filter_bank_is_carried(command, extension):
    pixels = noise((40,), "int16")
    write("in.mha", pixels)
    save_bank("bank.txt", "db38", padding=(1024 - 76) // 2)
    assert command.run("dwt", "in.mha", f"c.{extension}", "--filter-bank", "bank.txt", "--levels", 1) == ""
    Path("bank.txt").unlink()
    command.run("idwt", f"c.{extension}", "back.mha")
    assert_same(read("back.mha"), pixels)


@pytest.mark.parametrize(
    "settings", [SETTINGS, ["--undecimated"], ["--filter-bank", "it's mine", "--layout", "linear"]]
)
@pytest.mark.parametrize("extension", ["nii", "nii.gz", "tif", "vtk"])
def test_other_formats_invert_with_the_printed_options(command, extension, settings):
    pixels = noise((11, 14), "uint8")
    write("in.mha", pixels)
    save_bank("it's mine", "bior2.2")
    warning = command.run("dwt", "in.mha", f"c.{extension}", *settings)
    command.refuses("idwt", f"c.{extension}", "back.mha", saying="missing: --wavelet, --levels")
    command.run("idwt", f"c.{extension}", "back.mha", *shlex.split(warning.split("give idwt: ")[1]))
    assert_same(read("back.mha"), pixels)


def test_colours_come_back_as_colours(command):
    Image.fromarray(noise((8, 8, 3), "uint8")).save("in.png")
    command.copy("in.png", "float.nrrd", "--output-type", "float")
    command.run("dwt", "float.nrrd", "c.mha")
    command.run("idwt", "c.mha", "back.nrrd")
    assert b"RGB-color" in Path("back.nrrd").read_bytes()
    assert b"GPUFilters" not in Path("back.nrrd").read_bytes()


def test_options_may_repeat_the_file_but_not_contradict_it(command):
    command.filter("dwt", noise((8, 8), "uint8"), *SETTINGS)
    command.run("idwt", "out.mha", "back.mha", *SETTINGS, "--original-size", "8,8")
    command.refuses("idwt", "out.mha", "back.mha", "--wavelet", "sym2", saying="made with --wavelet db2 --levels 2,1")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Version = 1", "Version = 2", "format version 2"),
        ("DWT_Layout", "DWT_Lay", "GPUFilters_DWT_Layout is missing"),
        ("Levels = 3 3", "Levels = 3 x", "GPUFilters_DWT_Levels is '3 x'"),
        ("OriginalSize = 8 8", "OriginalSize = 8 9", "The coefficient image is 8x8"),
    ],
)
def test_a_damaged_description_is_refused(command, old, new, message):
    command.filter("dwt", noise((8, 8)))
    Path("out.mha").write_bytes(Path("out.mha").read_bytes().replace(old.encode(), new.encode()))
    command.refuses("idwt", "out.mha", "back.mha", saying=message)


def sample_original(shape, dtype):
    return (np.arange(np.prod(shape)) ** 2 % 251).reshape(shape).astype(dtype)


# Users have files like these. Never write them anew.
@pytest.mark.parametrize(
    ("name", "shape", "dtype"),
    [
        ("version1-cdf97.mha", (5, 7), "int16"),
        ("version1-reversible-colour.nrrd", (5, 7, 3), "uint8"),
        ("version1-custom-linear.mha", (5, 7), "uint16"),
        ("version1-undecimated.nrrd", (5, 7), "uint8"),
    ],
)
def test_version_1_samples_still_invert(on_device, name, shape, dtype):
    on_device.run("idwt", HERE / "samples" / name, "back.mha")
    assert_same(read("back.mha"), sample_original(shape, dtype))
    assert_same_geometry("back.mha", GEOMETRY)


def test_new_files_say_what_the_sample_says(command):
    command.filter("dwt", sample_original((5, 7), "int16"), **GEOMETRY)
    new, old = (header_of(path) for path in ("out.mha", HERE / "samples/version1-cdf97.mha"))
    assert {item for item in new.items() if "DWT" in item[0]} == {item for item in old.items() if "DWT" in item[0]}


TAPS = [[0.5, 0.5], [-0.5, 0.5], [1, 1], [1, -1]]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff# Haar\r\n.5\t.5\r\n\r\n-.5   5E-1 # high\r\n1 1\r\n+1 -1",
        "0.5;0.5;;\n-0.5;0.5;;\n1;1;;\n1;-1;;\n;;;\n",
        "0.5 0.5\r-0.5 0.5\r1 1\r1 -1\r",
        '"1/2","1/2"\n"-1/2", "1/2"\n"1","1"\n"1","-1"\n',
        str(np.array(TAPS)),
    ],
)
def test_filter_banks_as_people_save_them(command, text):
    Path("bank.txt").write_bytes(text.encode())
    result = command.filter("dwt", np.float32([1, 5, 8, 2]), "--filter-bank", "bank.txt", "--levels", 1)
    assert result.tolist() == [3, 5, -2, 3]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"0,5 0,5\n-0,5 0,5\n1 1\n1 -1\n", "Line 1 of bank.txt: '5 0'"),
        (b"1 1\n1 -1\n", "has 2 lines of taps"),
        (b"1 1 1\n" * 4, "lengths 3, 3"),
        ("1 1\n".encode("utf-16") * 4, "Save it as UTF-8"),
    ],
)
def test_unclear_filter_banks_are_refused(command, content, message):
    write("in.mha", noise((8,)))
    Path("bank.txt").write_bytes(content)
    command.refuses("dwt", "in.mha", "out.mha", "--filter-bank", "bank.txt", saying=message)
