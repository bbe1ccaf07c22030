"""DICOM folders."""

import struct
from pathlib import Path

import numpy as np
import pytest
from support import assert_same, assert_same_geometry, geometry_of, noise, read

CT_IMAGE = "1.2.840.10008.5.1.4.1.1.2"
VOLUME = noise((4, 5, 6), "uint8").astype("int16")


def element(group, number, kind, value):
    if isinstance(value, int):
        value = struct.pack("<I" if kind == "UL" else "<H", value)
    elif isinstance(value, str):
        value = (value + ("\0" if kind == "UI" else " ") * (len(value) % 2)).encode()
    length = struct.pack("<HI", 0, len(value)) if kind == "OW" else struct.pack("<H", len(value))
    return struct.pack("<HH", group, number) + kind.encode() + length + value


def write_slice(name, pixels, depth, series="1.2.3", slope=1, shear=0, encoding="latin-1"):
    """A coronal slice, whose normal is +y."""
    meta = element(2, 2, "UI", CT_IMAGE) + element(2, 0x10, "UI", "1.2.840.10008.1.2.1")
    elements = [
        (2, 0, "UL", len(meta)),
        (8, 0x05, "CS", "ISO_IR 192" if encoding == "utf-8" else "ISO_IR 100"),
        (8, 0x16, "UI", CT_IMAGE),
        (8, 0x103E, "LO", f"crâne {series}".encode(encoding).ljust(12)),
        (0x18, 0x88, "DS", "7"),
        (0x20, 0x0E, "UI", series),
        (0x20, 0x32, "DS", f"10\\{depth}\\{30 + shear * depth}"),
        (0x20, 0x37, "DS", "1\\0\\0\\0\\0\\-1"),
        (0x28, 0x02, "US", 1),
        (0x28, 0x04, "CS", "MONOCHROME2"),
        (0x28, 0x10, "US", pixels.shape[0]),
        (0x28, 0x11, "US", pixels.shape[1]),
        (0x28, 0x30, "DS", "0.5\\0.25"),
        *[(0x28, 0x100 + i, "US", value) for i, value in enumerate([16, 12, 11, 0])],
        (0x28, 0x1052, "DS", "-1024"),
        (0x28, 0x1053, "DS", str(slope)),
        (0x7FE0, 0x10, "OW", pixels.tobytes()),
    ]
    first, *rest = (element(*fields) for fields in elements)
    Path("dicom").mkdir(exist_ok=True)
    Path("dicom", name).write_bytes(bytes(128) + b"DICM" + first + meta + b"".join(rest))


@pytest.fixture
def folder(command):
    for index, name in enumerate(["c", "a.DCM", "d.dcm", "b"]):
        write_slice(name, VOLUME[index], 20 + 2.5 * index)
    Path("dicom/notes.txt").write_text("not an image")


def test_slices_are_stacked_by_position(command, folder):
    assert_same(command.load("dicom"), VOLUME - 1024)
    directions = (1, 0, 0), (0, 0, -1), (0, 1, 0)
    geometry = {"ElementSpacing": (0.25, 0.5, 2.5), "Offset": (10, 20, 30), "TransformMatrix": directions}
    assert_same_geometry("loaded.mha", geometry)


def test_a_lone_slice_has_its_spacing_between_slices(command, folder):
    assert_same(command.load("dicom/c"), VOLUME[:1] - 1024)
    assert_same_geometry("loaded.mha", {"ElementSpacing": (0.25, 0.5, 7)})


def test_each_slice_has_its_own_slope(command, folder):
    write_slice("b", VOLUME[3], 27.5, slope=0.25)
    assert_same(command.load("dicom"), VOLUME * np.reshape([1, 1, 1, 0.25], (4, 1, 1)) - 1024)


