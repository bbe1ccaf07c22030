#!/usr/bin/env python3
"""Measures the denoiser's quality through the command, and fails if a figure misses its limit.

docs/denoising.md lists the images and explains the figures. Needs NumPy, SciPy, scikit-image and SimpleITK.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import SimpleITK as sitk
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter
from skimage.restoration import denoise_wavelet

Array = NDArray[np.floating]
SIGMAS = (0.05, 0.1)
HEAD_SPACING = (0.488, 0.488, 4.22)
HEAD_PADDING = -1500


@dataclass
class Figure:
    name: str
    value: float
    lowest: float = -np.inf
    highest: float = np.inf


@dataclass
class Denoiser:
    command: Path
    device: str

    def __call__(
        self, image: Array, *options: str, colour: bool = False, spacing: tuple[float, ...] | None = None
    ) -> tuple[Array, float]:
        """The result, and the noise sigma of the first channel."""
        with tempfile.TemporaryDirectory() as folder:
            source, result = Path(folder, "in.mha"), Path(folder, "out.mha")
            written = sitk.GetImageFromArray(image.astype(np.float32), isVector=colour)
            if spacing:
                written.SetSpacing(spacing)  # type: ignore[no-untyped-call, unused-ignore]
            sitk.WriteImage(written, source)
            arguments = [str(self.command), "denoise", str(source), str(result), "--json", "--device", self.device]
            report = json.loads(subprocess.check_output([*arguments, *options]))
            return read(result), report["noise_sigma"][0]


def read(path: Path) -> Array:
    return np.asarray(sitk.GetArrayFromImage(sitk.ReadImage(path)), np.float64)


def halved(image: Array) -> Array:
    rows, columns = image.shape[0] // 2, image.shape[1] // 2
    return np.asarray(image[: 2 * rows, : 2 * columns].reshape(rows, 2, columns, 2).mean(axis=(1, 3)))


def psnr(clean: Array, other: Array) -> float:
    return float(10 * np.log10(np.ptp(clean) ** 2 / np.mean((clean - other) ** 2)))


def read_crops(data: Path) -> dict[str, list[Array]]:
    crops = {
        "2-D": [
            read(data / "2d/ct_abdomen_bigendian.nrrd")[130:386, 128:384],
            halved(read(data / "2d/mr_shoulder_16bit.tif"))[100:356, 60:316],
            read(data / "3d/BrainProtonDensity3Slices.mha")[1],
            halved(read(data / "2d/xray_leg_16bit.png"))[560:816, 130:386],
        ],
        "colour": [read(data / "colour/ihc.png")[:256, :256], read(data / "colour/VisibleWomanHeadSlice.png")],
        "3-D": [
            read(data / "3d/ch2bet.nii.gz")[50:130, 60:156, 20:116],
            read(data / "3d/3DCT_lung_baseline_small.mha"),
        ],
    }
    crops["Rician"] = crops["3-D"][:1]
    return {kind: [(crop - crop.min()) / np.ptp(crop) for crop in some] for kind, some in crops.items()}


def against_scikit_image(
    denoise: Denoiser, crops: dict[str, list[Array]], rng: np.random.Generator
) -> Iterator[Figure]:
    for kind, lowest in (("2-D", 3.2), ("colour", 3.8), ("3-D", 3.4), ("Rician", 4.3)):
        gains: dict[str, list[float]] = {"adaptive": [], "local-bayes": []}
        for clean in crops[kind]:
            for sigma in SIGMAS:
                noisy = clean + rng.normal(0, sigma, clean.shape)
                if kind == "Rician":
                    noisy = np.hypot(noisy, rng.normal(0, sigma, clean.shape))
                theirs = denoise_wavelet(noisy, channel_axis=-1 if kind == "colour" else None)
                for method, some in gains.items():
                    options = ["--method", method] + (["--rician"] if kind == "Rician" else [])
                    some.append(psnr(clean, denoise(noisy, *options, colour=kind == "colour")[0]) - psnr(clean, theirs))
        yield Figure(f"{kind}, dB over scikit-image", float(np.mean(gains["adaptive"])), lowest)
        yield Figure(f"{kind}, the same for local-bayes", float(np.mean(gains["local-bayes"])))


def against_the_input(denoise: Denoiser, crops: list[Array], rng: np.random.Generator) -> Iterator[Figure]:
    for name, sigmas, blur, lowest in (("blurred noise", SIGMAS, 1, 5), ("1% white noise", (0.01,), 0, 1)):
        gains = []
        for clean in crops:
            for sigma in sigmas:
                noise = gaussian_filter(rng.normal(size=clean.shape), blur)
                noisy = clean + sigma / noise.std() * noise
                gains.append(psnr(clean, denoise(noisy)[0]) - psnr(clean, noisy))
        yield Figure(f"2-D, {name}, dB over the input", float(np.mean(gains)), lowest)


def on_whole_volumes(denoise: Denoiser, data: Path, rng: np.random.Generator) -> Iterator[Figure]:
    template = read(data / "3d/ch2bet.nii.gz")
    yield Figure("noise-free ch2bet, PSNR of the result", psnr(template, denoise(template)[0]), 50)
    contrast = read(data / "3d/MR_Gd.nii.gz")
    head = np.concatenate([read(path) for path in sorted((data / "dicom_ct_head").glob("*.dcm"))])
    for name, volume, outside, spacing, sigmas in (
        ("masked ch2bet", template, 0, None, (2, 10)),
        ("masked MR_Gd", contrast, 0, None, (30, 100)),
        ("padded head CT", head, HEAD_PADDING, HEAD_SPACING, (10, 50)),
    ):
        for sigma in sigmas:
            noisy = np.where(volume == outside, volume, volume + rng.normal(0, sigma, volume.shape))
            yield Figure(f"{name}, estimate over sigma {sigma}", denoise(noisy, spacing=spacing)[1] / sigma, 0.9, 1.1)


def equal_to_scikit_image(denoise: Denoiser, crops: list[Array], rng: np.random.Generator) -> Iterator[Figure]:
    for ours, theirs in (("bayes-shrink", "BayesShrink"), ("visu-shrink", "VisuShrink")):
        errors = []
        for clean in crops:
            for wavelet in ("db1", "sym4"):
                noisy = clean + rng.normal(0, 0.1, clean.shape)
                expected = denoise_wavelet(noisy, method=theirs, wavelet=wavelet)
                errors.append(np.abs(denoise(noisy, "--method", ours, "--wavelet", wavelet)[0] - expected).max())
        yield Figure(f"{ours}, largest difference from scikit-image", max(errors), highest=1e-5)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the images")
    parser.add_argument("--command", type=Path, default=Path(__file__).parents[1] / "build/bin/itk-gpufilters")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    denoise = Denoiser(arguments.command, arguments.device)
    rng = np.random.default_rng(arguments.seed)
    crops = read_crops(arguments.data)

    misses = 0
    for figures in (
        against_scikit_image(denoise, crops, rng),
        against_the_input(denoise, crops["2-D"], rng),
        on_whole_volumes(denoise, arguments.data, rng),
        equal_to_scikit_image(denoise, crops["2-D"] + crops["3-D"], rng),
    ):
        for figure in figures:
            is_met = figure.lowest <= figure.value <= figure.highest
            misses += not is_met
            limits = "" if is_met else f"  MISSES {figure.lowest} to {figure.highest}"
            print(f"{figure.name:<55}{figure.value:10.3g}{limits}", flush=True)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
