"""Filters for Dask arrays, which may be larger than any one machine's memory."""

import itertools
import os
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

import dask.array as da
import itk
import numpy as np
from dask.delayed import delayed
from numpy.typing import NDArray

from . import _images
from ._filters import Settings
from ._functions import FUNCTIONS, new
from ._parameters import in_camel_case
from ._update import compute_requested_region, update

__all__ = ["apply"]

_LOCAL_FILTERS = ("Convolution", "SeparableGaussian", "BSpline", "Denoise")
# The noise of a larger array is estimated from evenly spread tiles that add up to about this many pixels.
_NOISE_SAMPLE_PIXELS = 1 << 26
_NOISE_TILE_SIDE = 64

_Span = tuple[int, int]


@dataclass(frozen=True)
class _Job:
    """A filter on the whole array, which is asked for one part at a time. Lists are in NumPy's order."""

    name: str
    settings: Settings
    shape: tuple[int, ...]
    spacing: tuple[float, ...]
    is_colour: bool
    devices: tuple[str, ...]

    def region(self, spans: Sequence[_Span]) -> Any:
        starts, sizes = [start for start, _ in spans[::-1]], [stop - start for start, stop in spans[::-1]]
        region = itk.ImageRegion[len(spans)]()
        region.SetIndex(starts)
        region.SetSize(sizes)
        return region

    def make_filter(self, block: NDArray[Any]) -> Any:
        instance = new(self.name, block, channel_axis=-1 if self.is_colour else None, **self.settings)
        instance.GetInput().SetSpacing(self.spacing[::-1])
        return instance

    def make_filter_for_whole(self, block: NDArray[Any]) -> Any:
        """Its input claims to hold the whole array. Set the true buffered region before any pixel is read."""
        instance = self.make_filter(block)
        instance.GetInput().SetRegions(self.region([(0, length) for length in self.shape]))
        instance.UpdateOutputInformation()
        return instance

    def estimate_noise(self, sample: NDArray[Any]) -> Any:
        instance = self.on_device(0).make_filter(sample)
        update(instance)
        return instance.GetNoiseEstimate()

    def on_device(self, turn: int) -> "_Job":
        if not self.devices:
            return self
        return replace(self, settings={**self.settings, "Device": self.devices[turn % len(self.devices)]})


_turns = itertools.count()


def _filter_block(
    block: NDArray[Any],
    noise: Any,
    *,
    job: _Job,
    wanted: Sequence[Sequence[_Span]],
    held: Sequence[Sequence[_Span]],
    block_id: tuple[int, ...],
) -> NDArray[Any]:
    place = block_id[: len(job.shape)]
    if noise:
        job = replace(job, settings={**job.settings, "NoiseEstimate": noise})
    instance = job.on_device(os.getpid() + next(_turns)).make_filter_for_whole(block)
    instance.GetInput().SetBufferedRegion(job.region(_pick(held, place)))
    spans = _pick(wanted, place)
    instance.GetOutput().SetRequestedRegion(job.region(spans))
    output = compute_requested_region(instance)
    # The filter may have computed more than was asked, to keep its alignment.
    origin = list(output.GetBufferedRegion().GetIndex())[::-1]
    part = tuple(slice(start - first, stop - first) for (start, stop), first in zip(spans, origin, strict=True))
    return _images.view_as_array(output)[part]


def _pick(spans: Sequence[Sequence[_Span]], place: Sequence[int]) -> list[_Span]:
    return [along_axis[index] for along_axis, index in zip(spans, place, strict=True)]


def _plan_axis(job: _Job, probe: Any, axis: int, chunks: Sequence[int]) -> tuple[list[_Span], list[_Span]]:
    """The chunks along an axis, and the input that the filter needs for each."""
    whole = [(0, length) for length in job.shape]
    wanted = list(itertools.pairwise(itertools.accumulate(filter(None, chunks), initial=0)))
    held = []
    for span in wanted:
        region = probe.GetInputRegionFor(job.region([*whole[:axis], span, *whole[axis + 1 :]]))
        start, size = list(region.GetIndex())[-1 - axis], list(region.GetSize())[-1 - axis]
        held.append((start, start + size))
    return ([whole[axis]], [whole[axis]]) if set(held) == {whole[axis]} else (wanted, held)


