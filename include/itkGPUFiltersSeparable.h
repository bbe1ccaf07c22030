#ifndef itkGPUFiltersSeparable_h
#define itkGPUFiltersSeparable_h

#include "itkGPUFiltersOperation.h"

#include <limits>
#include <vector>

// Operations that filter one axis after another. In all settings, a list has one entry for all axes or one for each.
namespace itk::gpufilters
{
struct ConvolutionSettings
{
  /** An empty kernel leaves its axis alone. */
  std::vector<std::vector<double>> kernels{ std::vector<double>{} };
  Boundary                         boundary{ Boundary::Clamp };
};

OperationPointer
MakeConvolution(const ConvolutionSettings & settings, const ImageInfo & input, ScalarType outputType);

struct GaussianSettings
{
  std::vector<double>       sigmas{ 0 };
  std::vector<unsigned int> derivativeOrders{ 0 };
  /** The share of the discrete kernel's weight that may be cut off. */
  std::vector<double> maximumErrors{ 0.01 };
  unsigned int        maximumRadius{ std::numeric_limits<int>::max() };
  GaussianKernel      kernel{ GaussianKernel::Discrete };
  Boundary            boundary{ Boundary::Clamp };
  /** Whether sigmas and derivatives are in physical units rather than pixels. */
  bool useImageSpacing{ true };
  /** Multiplies a derivative of order n by sigma^n. */
  bool normalizeAcrossScale{ false };
};

/** The convolution that a Gaussian amounts to on this image. */
ConvolutionSettings
GaussianAsConvolution(const GaussianSettings & settings, const ImageInfo & input);

OperationPointer
MakeGaussian(const GaussianSettings & settings, const ImageInfo & input, ScalarType outputType);

/** Deriche's approximation, as in ITK's recursive Gaussian, with the boundary clamp. Sigmas are in physical units. */
OperationPointer
MakeRecursiveGaussian(const std::vector<double> & sigmas, const ImageInfo & input, ScalarType outputType);

struct BSplineSettings
{
  std::vector<unsigned int> orders{ 3 };
  Boundary                  boundary{ Boundary::Mirror };
};

OperationPointer
MakeBSplineDecomposition(const BSplineSettings & settings, const ImageInfo & input, ScalarType outputType);
} // namespace itk::gpufilters

#endif
