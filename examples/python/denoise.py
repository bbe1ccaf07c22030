"""Denoises an array, and asks the filter what it found."""

import itk
import numpy as np

clean = np.kron(np.eye(4), np.full((64, 64), 100)).astype(np.float32)
noisy = clean + 10 * np.random.default_rng(0).standard_normal((256, 256), np.float32)

denoised = itk.gpu_wavelet_denoise_image_filter(noisy)
print(f"The error fell from {np.std(noisy - clean):.1f} to {np.std(denoised - clean):.1f}.")

denoiser = itk.GPUWaveletDenoiseImageFilter.New(noisy, strength=1.2)
denoiser.Update()
print(f"The noise sigma is {denoiser.GetNoiseSigmas()[0]:.1f}.", denoiser.GetDeviceReport())
