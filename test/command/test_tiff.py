"""Kinds of TIFF that microscopes and scanners write."""

import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence
from support import assert_same, assert_same_geometry, noise

SIDE = 16


def write_tiff(path, pages, tiled=False, planar=False, colour=False, description=None, more_tags=None):
    """Each page is an array of rows, columns and components. With a description only the first is listed."""
    order = pages[0].dtype.str[0].replace("|", "<")
    content = bytearray((b"II" if order == "<" else b"MM") + struct.pack(order + "HI", 42, 0))

    def append(data):
        content.extend(data + bytes(len(data) % 2))
        return len(content) - len(data) - len(data) % 2

    link = 4
    for page in pages[:1] if description else pages:
        height, width, components = page.shape
        padded = np.pad(page, [(0, SIDE * tiled), (0, SIDE * tiled), (0, 0)])
        blocks = [
            plane[y : y + SIDE, x : x + (SIDE if tiled else width)].tobytes()
            for plane in (np.moveaxis(padded, -1, 0) if planar else [padded])
            for y in range(0, height, SIDE)
            for x in range(0, width, SIDE if tiled else width)
        ]
        offsets, counts = [append(block) for block in blocks], [len(block) for block in blocks]
        if description:
            append(b"".join(other.tobytes() for other in pages[1:]))
        tags = {256: [width], 257: [height], 258: [8 * page.itemsize] * components, 262: [1 + colour]}
        tags |= {277: [components], 284: [1 + planar], 339: ["uif".index(page.dtype.kind) + 1] * components}
        tags |= {282: [20], 283: [40], 296: [3]}
        tags |= {322: [SIDE], 323: [SIDE], 324: offsets, 325: counts} if tiled else {273: offsets, 279: counts}
        tags |= {} if tiled else {278: [SIDE]}
        tags |= more_tags or {}
        entries = {
            tag: (4, len(values), struct.pack(f"{order}{len(values)}I", *values)) for tag, values in tags.items()
        }
        entries |= {270: (2, len(description) + 1, description + b"\0")} if description else {}
        listing = b"".join(
            struct.pack(order + "HHI", tag, kind, count)
            + (data if len(data) == 4 else struct.pack(order + "I", append(data)))
            for tag, (kind, count, data) in sorted(entries.items())
        )
        struct.pack_into(
            order + "I", content, link, append(struct.pack(order + "H", len(entries)) + listing + bytes(4))
        )
        link = len(content) - 4
    Path(path).write_bytes(content)


@pytest.mark.parametrize("layout", ["strips", "tiled", "planar", "tiled planar"])
@pytest.mark.parametrize(
    ("dtype", "pages", "components"),
    [
        ("u1", 1, 1),
        ("<u2", 1, 3),
        (">u2", 3, 1),
        ("u1", 1, 2),
        (">i2", 2, 5),
        ("<i4", 1, 1),
        (">f4", 1, 3),
        ("<f8", 2, 1),
    ],
)
def test_values_and_spacing(command, layout, dtype, pages, components):
    pixels = noise((pages, 35, 21, components), np.dtype(dtype).name)
    write_tiff("in.tif", pixels.astype(dtype), "tiled" in layout, "planar" in layout, colour=components == 3)
    assert_same(command.load("in.tif"), pixels.squeeze())
    assert_same_geometry("loaded.mha", {"ElementSpacing": (0.5, 0.25, 1)[: 2 + (pages > 1)]})


def test_a_large_stack_of_imagej(command):
    pixels = noise((4, 35, 21, 1), "uint16")
    write_tiff("in.tif", pixels.astype(">u2"), description=b"ImageJ=1.54\nimages=4\nslices=4\n")
    assert_same(command.load("in.tif"), pixels.squeeze())
    write_tiff("in.tif", pixels.astype(">u2"), description=b"ImageJ=1.54\nimages=5\nslices=5\n")
    command.refuses("bspline", "in.tif", "out.mha", saying="cut off")


@pytest.mark.parametrize("options", [[], ["--compress"]])
@pytest.mark.parametrize("pages", [1, 4])
@pytest.mark.parametrize(("components", "alpha"), [(2, 2), (4, 2), (4, 1)])
def test_alpha_keeps_its_meaning(command, components, alpha, pages, options):
    """An alpha of the kind 1 is premultiplied."""
    pixels = noise((pages, 9, 13, components), "uint8")
    write_tiff("in.tif", pixels, colour=components == 4, more_tags={338: [alpha]})
    command.copy("in.tif", "out.tif", *options)
    assert_same(command.load("out.tif"), pixels.squeeze())
    with Image.open("in.tif") as original, Image.open("out.tif") as copy:
        assert_same(*(np.array([np.array(page) for page in ImageSequence.Iterator(file)]) for file in (copy, original)))


@pytest.mark.parametrize(("factor", "dtype"), [(256, "uint8"), (257, "uint8"), (250, "uint16")])
def test_a_palette_has_the_bits_that_it_needs(command, factor, dtype):
    indices, palette = noise((2, 9, 13, 1), "uint8"), noise((256, 3), "uint8", seed=1).astype(int)
    write_tiff("in.tif", indices, more_tags={262: [3], 320: (factor * palette).T.ravel()})
    expected = palette if dtype == "uint8" else factor * palette
    assert_same(command.load("in.tif"), expected[indices[..., 0]].astype(dtype))


def test_pages_that_differ(command):
    write_tiff("in.tif", [noise((9, 9, 1), "uint8"), noise((20, 20, 1), "uint8")])
    command.refuses("bspline", "in.tif", "out.mha", saying="pages 1 and 2 differ")


def test_half_floats(command):
    write_tiff("in.tif", [noise((9, 9, 1), "float16")])
    command.refuses("bspline", "in.tif", "out.mha", saying="16-bit samples are of a kind that is not supported")


def test_a_cut_off_stack_of_tiles(command):
    write_tiff("in.tif", noise((3, 35, 21, 1), "uint16"), tiled=True)
    Path("in.tif").write_bytes(Path("in.tif").read_bytes()[:-1000])
    command.refuses("bspline", "in.tif", "out.mha", saying="cut off")
