"""Progress on a terminal, and signals."""

import os
import pty
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support import PROGRAM, noise, snapshot, write


def text_of(terminal):
    text = b""
    try:
        while piece := os.read(terminal, 4096):
            text += piece
    except OSError:
        pass
    return text.decode()


def test_progress_on_a_terminal(command):
    write("a.mha", noise((100, 30, 30)))
    write("b.mha", noise((100, 30, 30)))
    ours, theirs = pty.openpty()
    arguments = "smooth a.mha b.mha out/ --sigma 1 --memory-limit 0.1".split()
    with subprocess.Popen([PROGRAM, *arguments], stderr=theirs, stdout=subprocess.PIPE) as process:
        os.close(theirs)
        lines = text_of(ours).split("\r")
        assert process.stdout.read() == b"" and process.wait() == 0
    percents = [int(line.split()[-1][:-1]) for line in lines if line.startswith("file 2 of 2: filtering")]
    assert len(percents) > 3 and percents == sorted(percents) and percents[-1] > 70
    assert lines[-2].isspace() and lines[-1] == ""


def is_writing():
    try:
        return any(path.stat().st_size > 100_000 for path in Path().glob(".itk-gpufilters-*/*"))
    except FileNotFoundError:
        return False


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("output", ["out.nii.gz", "out.png"])
def test_a_signal_while_writing(command, output, number):
    write("in.mha", noise((64, 64), "uint8"))
    Path(output).write_text("an earlier result")
    before = snapshot()
    arguments = [PROGRAM, "resample", "in.mha", output, "--spacing", "0.008", "--compress", "--memory-limit", "4"]
    with subprocess.Popen(arguments, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
        while process.poll() is None and not is_writing():
            time.sleep(0.002)
        process.send_signal(number)
        assert process.wait() == -number
    assert snapshot() == before


@pytest.mark.parametrize("phase", ["reading", "filtering"])
def test_ctrl_c_with_in_as_out(on_device, phase):
    write("a.mha", noise((200, 200, 200), "uint8"))
    before = snapshot()
    ours, theirs = pty.openpty()
    arguments = [PROGRAM, "denoise", "a.mha", "a.mha", "--device", on_device.device]
    with subprocess.Popen(arguments, stderr=theirs) as process:
        os.close(theirs)
        while phase.encode() not in os.read(ours, 4096):
            pass
        process.send_signal(signal.SIGINT)
        assert process.wait() == -signal.SIGINT
    assert snapshot() == before
