"""The window, on an X server of the test's own, under real mouse and key events."""

import os
import shlex
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from pictures import ROW, SIDE, left_of, noisy_blocks, on_slider, panels_of, shows, size_for
from PIL import ImageGrab
from support import PROGRAM, Command, assert_same, read, write

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")

PIXELS = noisy_blocks((32, 32, 32))
MIDDLE = left_of(1) + SIDE // 2, ROW + SIDE // 2


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x600x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        yield ":" + number
        server.terminate()


class Window:
    """Without a window manager it lies at the screen's top left, and has the keyboard while the pointer is in it."""

    def __init__(self, display):
        self.display = display
        self.environment = {**os.environ, "DISPLAY": display}
        size = "{},{}".format(*size_for(2, window=True))
        command = [PROGRAM, "view", "in.mha", "--size", size, "--window-level", "200,130"]
        self.process = subprocess.Popen(
            command, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )

    def send(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True, timeout=60)

    def drag(self, start, end, button=1):
        self.send("mousemove", *start, "mousedown", button, "mousemove", *end, "mouseup", button)

    def expect(self, values, panel=0, window=(200, 130)):
        deadline = time.monotonic() + 60
        while not shows(panels_of(ImageGrab.grab(xdisplay=self.display))[panel], values, *window):
            assert self.process.poll() is None, self.process.stderr.read()
            assert time.monotonic() < deadline, "The window never showed this"
            time.sleep(0.05)

    def quit(self):
        self.send("key", "q")
        printed, errors = self.process.communicate(timeout=60)
        assert (self.process.returncode, errors) == (0, "")
        return printed


@pytest.fixture
def window(display):
    write("in.mha", PIXELS)
    window = Window(display)
    with window.process:
        try:
            window.expect(PIXELS[16])
            window.send("mousemove", *MIDDLE)
            yield window
        finally:
            window.process.kill()


def test_moves_through_slices_and_planes(window):
    window.send("key", "Up", "Up")
    window.expect(PIXELS[18])
    window.send("click", 5)
    window.expect(PIXELS[17])
    window.drag(on_slider(3, 0.5), on_slider(3, 1.3))
    window.expect(PIXELS[31])
    window.send("key", "o")
    window.expect(PIXELS[::-1, 16])
    assert window.quit() == ""


def test_changes_window_zoom_and_pan(window):
    window.drag(MIDDLE, (MIDDLE[0] - 150, MIDDLE[1] + 30))
    window.expect(PIXELS[16], window=(100, 150))
    window.send("key", "1")
    window.expect(PIXELS[16], window=(400, 40))
    window.send("mousemove", *MIDDLE, "keydown", "ctrl", "click", "--repeat", 4, "--delay", 10, 4, "keyup", "ctrl")
    window.drag(MIDDLE, (MIDDLE[0] + 300, MIDDLE[1] + 200), button=3)
    corner = ((np.arange(SIDE) + 0.5) / (SIDE * 1.25**4) * 32).astype(int)
    window.expect(PIXELS[16][np.ix_(corner, corner)], window=(400, 40))
    window.send("mousemove", *MIDDLE, "key", "r", "1")
    window.expect(PIXELS[16], window=(400, 40))
    window.quit()


def test_changes_strength_and_saves(window):
    Command("cpu").run("denoise", "in.mha", "expected.mha", "--strength", 1.6)
    Path("in-denoised.mha").write_text("precious")
    window.drag(on_slider(2, 0.3), on_slider(2, 0))
    window.expect(PIXELS[16], panel=1)
    window.expect(np.full((1, 1), 130), panel=2)
    window.drag(on_slider(2, 0), on_slider(2, 0.5))
    window.send("key", "Right", "s", "p")
    window.expect(read("expected.mha")[16], panel=1)
    assert shlex.split(window.quit())[1:] == ["denoise", "in.mha", "in-denoised-2.mha", "--strength", "1.6"]
    assert_same(read("in-denoised-2.mha"), read("expected.mha"))
    assert Path("in-denoised.mha").read_text() == "precious"
    assert shows(panels_of("in-denoised-view.png")[1], read("expected.mha")[16], 200, 130)
