#include "FilterCommand.h"
#include "commands/Commands.h"
#include "core/Errors.h"
#include "wavelets/Preview.h"
#include "wavelets/WaveletOptions.h"

namespace itk::gpufilters::command
{
namespace
{
class DWTCommand final : public FilterCommand
{
  void
  DeclareOwn(Syntax & syntax) override
  {
    syntax.name = "dwt";
    syntax.summary = "Discrete wavelet transform";
    syntax.examples = { "photo.png coefficients.mha --preview bands.png",
                        "frames/*.png coefficients/ --format mha",
                        "ct.nii.gz coefficients.nrrd --wavelet db4 --levels 3,3,0",
                        "rgb.raw lossless.mha --raw-size 1920,1080 --raw-type uint8 --raw-components 3 "
                        "--wavelet cdf53-reversible --level-shift --colour-transform" };
    m_Options.Declare(syntax);
    syntax.Add("--preview", "P.png", m_PreviewPath, "Also write a picture of the bands");
  }

  std::vector<std::string>
  Prepare(std::size_t numberOfInputs) override
  {
    if (m_PreviewPath && numberOfInputs > 1)
    {
      throw UsageError("--preview names one picture, so it takes one input.");
    }
    return {};
  }

  OperationPointer
  MakeOperation(const Image & input) override
  {
    const WaveletSettings settings = m_Options.GetSettings();
    OperationPointer      transform =
      MakeDWT(settings, input.info, this->OutputTypeOr(DefaultCoefficientType(settings, input.info.type)));
    if (m_PreviewPath)
    {
      if (IsSamePath(*m_PreviewPath, m_OutputPath) || IsSamePath(*m_PreviewPath, m_Input.path))
      {
        Fail("--preview ", *m_PreviewPath, " would overwrite IN or OUT. Give it another name.");
      }
      m_PreviewFile.emplace(*m_PreviewPath, PreviewHeader(GetDescriptionOf(*transform), input.info.components));
    }
    return transform;
  }

  [[nodiscard]] Image::Entries
  GetEntries(const Operation & operation) const override
  {
    return GetDescriptionOf(operation).ToEntries();
  }

  void
  Finish(const Operation & operation, const Image & result, const OutputFile & file) override
  {
    const WaveletDescription & description = GetDescriptionOf(operation);
    if (m_PreviewFile)
    {
      m_PreviewFile->Stage(DrawPreview(description, result)).Commit();
    }
    if (!file.KeepsEntries())
    {
      Warn(Text(m_OutputPath,
                " cannot carry the transform's settings, as .mha and .nrrd can. To invert it, give idwt: ",
                m_Options.SpellOut(description)));
    }
  }

  WaveletOptions             m_Options;
  std::optional<std::string> m_PreviewPath;
  std::optional<OutputFile>  m_PreviewFile;
};
} // namespace

CommandPointer
MakeDWTCommand()
{
  return std::make_unique<DWTCommand>();
}
} // namespace itk::gpufilters::command
