"""Companions to the filters of the GPUFilters module, which themselves are under `itk`."""

from numbers import Real
from typing import Any

import itk

from ._images import Coefficients, DeviceImage, is_array
from ._records import Band, ChannelNoise, ColourBand, Device, DeviceMemoryUse, DeviceReport

__all__ = [
    "Band",
    "ChannelNoise",
    "Coefficients",
    "Device",
    "DeviceImage",
    "DeviceMemoryUse",
    "DeviceReport",
    "bands",
    "describe",
    "device_memory_limit",
    "device_memory_use",
    "devices",
    "release_device_memory",
    "set_device_memory_limit",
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
    """Gives back the memory that is kept for reuse, on the devices and on the host."""
    itk.GPUFiltersRuntime.ReleaseIdleDeviceMemory()


def set_device_memory_limit(limit: float | None) -> None:
    """The most bytes that this process takes on each device. A job that needs more runs in parts.

    None or 0 restores the default: ITK_GPUFILTERS_MEMORY_LIMIT, in MiB, or else seven eighths of the device's memory.
    """
    if limit is not None and not isinstance(limit, Real):
        raise TypeError(f"The limit is a number of bytes, such as 2 * 2**30, or None; not {limit!r}.")
    if limit and not 1 <= float(limit) < 2**63:
        raise ValueError(f"The limit is a number of bytes from 1 to 2**63, or 0 for the default; not {limit}.")
    itk.GPUFiltersRuntime.SetDeviceMemoryLimit(int(limit or 0))


def device_memory_limit() -> int | None:
    """What `set_device_memory_limit` set, or None."""
    return int(itk.GPUFiltersRuntime.GetDeviceMemoryLimit()) or None


def device_memory_use() -> DeviceMemoryUse:
    """What running filters and DeviceImages hold, and what is kept for reuse."""
    return DeviceMemoryUse(*itk.GPUFiltersRuntime.GetDeviceMemoryUse())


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
