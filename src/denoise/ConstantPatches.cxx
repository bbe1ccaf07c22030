#include "denoise/ConstantPatches.h"

#include "denoise/DenoiseItems.h"

namespace itk::gpufilters
{
void
KeepConstantPatches(Executor &        executor,
                    ScalarType        arithmetic,
                    const HaarLevel & finest,
                    View              original,
                    Region            part,
                    View              denoised)
{
  const std::vector<unsigned int> axes = finest.GetAxes();
  const unsigned int              patchAxes = axes.size() > 1 ? 2 : 1;
  for (unsigned int axis = 0; axis < patchAxes; ++axis)
  {
    original = original.SwapAxes(axis, axes[axis]);
    denoised = denoised.SwapAxes(axis, axes[axis]);
    std::swap(part.start[axis], part.start[axes[axis]]);
  }
  if (patchAxes == 2 && denoised.size[0] < std::min(ShortRow, denoised.size[1]))
  {
    original = original.SwapAxes(0, 1);
    denoised = denoised.SwapAxes(0, 1);
    std::swap(part.start[0], part.start[1]);
  }
  for (unsigned int axis = 2; axis < MaximumDimension; ++axis)
  {
    original = original.Crop(axis, part.start[axis], denoised.size[axis]);
  }
  const kernel::KeepPatchesParameters parameters{ { static_cast<int>(part.start[0]), static_cast<int>(part.start[1]) },
                                                  patchAxes == 2 ? 3 : 5,
                                                  patchAxes == 2 ? 3 : 1 };
  ItemCall                            call = DenoiseItem("KeepPatches", arithmetic, parameters, { original, denoised });
  call.cost = static_cast<double>(std::min<std::int64_t>(call.range[1], PATCH_ROWS));
  call.range[1] = DivideUp(call.range[1], PATCH_ROWS);
  executor.Run(call);
}
} // namespace itk::gpufilters
