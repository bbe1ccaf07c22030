"""For each filter, its help text and the type of its output."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import itk
import numpy as np

from . import _help

Settings = dict[str, Any]


def _names(value: Any, enumeration: str, *names: str) -> bool:
    """Whether a parameter has one of these values, given by name or from GPUFiltersEnums."""
    members = [getattr(itk.GPUFiltersEnums, f"{enumeration}_{name.title().replace('-', '')}") for name in names]
    return value in names or value in members


def follows_scikit_image(settings: Settings) -> bool:
    return _names(settings.get("Method"), "DenoiseMethod", "bayes-shrink", "visu-shrink")


def _same(component: str, image: Any, settings: Settings) -> str:
    return component


def _real(component: str, image: Any, settings: Settings) -> str:
    return "float64" if component == "float64" else "float32"


def _smoothed(component: str, image: Any, settings: Settings) -> str:
    return _real(component, image, settings) if np.any(settings.get("Order", 0)) else component


def _coefficients(component: str, image: Any, settings: Settings) -> str:
    is_reversible = settings.get("Wavelet") == "cdf53-reversible" and not component.startswith("float")
    return "int32" if is_reversible else _real(component, image, settings)


def _original(component: str, image: Any, settings: Settings) -> str:
    runtime = itk.GPUFiltersRuntime
    if "Description" not in settings and image.GetSource():
        image.UpdateOutputInformation()
    original = runtime.GetOriginalType(settings.get("Description") or runtime.FindDescription(image))
    return str(original) if original in ("uint8", "int16", "uint16") and component != "float64" else component


def _denoised(component: str, image: Any, settings: Settings) -> str:
    is_signed = _names(settings.get("Result"), "DenoiseResult", "removed-noise", "coefficients")
    return _real(component, image, settings) if is_signed else component


@dataclass(frozen=True)
class Filter:
    help: str
    # From the input's component type, the input and the parameters.
    output_type: Callable[[str, Any, Settings], str]
    reads_coefficients: bool = False
    writes_coefficients: Callable[[Settings], bool] = lambda settings: False


_OWN_PARENTS = {
    "SeparableConvolutionImageFilter": Filter(_help.CONVOLUTION, _real),
    "DWTImageFilter": Filter(_help.DWT, _coefficients, writes_coefficients=lambda settings: True),
    "InverseDWTImageFilter": Filter(_help.INVERSE_DWT, _original, reads_coefficients=True),
    "WaveletDenoiseImageFilter": Filter(
        _help.DENOISE,
        _denoised,
        writes_coefficients=lambda settings: _names(settings.get("Result"), "DenoiseResult", "coefficients"),
    ),
}
_ON_CPU = {**_OWN_PARENTS, "WaveletBandImageFilter": Filter(_help.BAND, _same, reads_coefficients=True)}
_ON_DEVICE = {
    **_OWN_PARENTS,
    "SeparableGaussianImageFilter": Filter(_help.GAUSSIAN, _smoothed),
    "BSplineDecompositionImageFilter": Filter(_help.B_SPLINE, _real),
    "SmoothingRecursiveGaussianImageFilter": Filter(_help.RECURSIVE_GAUSSIAN, _same),
    "ResampleImageFilter": Filter(_help.RESAMPLE, _same),
}
FILTERS = {
    **{name: replace(kind, help=kind.help + _help.COMMON) for name, kind in _ON_CPU.items()},
    **{"GPU" + name: replace(kind, help=kind.help + _help.DEVICE + _help.COMMON) for name, kind in _ON_DEVICE.items()},
}