def test_several_series_are_listed(command, folder):
    write_slice("other", VOLUME[2], 0, series="1.2.4", encoding="utf-8")
    listing = "1.2.3 ('crâne 1.2.3', 4 files); 1.2.4 ('crâne 1.2.4', 1 files)"
    command.refuses("bspline", "dicom", "out.mha", saying=listing)
    assert_same(command.load("dicom", "--series", "1.2.4"), VOLUME[2:3] - 1024)


@pytest.fixture
def tilted(command):
    """Each slice lies two rows further along than the last."""
    for index in range(4):
        write_slice(str(index), VOLUME[index], 20 + 2.5 * index, shear=0.4)
    step = np.array([0, 2.5, 1])
    directions = (1, 0, 0), (0, 0, -1), step / np.linalg.norm(step)
    return {"ElementSpacing": (0.25, 0.5, np.linalg.norm(step)), "Offset": (10, 20, 38), "TransformMatrix": directions}


@pytest.mark.parametrize("extension", ["mha", "nrrd", "nii", "nii.gz", "hdr"])
def test_a_gantry_tilt_is_kept(command, tilted, extension):
    warning = command.copy("dicom", f"out.{extension}")
    assert warning == "" if extension in ("mha", "nrrd") else "sform" in warning
    assert_same(command.load(f"out.{extension}"), VOLUME - 1024)
    assert_same_geometry("loaded.mha", tilted)


def test_a_gantry_tilt_is_in_the_sform(command, tilted):
    command.copy("dicom", "out.nii")
    sform = np.frombuffer(Path("out.nii").read_bytes(), "f4", 12, 280).reshape(3, 4)
    np.testing.assert_allclose(sform, [[-0.25, 0, 0, -10], [0, 0, -2.5, -20], [0, -0.5, 1, 38]], atol=1e-6)


@pytest.mark.parametrize("extension", ["tif", "vtk"])
def test_a_format_that_cannot_hold_a_gantry_tilt(command, tilted, extension):
    command.refuses("smooth", "dicom", f"out.{extension}", "--sigma", 1, saying="resample --orthogonal")


def test_a_gantry_tilt_is_undone(command, tilted):
    command.run("resample", "dicom", "out.mha", "--orthogonal", "--default-value", 9)
    expected = [np.pad(VOLUME[i] - 1024, [(6 - 2 * i, 2 * i), (0, 0)], constant_values=9) for i in range(4)]
    assert_same(read("out.mha"), np.array(expected))
    directions = (1, 0, 0), (0, 0, -1), (0, 1, 0)
    geometry = {"ElementSpacing": (0.25, 0.5, 2.5), "Offset": (10, 20, 41), "TransformMatrix": directions}
    assert_same_geometry("out.mha", geometry)


def test_rounded_positions_are_no_tilt(command, folder):
    write_slice("b", VOLUME[3], 27.5, shear=0.1 / 27.5)
    command.load("dicom")
    assert geometry_of("loaded.mha")["TransformMatrix"][6:] == [0, 1, 0]


def test_gaps_that_add_up_to_a_wrong_place(command):
    for index, depth in enumerate(np.cumsum([4] * 6 + [4.8] * 6)):
        write_slice(str(index), VOLUME[0], depth)
    command.refuses("bspline", "dicom", "out.mha", saying="mm out of place")


@pytest.mark.parametrize(
    ("pixels", "depth", "message"),
    [
        (VOLUME[0], 32.5, "b and e are 5 mm apart"),
        (VOLUME[0], 20, "same position"),
        (VOLUME[0, 1:], 30, "differ in size"),
    ],
)
def test_slices_that_form_no_volume(command, folder, pixels, depth, message):
    write_slice("e", pixels, depth)
    command.refuses("bspline", "dicom", "out.mha", saying=message)


@pytest.mark.parametrize("length", [-2, -70, 300, 140])
def test_a_cut_off_last_slice_is_not_left_out(command, folder, length):
    Path("dicom/b").write_bytes(Path("dicom/b").read_bytes()[:length])
    command.refuses("bspline", "dicom", "out.mha", saying="Cannot read dicom")
