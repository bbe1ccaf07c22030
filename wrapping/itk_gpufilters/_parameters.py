"""Keyword arguments as calls of a filter's setters."""

from collections.abc import Mapping
from typing import Any

import itk
import numpy as np

# ITK spells these differently when there is a value for each axis or channel.
_PLURALS = {"Sigma": "SigmaArray", "SplineOrder": "SplineOrders", "NoiseSigma": "NoiseSigmas"}
_LISTS = ("Thresholds", "Window", "Channels", "NoiseSigmas")
# ITK's arrays would truncate a fraction, and wrap a negative number round.
_COUNTS = ("Levels", "Order", "SplineOrder", "SplineOrders", "Size")


def in_camel_case(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """Takes ITK's two spellings, `spline_order` and `SplineOrder`. None stands for the default."""
    return {
        name.title().replace("_", "") if name.islower() else name: value
        for name, value in parameters.items()
        if value is not None
    }


def _plain(value: Any) -> Any:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    return [_plain(item) for item in value] if isinstance(value, (list, tuple, range)) else value


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _set_kernels(instance: Any, kernels: list[Any]) -> None:
    dimension = instance.GetOutput().GetImageDimension()
    if len(kernels) != dimension:
        raise ValueError(f"There are {len(kernels)} kernels for {dimension} axes. Give one flat list, or one for each.")
    for axis, kernel in enumerate(kernels):
        instance.SetKernel(axis, kernel or [])


def set_parameters(instance: Any, parameters: Mapping[str, Any]) -> None:
    for name, given in parameters.items():
        value = _plain(given)
        is_list = isinstance(value, list)
        setter = getattr(instance, "Set" + name, None)
        if setter is None:
            raise TypeError(f"{instance.GetNameOfClass()} has no parameter {name}. Its help() lists those it has.")
        try:
            if name in _COUNTS and any(
                isinstance(n, (int, float)) and (not 0 <= n < 2**32 or n % 1) for n in _as_list(value)
            ):
                raise TypeError("it needs whole numbers from 0 up.")
            if is_list and name == "Kernel" and any(isinstance(item, list) for item in value):
                _set_kernels(instance, value)
            elif name in _PLURALS and hasattr(value, "__len__"):
                getattr(instance, "Set" + _PLURALS[name])(value)
            else:
                setter([value] if name in _LISTS and np.isscalar(value) else itk.output(value))
        except (TypeError, OverflowError) as error:
            raise TypeError(f"{instance.GetNameOfClass()} cannot take {given!r} as its {name}: {error}") from None
