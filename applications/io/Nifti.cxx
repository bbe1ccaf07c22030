#include "io/Nifti.h"

#include "core/Errors.h"
#include "io/Shear.h"

#include "itkByteSwapper.h"
#include "nifti1_io.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace itk::gpufilters::command
{
namespace
{
using Header = std::unique_ptr<nifti_image, void (*)(nifti_image *)>;

/** From NIfTI's right, anterior and superior to ITK's left, posterior and superior, or back. */
constexpr std::array<double, 3> Signs{ -1, -1, 1 };

Header
Open(const std::filesystem::path & path)
{
  Header header(nifti_image_read(path.string().c_str(), 0), nifti_image_free);
  if (!header)
  {
    Fail("Its header is damaged.");
  }
  return header;
}

bool
IsRescaled(const nifti_image & header)
{
  return header.nifti_type != NIFTI_FTYPE_ANALYZE && header.scl_slope != 0 &&
         (header.scl_slope != 1 || header.scl_inter != 0);
}

/** Where ITK takes the pixels from: of a.nii and a.nii.gz always the first, whichever was named. */
std::string
SearchPixelFile(const nifti_image & header)
{
  const std::unique_ptr<char, void (*)(void *)> name(nifti_findimgname(header.iname, header.nifti_type), std::free);
  if (!name)
  {
    Fail("Its pixels belong in ", header.iname, ", which is missing.");
  }
  return name.get();
}

/** The place alone. */
StoredPixels
FindPixels(const nifti_image & header)
{
  StoredPixels stored;
  stored.path = std::filesystem::exists(header.iname) ? header.iname : SearchPixelFile(header);
  stored.offset = header.iname_offset;
  if (nifti_is_gzfile(stored.path.string().c_str()) && StartsAsGzip(stored.path))
  {
    stored.compressedFrom = 0;
  }
  return stored;
}
} // namespace

void
CompleteNiftiHeader(const std::filesystem::path & path, ImageInfo & info)
{
  const Header header = Open(path);
  if (IsRescaled(*header) && info.components > 1)
  {
    Fail("It has a rescale slope and several components, which ITK misreads. Save it with a slope of 1.");
  }
  if (header->sform_code != NIFTI_XFORM_SCANNER_ANAT || info.dimension < 3)
  {
    return;
  }
  ImageInfo    sform = info;
  const auto & matrix = header->sto_xyz.m;
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    sform.origin[axis] = Signs[axis] * matrix[axis][3];
    sform.spacing[axis] = std::hypot(double{ matrix[0][axis] }, double{ matrix[1][axis] }, double{ matrix[2][axis] });
    for (unsigned int row = 0; row < 3; ++row)
    {
      sform.direction[row][axis] = Signs[row] * matrix[row][axis] / sform.spacing[axis];
    }
  }
  if (IsSheared(sform))
  {
    info = sform;
  }
}

std::optional<StoredPixels>
LocateNiftiPixels(const std::filesystem::path & path, const ImageInfo & info)
{
  const Header header = Open(path);
  StoredPixels stored = FindPixels(*header);
  stored.type = info.type;
  if (info.components == 1)
  {
    // In the order of ScalarType.
    constexpr std::array types{ DT_UINT8, DT_INT8, DT_UINT16, DT_INT16, DT_UINT32, DT_INT32, DT_FLOAT32, DT_FLOAT64 };
    const auto * const   type = std::ranges::find(types, header->datatype);
    if (type == types.end())
    {
      return std::nullopt;
    }
    stored.type = static_cast<ScalarType>(type - types.begin());
  }
  if (static_cast<std::size_t>(header->nbyper) != SizeOf(stored.type) * info.components)
  {
    return std::nullopt;
  }
  stored.isBigEndian = (header->byteorder == nifti_short_order()) == ByteSwapper<int>::SystemIsBigEndian();
  stored.onlyFinite = true;
  if (IsRescaled(*header) && !IsInteger(info.type))
  {
    stored.slope = header->scl_slope;
    stored.intercept = header->scl_inter;
  }
  return stored;
}

bool
IsCompleteNifti(const std::string & path)
{
  const Header       header = Open(path);
  const StoredPixels stored = FindPixels(*header);
  if (const std::string other = SearchPixelFile(*header); other != stored.path)
  {
    Fail("ITK would take its pixels from ", other, ". Rename one of the two.");
  }
  const auto    bytes = stored.offset + static_cast<std::int64_t>(nifti_get_volsize(header.get()));
  std::ifstream file(stored.path, std::ios::binary);
  return stored.compressedFrom ? Inflater(file).HoldsAtLeast(bytes)
                               : static_cast<std::int64_t>(std::filesystem::file_size(stored.path)) >= bytes;
}

void
SetSizeInNiftiHeader(const ImageInfo & info, std::string & header)
{
  for (unsigned int axis = 0; axis < info.dimension; ++axis)
  {
    const auto length = static_cast<short>(info.region.size[axis]);
    std::memcpy(&header.at(offsetof(nifti_1_header, dim) + (axis + 1) * sizeof(length)), &length, sizeof(length));
  }
  // ITK reads any unit of time as seconds, but ITK 5.2 writes none.
  if (info.dimension == 4)
  {
    header.at(offsetof(nifti_1_header, xyzt_units)) = NIFTI_UNITS_MM | NIFTI_UNITS_SEC;
  }
}

void
WriteNiftiSform(const std::filesystem::path & path, const ImageInfo & info)
{
  const Header header = Open(path);
  if (nifti_is_gzfile(header->fname))
  {
    return;
  }
  std::array<std::array<float, 4>, 3> rows{};
  for (unsigned int row = 0; row < 3; ++row)
  {
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      rows[row][axis] = static_cast<float>(Signs[row] * info.direction[row][axis] * info.spacing[axis]);
    }
    rows[row][3] = static_cast<float>(Signs[row] * info.origin[row]);
  }
  std::fstream(header->fname, std::ios::in | std::ios::out | std::ios::binary)
    .seekp(offsetof(nifti_1_header, srow_x))
    .write(reinterpret_cast<const char *>(rows.data()), sizeof(rows));
}
} // namespace itk::gpufilters::command