def _gather(array: da.Array, spans: Sequence[Sequence[_Span]]) -> da.Array:
    """An array whose chunks are these parts of the given one, which may overlap."""
    for axis, along_axis in enumerate(spans):
        parts = [array[(slice(None),) * axis + (slice(*span),)].rechunk({axis: -1}) for span in along_axis]
        array = da.concatenate(parts, axis)
    return array


def _noise_sample(array: da.Array, shape: Sequence[int]) -> da.Array:
    spans: dict[int, list[_Span]] = {}
    budget = float(_NOISE_SAMPLE_PIXELS)
    for done, axis in enumerate(sorted(range(len(shape)), key=shape.__getitem__)):
        length, allowed = shape[axis], budget ** (1 / (len(shape) - done))
        side = min(_NOISE_TILE_SIDE, length)
        count = max(int(allowed // side), 1)
        starts = [(length - side) * (2 * tile + 1) // (2 * count) for tile in range(count)]
        spans[axis] = [(0, length)] if length <= allowed else [(start, start + side) for start in starts]
        budget /= sum(stop - start for start, stop in spans[axis])
    fits = np.prod(shape, dtype=float) <= _NOISE_SAMPLE_PIXELS
    return array if fits else _gather(array, [spans[axis] for axis in range(len(shape))])


def apply(
    function: Callable[..., Any],
    array: Any,
    *,
    spacing: Sequence[float] | None = None,
    channel_axis: int | None = None,
    devices: Sequence[str] = (),
    **parameters: Any,
) -> da.Array:
    """Filters a Dask array chunk by chunk, lazily, with the result that the whole image would give.

    function: the snake_case function of the convolution, the separable Gaussian, the B-spline decomposition or the
        denoiser, such as itk.gpu_wavelet_denoise_image_filter. `parameters` are its keywords.
    spacing: of the pixels, x first.
    channel_axis: the axis that holds red, green and blue.
    devices: names such as "opencl:1", which each worker uses in turn.
    """
    name = next((name for name, known in FUNCTIONS.items() if known is function), "")
    if not any(kind in name for kind in _LOCAL_FILTERS):
        raise ValueError("Only the convolution, separable Gaussian, B-spline and denoising functions work on chunks.")
    array = da.asarray(array)
    if channel_axis is not None:
        array = da.moveaxis(array, channel_axis, -1).rechunk({-1: -1})
    dimension = array.ndim - (channel_axis is not None)
    spacing = [1] * dimension if spacing is None else spacing
    if len(spacing) != dimension:
        raise ValueError(f"The spacing has {len(spacing)} numbers, and the image has {dimension} axes.")
    settings = in_camel_case(deepcopy(parameters))  # The caller may change a list before the work is done.
    shape, pixel_shape = array.shape[:dimension], array.shape[dimension:]
    job = _Job(name, settings, shape, tuple(map(float, spacing))[::-1], channel_axis is not None, tuple(devices))

    probe = job.make_filter_for_whole(np.zeros((1,) * dimension + pixel_shape, array.dtype))
    noise = None
    if "Denoise" in name:
        if probe.GetResult() == itk.GPUFiltersEnums.DenoiseResult_Coefficients:
            raise ValueError("Coefficients cannot be computed chunk by chunk.")
        if not probe.GetNoiseSigmas() and not probe.GetNoiseEstimate():
            noise = delayed(job.estimate_noise, pure=True)(_noise_sample(array, shape))
            probe.SetNoiseSigma(1)  # The overlap does not depend on the noise, only on whether it is known.
    wanted, held = zip(*(_plan_axis(job, probe, axis, array.chunks[axis]) for axis in range(dimension)), strict=True)

    dtype = _images.COMPONENT_TYPES[_images.pixel_and_dimension(probe.GetOutput())[0]]
    chunks = tuple(tuple(stop - start for start, stop in spans) for spans in wanted) + array.chunks[dimension:]
    result: da.Array = da.map_blocks(
        _filter_block,
        _gather(array, held),
        noise,
        job=job,
        wanted=wanted,
        held=held,
        chunks=chunks,
        meta=np.empty((0,) * array.ndim, dtype),
    )
    return result if channel_axis is None else da.moveaxis(result, -1, channel_axis)
