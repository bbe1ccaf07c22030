"""Print src/wavelet/WaveletTable.inc: the low-pass filters of the wavelets that PyWavelets names."""

import textwrap

import pywt


def numbers(taps: list[float]) -> str:
    return "{ " + ", ".join(repr(tap) for tap in taps) + " }"


def main() -> None:
    print("// Made by tools/wavelet_table.py. The figures are those of PyWavelets, so that results agree.")
    print("// Name, analysis low-pass, and synthesis low-pass unless it is the former reversed.")
    for family in ("haar", "db", "sym", "coif", "bior", "rbio", "dmey"):
        for name in pywt.wavelist(family):
            wavelet = pywt.Wavelet(name)
            synthesis = "{}" if wavelet.rec_lo == wavelet.dec_lo[::-1] else numbers(wavelet.rec_lo)
            row = f'{{ "{name}", {numbers(wavelet.dec_lo)}, {synthesis} }},'
            print(textwrap.fill(row, 120, subsequent_indent="  ", break_on_hyphens=False))


if __name__ == "__main__":
    main()
