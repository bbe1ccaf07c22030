"""What the extension returns in place of the engine's structs."""

from typing import NamedTuple


class Device(NamedTuple):
    """An OpenCL device. `id` is the value of `device` that selects it."""

    id: str
    name: str
    platform: str
    is_gpu: bool
    has_double: bool
    memory_bytes: int


class _Choice(NamedTuple):
    device: str
    name: str
    reason: str
    fell_back: bool


class DeviceReport(_Choice):
    """Where an update ran ("cpu" or "opencl:N") and why. `fell_back` tells that a GPU failed.

    It unpacks to those four. `parts`, the number of parts that the device took the image in, is only an attribute.
    """

    parts: int = 1

    def __new__(cls, device: str, name: str, reason: str, fell_back: bool, parts: int = 1) -> "DeviceReport":
        report = super().__new__(cls, device, name, reason, fell_back)
        report.parts = parts
        return report

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, parts={self.parts})"


class DeviceMemoryUse(NamedTuple):
    """Bytes over all devices. `peak` is the most of the other two together since `release_device_memory`."""

    in_use: int
    idle: int
    peak: int


class Band(NamedTuple):
    """A wavelet band. Level 1 is the finest. The orientation has L or H for each axis; it and the rest are x first."""

    level: int
    orientation: str
    size: tuple[int, ...]
    region_start: tuple[int, ...]
    region_size: tuple[int, ...]

    @property
    def slices(self) -> tuple[slice, ...]:
        """Where the band lies in the array of coefficients."""
        return tuple(map(slice, self.region_start, map(int.__add__, self.region_start, self.region_size)))[::-1]


class ColourBand(Band):
    """A band of an array that has an axis of channels."""

    channel_axis: int

    @property
    def slices(self) -> tuple[slice, ...]:
        slices = list(super().slices)
        slices.insert(self.channel_axis % (len(slices) + 1), slice(None))
        return tuple(slices)


class ChannelNoise(NamedTuple):
    """The noise of one channel. `band_sigmas` is empty if it is white."""

    sigma: float
    band_sigmas: list[float]
