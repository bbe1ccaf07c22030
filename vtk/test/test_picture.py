import shlex
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from pictures import noisy_blocks, panels_of, shows, size_for
from PIL import Image
from scipy import ndimage
from support import PROGRAM, Command, assert_same, read, start, write

WINDOW = ("--window-level", "200,130")


def view(*arguments, slider_rows=1):
    result = start("view", *arguments, "--picture", "view.png", "--size", "{},{}".format(*size_for(slider_rows)))
    assert (result.returncode, result.stderr) == (0, "")
    return panels_of("view.png"), result.stdout


@pytest.mark.parametrize("device", ["cpu", "opencl"])
def test_shows_input_result_and_difference(device):
    pixels = noisy_blocks((64, 64))
    write("in.mha", pixels)
    panels, _ = view("in.mha", "--sigma", 1.5, "--kernel-type", "sampled", "--device", device, *WINDOW)
    smooth = ndimage.gaussian_filter(pixels.astype(float), 1.5, mode="nearest")
    assert shows(panels[0], pixels, 200, 130)
    assert shows(panels[1], smooth, 200, 130)
    limit = round(np.quantile(np.abs(pixels - smooth), 0.99))
    assert shows(panels[2], pixels - smooth, 2 * limit, 0)


def test_saves_what_its_command_line_gives():
    write("it's noisy.mha", noisy_blocks((64, 64)))
    panels, printed = view("it's noisy.mha", "out.mha", "--strength", 0.7, "--rician", *WINDOW)
    saved = read("out.mha")
    assert shows(panels[1], saved, 200, 130)
    Path("out.mha").unlink()
    assert start(*shlex.split(printed)[1:]).returncode == 0
    assert_same(read("out.mha"), saved)


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (1, 2, 0)])
@pytest.mark.parametrize("signs", [(1, 1, 1), (-1, -1, 1), (1, -1, -1)])
def test_turns_any_storage_order_as_radiologists_do(order, signs):
    # Its indices grow to the left, the back and the head. Each axis is 32 mm long.
    patient = noisy_blocks((32, 16, 8))
    stored = np.flip(patient, [axis for axis in range(3) if signs[axis] < 0]).transpose(order).T
    direction = [signs[axis] * np.eye(3)[axis] for axis in order]
    write("in.mha", stored, TransformMatrix=direction, ElementSpacing=[(1, 2, 4)[axis] for axis in order])
    for normal in range(3):
        index = 3 if signs[normal] > 0 else patient.shape[normal] - 4
        # The thick axis is the default.
        axis = ("--axis", order.index(normal)) if normal < 2 else ()
        panels, _ = view("in.mha", "--strength", 0, *axis, "--slice", index, *WINDOW, slider_rows=2)
        expected = patient.take(3, normal).T
        assert shows(panels[0], expected if normal == 2 else expected[::-1], 200, 130)


def test_shows_a_volume_of_a_series():
    pixels = noisy_blocks((3, 4, 32, 32))
    write("in.mha", pixels)
    panels, _ = view("in.mha", "out.mha", "--volume", 1, *WINDOW, slider_rows=2)
    assert shows(panels[0], pixels[1, 2], 200, 130)
    assert shows(panels[1], read("out.mha")[1, 2], 200, 130)


def test_shows_a_photograph_as_it_is():
    pixels = noisy_blocks((64, 64, 3)).astype("uint8")
    Image.fromarray(pixels).save("in.png")
    assert shows(view("in.png")[0][0], pixels, 255, 127.5)


def test_gives_ct_a_soft_tissue_window():
    pixels = (noisy_blocks((64, 64)) - 100).astype("int16")
    pixels[:20] = -1000
    pixels[:10] = -3024
    write("in.mha", pixels)
    assert shows(view("in.mha")[0][0], pixels, 400, 40)


def test_default_window_ignores_outliers_and_a_mask():
    pixels = np.zeros((128, 128), "float32")
    pixels[32:96, 32:96] = np.linspace(0.001, 1, 64)
    pixels[0, :3] = 1e9, np.nan, np.inf
    write("in.mha", pixels)
    assert shows(view("in.mha", "--sigma", 0)[0][0], np.nan_to_num(pixels), 1, 0.5)


@pytest.mark.parametrize("shape", [(1,), (50,), (1, 1, 1), (7, 1, 5)])
def test_takes_degenerate_images_and_names(shape):
    name = "\udce9t\udce9 é.mha"
    write(name, np.full(shape, 7, "int16"))
    assert view(name)[0][0].max() > 0


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        ("--picture v.png --slice 4", "0 to 3"),
        ("--picture v.png --axis 3", "0 to 2"),
        ("--picture v.png --volume 1", "0 to 0"),
        ("--picture v.png --size 5,5", "200 to"),
        ("--picture v.png --window-level 0,1", "above 0"),
        ("--picture v.png --strength -1", "0 or more"),
        ("--picture v.png --sigma 1 --rician", "--rician is for denoising"),
        ("--picture v.png --recursive", "needs --sigma"),
        ("--picture in.mha", "would replace"),
        ("out.mha --picture out.mha", "would replace"),
        ("out.png", "out.png"),
    ],
)
def test_refuses(arguments, saying):
    write("in.mha", noisy_blocks((4, 16, 16)))
    Command("cpu").refuses("view", "in.mha", *arguments.split(), saying=saying)


def test_says_what_to_do_without_a_display():
    write("in.mha", noisy_blocks((16, 16)))
    result = start("view", "in.mha")
    assert result.returncode == 1 and "--picture needs none" in result.stderr.splitlines()[-1]


def test_only_the_viewer_needs_vtk():
    shutil.copy(PROGRAM, "alone")
    assert b"libvtkCommonCore" not in Path("alone").read_bytes()
    result = subprocess.run(["./alone", "view", "in.mha"], capture_output=True, text=True)
    assert result.returncode == 1 and "install libvtk9-dev" in result.stderr
