"""What the sweep times, and which standard row each job is held against. Cases.h has the names of the cases."""

import math
from collections.abc import Iterator
from typing import NamedTuple

SQUARE, CUBE, ODD_SQUARE, ODD_CUBE = "4096x4096", "256x256x256", "4001x3999", "511x509x63"
BOUNDARIES = ("mirror", "symmetric", "zero", "periodic")

# A case for each filter.
FILTERS = (
    "convolve-9",
    "gaussian-2",
    "recursive-4",
    "bspline-3",
    "dwt-cdf97",
    "idwt-cdf97",
    "denoise-adaptive",
    "denoise-bayes-shrink",
    "resample-3",
)
WAVELET_TAPS = {
    "haar": 2,
    "db2": 4,
    "sym4": 8,
    "db8": 16,
    "bior6.8": 18,
    "rbio3.5": 12,
    "coif5": 30,
    "db20": 40,
    "dmey": 62,
    "coif17": 102,
}


class Job(NamedTuple):
    case: str
    type: str
    size: str

    def __str__(self) -> str:
        return ",".join(self)

    @property
    def family(self) -> str:
        return self.case.partition("-")[0]

    @property
    def variant(self) -> str:
        return self.case.partition("-")[2].partition(":")[0]

    @property
    def option(self) -> str:
        return self.case.partition(":")[2]

    @property
    def lengths(self) -> list[int]:
        return [int(length) for length in self.size.split("x")]

    @property
    def pixels(self) -> int:
        return math.prod(self.lengths)

    @property
    def taps(self) -> float:
        """For each pixel. Where a filter has no taps, only the number of axes counts."""
        axes = len(self.lengths)
        if self.family == "resample":
            # A deformation is interpolated too, once for each axis.
            deformation = axes * {"field": 2, "spline": 4}.get(self.option, 0) ** axes
            return float((int(self.variant) + 1) ** axes + deformation)
        if self.family == "convolve":
            return axes * int(self.variant)
        if self.family == "gaussian":
            return axes * (2 * math.ceil(2.6 * float(self.variant)) + 1)
        if self.family == "bspline":
            return axes * 9 * (int(self.variant) // 2)
        return axes * WAVELET_TAPS.get((self.option or "haar") if self.family == "denoise" else self.variant, 9)

    @property
    def field_bytes(self) -> int:
        """A displacement field is an input as well, of doubles."""
        return 8 * len(self.lengths) * self.pixels if self.option == "field" else 0

    def nearest(self) -> "Job":
        """The standard row of the same kind, on 2^24 pixels."""
        case, type_ = f"{self.family}-{self.variant}", "float"
        if self.family in ("convolve", "gaussian"):
            case = "convolve-9" if self.taps < 21 * len(self.lengths) else "convolve-33"
        elif self.family in ("recursive", "bspline", "resample"):
            case = f"{self.family}-{4 if self.family == 'recursive' else 3}"
        elif self.family != "denoise":
            wavelet = "cdf97" if "cdf" in self.variant else "sym4:periodization"
            case = f"{'idwt' if self.family.startswith('i') else 'dwt'}-{wavelet}"
        elif self.variant != "adaptive":
            case = "denoise-bayes-shrink"
        return Job(case, type_, SQUARE if len(self.lengths) <= 2 else CUBE)


def _shapes_and_types() -> Iterator[Job]:
    for case in FILTERS:
        if case == "gaussian-2":
            continue
        for size in ("64x64", "512x512", ODD_SQUARE, "511x509x131", "2301x2299x3", "3x2301x2299", "97x95x41x43"):
            yield Job(case, "float", size)
        if case != "resample-3":
            yield Job(case, "float", "16000001")
        for type_ in ("uint8", "int16", "double"):
            yield Job(case, type_, ODD_SQUARE)
        yield Job(case, "int16", ODD_CUBE)
        yield Job(case, "uint8x3", "2301x2299")
        yield Job(case, "floatx3", "2301x2299")
        yield Job(case, "uint8x3", "181x179x163")
    for case in ("convolve-9", "dwt-cdf97"):
        yield Job(case, "uint8", "1024x1024x1024")


def _settings() -> Iterator[Job]:
    both = [
        *(f"convolve-{taps}" for taps in (3, 17, 33, 49, 65, 129, 401)),
        *(f"gaussian-{sigma}" for sigma in (0.7, 2, 10, 75)),
        *(f"recursive-{sigma}" for sigma in (1, 20, 100)),
        *("convolve-9:periodic", "bspline-2", "bspline-5", "bspline-3:periodic"),
        *(f"{way}-{wavelet}" for way in ("dwt", "idwt") for wavelet in ("cdf53", "haar", "sym4", "db8", "db20")),
        *("denoise-local-bayes", "denoise-visu-shrink", "denoise-fixed", "denoise-bayes-shrink:sym4"),
        *("resample-0", "resample-1", "resample-5", "resample-1:spline", "resample-1:field", "resample-3:spline"),
    ]
    flat = [
        *(f"{case}:{boundary}" for case in ("convolve-9", "dwt-db2", "idwt-db2") for boundary in BOUNDARIES),
        "bspline-3:symmetric",
        *(f"{way}-{wavelet}" for way in ("dwt", "idwt") for wavelet in WAVELET_TAPS),
        *("dwt-cdf97:periodization", "band-cdf97"),
    ]
    yield from (Job(case, "float", ODD_SQUARE) for case in both + flat)
    yield from (Job(case, "float", ODD_CUBE) for case in both)
    for way in ("dwt", "idwt"):
        yield from (Job(f"{way}-cdf53-reversible", "int16", size) for size in (ODD_SQUARE, ODD_CUBE))
    for way in ("swt", "iswt"):
        yield from (Job(f"{way}-db2", "float", size) for size in ("2101x2099", "181x179x131"))


def off_the_table() -> list[Job]:
    return list(dict.fromkeys([*_shapes_and_types(), *_settings()]))


def first_uses() -> list[Job]:
    """Each filter, and then the settings that take longest to build."""
    slow = ("dwt-coif17", "idwt-coif17", "denoise-local-bayes", "denoise-bayes-shrink:sym4", "denoise-fixed:db20")
    return [
        *(Job(case, "float", "2048x2048") for case in (*FILTERS, *slow) if case != "gaussian-2"),
        *(Job(case, "int16", CUBE) for case in ("recursive-20", "idwt-cdf97", "denoise-adaptive", "resample-3")),
        Job("denoise-adaptive", "uint8x3", "2048x2048"),
    ]
