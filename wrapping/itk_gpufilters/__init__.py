"""Companions to the filters of the GPUFilters module, which themselves are under `itk`."""

from typing import Any

import itk

from ._images import Coefficients, DeviceImage, is_array
from ._records import Band, ChannelNoise, ColourBand, Device, DeviceReport

__all__ = [
    "Band",
    "ChannelNoise",
    "Coefficients",
    "Device",
    "DeviceImage",
    "DeviceReport",
    "bands",
    "describe",
    "devices",
    "release_device_memory",
    "wait_for_devices",
    "wavelets",
]


def devices() -> list[Device]:
    """The usable OpenCL devices, GPUs first. Empty if there is no driver."""
    return list(itk.GPUFiltersRuntime.ListDevices())


def wait_for_devices() -> None:
    """Waits for all device work. Only timing needs it: a DeviceImage may not be ready when it is returned."""
    itk.GPUFiltersRuntime.WaitForDevices()


def release_device_memory() -> None:
    """Gives back the device memory that is kept for reuse."""
    itk.GPUFiltersRuntime.ReleaseIdleDeviceMemory()


def wavelets() -> list[str]:
    """The names that `wavelet` takes."""
    return list(itk.GPUFiltersRuntime.ListWavelets())


def describe(coefficients: Any) -> dict[str, str]:
    """How wavelet coefficients were made. The inverse takes it as `description` when they have lost it."""
    if not is_array(coefficients):
        image = coefficients._image if isinstance(coefficients, DeviceImage) else itk.output(coefficients)
        image.UpdateOutputInformation()
        return dict(itk.GPUFiltersRuntime.FindDescription(image))
    if not getattr(coefficients, "description", None):
        raise ValueError("This array does not carry a description. Describe the wavelet transform's own output.")
    return dict(coefficients.description)


def bands(coefficients: Any) -> list[Band]:
    """The bands of wavelet coefficients: the approximation, then the details from coarse to fine."""
    found = list(itk.GPUFiltersRuntime.GetBands(describe(coefficients)))
    if getattr(coefficients, "channel_axis", None) is not None:
        found = [ColourBand(*band) for band in found]
        for band in found:
            band.channel_axis = coefficients.channel_axis
    return found
