"""Several inputs and a folder for their results."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import assert_same, noise, read, start, write
from test_dicom import VOLUME, write_slice


def names_in(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def test_each_result_is_that_of_a_run_of_its_own(command):
    Image.fromarray(noise((20, 30, 2), "uint8")).save("alpha.PNG")
    Image.fromarray(noise((20, 30, 3), "uint8")).save("my côlour.png")
    write("1.5.mha", noise((9, 20, 30), "int16"))
    names = ["alpha.PNG", "my côlour.png", "1.5.mha"]
    result = start("denoise", *names, "new/results/", "--json", "--device", command.device)
    reports = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.returncode, result.stderr) == (0, "")
    assert [(report["input"], report["output"]) for report in reports] == [(n, f"new/results/{n}") for n in names]
    for name in names:
        command.run("denoise", name, f"alone {name}")
        assert Path("new/results", name).read_bytes() == Path(f"alone {name}").read_bytes()


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ([], ["1.2.3.mha", "a.b.nii.gz", "dicom.mha"]),
        (["--format", "nrrd"], ["1.2.3.nrrd", "a.b.nrrd", "dicom.nrrd"]),
        (["--format", ".nii.gz"], ["1.2.3.nii.gz", "a.b.nii.gz", "dicom.nii.gz"]),
    ],
)
def test_names(command, options, names):
    write_slice("1.2.3", VOLUME[0], 0)
    command.copy("dicom", "a.b.nii.gz")
    Path("out").mkdir()
    assert start("bspline", "dicom/", "dicom/1.2.3", "a.b.nii.gz", "out", *options).returncode == 0
    assert names_in("out") == names


def test_bad_files_do_not_stop_the_others(command):
    write_slice("whole.dcm", VOLUME[0], 0)
    whole = Path("dicom/whole.dcm").read_bytes()
    # GDCM aborts on some of these.
    bad = [f"cut{length}.dcm" for length in range(135, len(whole) - 1, 23)]
    for name in bad:
        Path(name).write_bytes(whole[: int(name[3:-4])])
    write("line.mha", noise((9,)))
    write("last.mha", noise((3, 4, 5)))
    bad += ["missing.mha", "line.mha"]
    result = start("smooth", "dicom/whole.dcm", *bad, "last.mha", "out/", "--sigma", "0,0,0", "--format", "mha")
    *complaints, summary = result.stderr.splitlines()
    assert result.returncode == 1 and f"{len(bad)} of {len(bad) + 2} inputs failed" in summary
    assert all(name in line for name, line in zip(bad, complaints, strict=True))
    assert names_in("out") == ["last.mha", "whole.mha"]
    assert_same(read("out/whole.mha"), VOLUME[:1] - 1024)
    assert_same(read("out/last.mha"), noise((3, 4, 5)))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("bspline a.mha b.mha c.mha", "must exist or end with /"),
        ("bspline a.mha b.mha .", "would overwrite the input a.mha"),
        ("bspline b.mha link/a.mha sub", "would overwrite the input link/a.mha"),
        ("bspline a.mha sub/a.mha out/", "would overwrite that of a.mha"),
        ("resample a.mha b.mha sub --reference sub/a.mha", "would overwrite the input sub/a.mha"),
        ("bspline a.mha b.mha out/ --format xyz", "no format with the extension '.xyz'"),
        ("bspline a.mha b.mha --format nrrd", "--format is for results in a folder"),
        ("bspline a.mha b.mha a.mha/", "Cannot make the folder"),
        ("dwt a.mha b.mha out/ --preview p.png", "takes one input"),
    ],
)
def test_refusal(command, arguments, message):
    Path("sub").mkdir()
    Path("link").symlink_to("sub")
    for name in ("a.mha", "b.mha", "sub/a.mha"):
        write(name, noise((4, 5)))
    command.refuses(*arguments.split(), saying=message)


def test_auto_counts_the_work_of_all_inputs(command, monkeypatch):
    """The second input takes no time, since two sigmas do not suit a volume."""
    monkeypatch.setenv("ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS", "1")
    write("first.mha", noise((1500, 1500)))
    write("huge.mha", np.uint8([]), NDims=3, DimSize=(2000, 2000, 2000))
    with open("huge.mha", "ab") as file:
        file.truncate(file.tell() + 2000**3)

    def reason(*inputs):
        return json.loads(start("smooth", *inputs, "out/", "--sigma", "4,4", "--json").stdout)["reason"]

    assert "less time than starting OpenCL" in reason("first.mha")
    assert "GPU" in reason("first.mha", "huge.mha")
