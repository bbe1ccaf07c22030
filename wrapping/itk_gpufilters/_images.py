"""Between NumPy arrays, ITK's images and images that are on a device."""

import re
from functools import cache
from typing import Any

import itk
import numpy as np
from numpy.typing import ArrayLike, NDArray

# ITK's short names of pixel types, by component type.
SCALAR_PIXELS = {"uint8": "UC", "int16": "SS", "uint16": "US", "int32": "SI", "float32": "F", "float64": "D"}
COLOUR_PIXELS = {"uint8": "RGBUC", "float32": "VF3"}
COMPONENT_TYPES = {pixel: name for table in (SCALAR_PIXELS, COLOUR_PIXELS) for name, pixel in table.items()}


class DeviceImage:
    """The result of a call with `keep_output_on_device=True`.

    This package's filters take it as their input. Everything else needs `download()`, so that nothing can read pixels
    that have not arrived.
    """

    def __init__(self, image: Any) -> None:
        self._image = image

    def download(self) -> Any:
        """The pixels as an ordinary itk.Image."""
        plain = type(self._image).New()
        itk.GPUFiltersDeviceOutput[type(plain)].Download(self._image, plain)
        return plain

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("A DeviceImage cannot be pickled or copied. Its download() can.")


class Coefficients(np.ndarray[Any, np.dtype[Any]]):
    """An array of wavelet coefficients that knows how they were made. Copies and arithmetic keep that knowledge."""

    description: dict[str, str] | None
    channel_axis: int | None

    def __array_finalize__(self, original: Any) -> None:
        self.description = getattr(original, "description", None)
        self.channel_axis = getattr(original, "channel_axis", None)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return super().__array_wrap__(array, context) if array.shape == self.shape else array.view(np.ndarray)[()]


def is_array(value: object) -> bool:
    return not isinstance(value, (itk.LightObject, DeviceImage))


def pixel_and_dimension(image: Any) -> tuple[str, int]:
    """Such as ("SS", 3). The pixel is empty for anything but an itk.Image."""
    name = re.fullmatch(r"itkImage(.+)(\d)", type(image).__name__)
    return (name[1], int(name[2])) if name else ("", 0)


def component_name(component: Any) -> str:
    """NumPy's name for one of its own types or of ITK's."""
    return str(np.dtype(component.dtype if isinstance(component, itk.itkCType) else component).name)


def image_type(pixel: str, dimension: int) -> Any:
    return getattr(itk.Image, f"{pixel}{dimension}")


@cache
def storage_type(dtype: np.dtype[Any], takes_int32: bool = False) -> np.dtype[Any]:
    """The type in which the filters read an array: its own if they are wrapped for it, else one that holds it."""
    if dtype.kind not in "biuf":
        raise TypeError(f"The filters take an itk.Image or an array of real numbers, not of {dtype}.")
    if dtype.name in SCALAR_PIXELS and (takes_int32 or dtype.name != "int32"):
        return np.dtype(dtype.name)
    return np.dtype(np.float32 if dtype.itemsize <= 2 else np.float64)


def view_as_image(values: ArrayLike, channel_axis: int | None = None, takes_int32: bool = False) -> Any:
    """Copies the pixels only if their type or their order in memory demands it."""
    array = np.asarray(values)
    dtype = storage_type(array.dtype, takes_int32)
    pixel = SCALAR_PIXELS[dtype.name]
    if channel_axis is not None:
        array = np.moveaxis(array, channel_axis, -1)
        if array.shape[-1] != 3 or dtype.name not in COLOUR_PIXELS:
            raise TypeError(f"Colour needs 3 channels of uint8 or float32, not {array.shape[-1]} of {array.dtype}.")
        pixel = COLOUR_PIXELS[dtype.name]
    dimension = array.ndim - (channel_axis is not None)
    if not 2 <= dimension <= 4 or array.size == 0:
        raise ValueError(f"The array has the shape {np.shape(values)}; it needs 2 to 4 axes, none of them empty.")
    # ITK would read an array in Fortran order as its transpose.
    array = np.require(array, dtype, ["C_CONTIGUOUS", "ALIGNED"])
    image = itk.PyBuffer[image_type(pixel, dimension)].GetImageViewFromArray(array, channel_axis is not None)
    image.SetRegions(array.shape[:dimension][::-1])  # A single column is in both orders, and ITK makes it a row.
    return image


class _Owner:
    """The base of an array, which keeps its image alive. ITK's own views let go of theirs under np.asarray."""

    def __init__(self, image: Any) -> None:
        self.image = image
        # ITK's GetArrayViewFromImage takes longer than filtering a small image.
        pixel, _ = pixel_and_dimension(image)
        shape = tuple(image.GetBufferedRegion().GetSize())[::-1] + ((3,) if pixel in COLOUR_PIXELS.values() else ())
        pointer = image.GetBufferPointer()
        self.__array_interface__ = {
            "version": 3,
            "shape": shape,
            "typestr": np.dtype(COMPONENT_TYPES[pixel]).str,
            "data": (int(getattr(pointer, "this", pointer)), False),
        }


def view_as_array(image: Any, channel_axis: int | None = None) -> NDArray[Any]:
    array = np.asarray(_Owner(image))
    return array if channel_axis is None else np.moveaxis(array, -1, channel_axis)
