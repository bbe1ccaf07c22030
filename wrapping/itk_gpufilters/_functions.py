"""The snake_case functions, and the `New` that finds a filter's types from its input.

ITK's own would give the output the input's type wherever that is wrapped, and would transpose some arrays.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import itk
import numpy as np
from itk.support.helpers import accept_array_like_xarray_torch, camel_to_snake_case
from itk.support.template_class import itkTemplate

from . import _images
from ._filters import FILTERS, Filter, Settings, follows_scikit_image
from ._parameters import in_camel_case, set_parameters
from ._update import update


@cache
def _classes_by_output(template: str, pixel: str, dimension: int) -> dict[str, Any]:
    prefix = f"I{pixel}{dimension}I"
    return {
        _images.COMPONENT_TYPES[name[len(prefix) : -1]]: value
        for name, value in vars(itkTemplate(template)).items()
        if name.startswith(prefix)
    }


def _class_for(template: Any, kind: Filter, image: Any, settings: Settings) -> Any:
    if "Ttype" in settings:
        return template[settings.pop("Ttype")]
    pixel, dimension = _images.pixel_and_dimension(image)
    component = _images.COMPONENT_TYPES.get(pixel)
    outputs = _classes_by_output(template.__name__, pixel, dimension)
    if component is None or not outputs:
        pixels = dict.fromkeys(itk.python_type(key[0]).rpartition(",")[0] + "]" for key in template)
        raise TypeError(f"The filter takes {', '.join(pixels)} in 2-D to 4-D, but not {itk.python_type(image)}.")
    if "OutputType" in settings:
        wanted = _images.component_name(settings.pop("OutputType"))
    else:
        wanted = kind.output_type(component, image, settings)
    if wanted not in outputs:
        raise TypeError(f"For this {component} input, output_type can be {' or '.join(outputs)}, but not {wanted}.")
    return outputs[wanted]


def _make(name: str, source: Any, settings: Settings) -> Any:
    kind = FILTERS[name]
    channel_axis = settings.pop("ChannelAxis", None)
    if isinstance(source, _images.DeviceImage):
        image = source._image
    elif _images.is_array(source):
        if kind.reads_coefficients and getattr(source, "description", None):
            settings.setdefault("Description", source.description)
        image = _images.view_as_image(source, channel_axis, kind.reads_coefficients)
        if channel_axis is not None and name.endswith("DenoiseImageFilter") and not follows_scikit_image(settings):
            settings.setdefault("LumaChroma", True)  # Float colour is a Vector image, which would not get it.
    elif channel_axis is not None:
        raise TypeError("channel_axis is for arrays. An itk.Image has its channels in its pixel type.")
    else:
        image = itk.output(source)
    instance = _class_for(getattr(itk, name), kind, image, settings).New()
    instance.SetInput(image)
    instance._input = image  # The view of an array owns no pixels; its Python object holds the array.
    set_parameters(instance, settings)
    return instance


def _split(arguments: tuple[Any, ...], parameters: dict[str, Any]) -> tuple[Any, Settings]:
    settings = in_camel_case(parameters)
    inputs = [*arguments, *(settings.pop(key) for key in ("Input", "InputImage") if key in settings)]
    if len(inputs) > 1:
        raise TypeError("The filter takes one image. Its parameters are keyword arguments.")
    return (inputs[0] if inputs else None), settings


def new(name: str, /, *arguments: Any, **parameters: Any) -> Any:
    source, settings = _split(arguments, parameters)
    if source is not None:
        return _make(name, source, settings)
    return itkTemplate.New(getattr(itk, name), **parameters)


def _call(name: str, source: Any, settings: Settings) -> Any:
    if source is None:
        raise TypeError("The filter needs an image or an array as its first argument.")
    library = type(source).__module__.partition(".")[0]
    if library == "xarray":
        # ITK ignores the order of the named axes, and reads an array in Fortran order as its transpose.
        source = source.transpose(..., *"tzyxc", missing_dims="ignore")
        source = source.copy(deep=False, data=np.ascontiguousarray(source, source.dtype.newbyteorder("=")))
    if library in ("xarray", "torch"):
        return accept_array_like_xarray_torch(lambda image: _call(name, image, settings))(source)
    channel_axis = settings.setdefault("ChannelAxis", getattr(source, "channel_axis", None))
    stays = settings.get("KeepOutputOnDevice", False)
    instance = _make(name, source, settings)
    if stays:
        itk.GPUFiltersDeviceOutput[type(instance.GetOutput())].Attach(instance)
        return _images.DeviceImage(update(instance))
    output = update(instance)
    if not _images.is_array(source):
        return output
    array = _images.view_as_array(output, channel_axis)
    if not FILTERS[name].writes_coefficients(settings):
        return array
    coefficients = array.view(_images.Coefficients)
    coefficients.description = itk.GPUFiltersRuntime.FindDescription(output)
    coefficients.channel_axis = channel_axis
    return coefficients


def _function_for(name: str) -> Callable[..., Any]:
    def function(*image: Any, **parameters: Any) -> Any:
        return _call(name, *_split(image, parameters))

    function.__name__ = function.__qualname__ = camel_to_snake_case(name.replace("GPU", "GPU_"))
    function.__module__ = "itk"
    function.__doc__ = FILTERS[name].help
    return function


FUNCTIONS = {name: _function_for(name) for name in FILTERS}


def _complete(name: str) -> None:
    template = itkTemplate(f"itk::{name}")
    template.New = partial(new, name)
    vars(FUNCTIONS[name])["process_object"] = template
    for documented in (template, template.New, *template.values()):
        documented.__doc__ = FILTERS[name].help


def install(namespace: dict[str, Any]) -> None:
    """Called by the generated module. ITK calls each `..._init_docstring` once it has registered the templates."""
    for name, function in FUNCTIONS.items():
        # ITK's rule runs two abbreviations together, as in gpudwt_image_filter.
        for spelling in (function.__name__, camel_to_snake_case(name)):
            namespace[spelling] = function
            namespace[f"{spelling}_init_docstring"] = partial(_complete, name)
