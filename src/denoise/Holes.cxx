#include "denoise/Holes.h"

#include "denoise/DenoiseItems.h"

#include <utility>

namespace itk::gpufilters
{
bool
HasHoles(Executor & executor, const View & view)
{
  executor.Run(Pointwise({ "FindHoles",
                           DenoiseFile,
                           view.type,
                           view.size,
                           BytesOf(kernel::FindHolesParameters{}),
                           { view, executor.GetFlag() } }));
  return executor.TakeFlag();
}

View
FillHoles(Executor & executor, const View & source, AxisSet axes, ScalarType arithmetic)
{
  View filled = source;
  for (int round = 1; round == 1 || (round <= HOLE_FILL_DEPTH && HasHoles(executor, filled)); ++round)
  {
    const View                        open = std::exchange(filled, executor.Allocate(arithmetic, source.size));
    const kernel::FillHolesParameters parameters{ static_cast<int>(axes), round == HOLE_FILL_DEPTH };
    executor.Run(DenoiseItem("FillHoles", arithmetic, parameters, { open, filled }));
  }
  return filled;
}

void
RestoreHoles(Executor & executor, const View & original, const View & denoised, const View & destination)
{
  executor.Run(Pointwise(
    DenoiseItem("RestoreHoles", denoised.type, kernel::RestoreHolesParameters{}, { original, denoised, destination })));
}
} // namespace itk::gpufilters
