#include "Trial.h"

#include "commands/Commands.h"
#include "core/Errors.h"
#include "io/ImageIO.h"

#include "itkGPUFiltersDenoise.h"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <iomanip>
#include <set>

namespace itk::gpufilters::command
{
namespace
{
/** As a POSIX shell reads it. */
std::string
Quoted(const std::string & word)
{
  const auto isPlain = [](unsigned char letter) { return std::isalnum(letter) || std::strchr("+,-./:=@_", letter); };
  if (!word.empty() && std::ranges::all_of(word, isPlain))
  {
    return word;
  }
  const std::vector<std::string> parts = Split(word, "'");
  return Text('\'', Join(parts.begin(), parts.end(), "'\\''"), '\'');
}

/** The input's if that is lossless and a single file, and else one that holds any image. */
std::string
ChooseExtension(const std::string & inputPath)
{
  const std::set<std::string> kept{ ".nii", ".nii.gz", ".mha", ".png", ".tif", ".tiff" };
  return kept.contains(ExtensionOf(inputPath)) ? ExtensionOf(inputPath) : ".nrrd";
}
} // namespace

Trial::Trial(const ViewSettings & settings)
  : m_InputPath(settings.input)
  , m_Name(std::filesystem::weakly_canonical(m_InputPath).filename().string())
  , m_Arguments(settings.filterArguments)
  , m_KeepsOutput(settings.output)
  , m_Smooths(this->Find("--sigma"))
{
  if (m_Smooths)
  {
    Parse(*this->Find("--sigma"), m_Proportions);
    const double largest = this->GetAmount();
    for (double & proportion : m_Proportions)
    {
      proportion = largest > 0 ? proportion / largest : 1;
    }
  }
  m_OutputPath = settings.output.value_or("");

  const std::unique_ptr<FilterCommand> command = this->MakeCommand();
  InputSettings                        input = command->m_Input;
  input.path = m_InputPath;
  InputFile file(input);
  m_Result.info = command->MakeOperation(file.GetHeader())->GetOutputInfo();
  m_Result.kind = file.GetHeader().kind;
  if (settings.output)
  {
    const OutputFile checked(m_OutputPath, m_Result, false, m_InputPath);
  }
  m_Input = file.Read();
}

const std::string *
Trial::Find(const std::string & option) const
{
  for (const Argument & argument : m_Arguments)
  {
    if (argument.name == option && argument.text)
    {
      return &*argument.text;
    }
  }
  return nullptr;
}

std::unique_ptr<FilterCommand>
Trial::MakeCommand() const
{
  std::unique_ptr<FilterCommand> command(
    &dynamic_cast<FilterCommand &>(*(m_Smooths ? MakeSmoothCommand() : MakeDenoiseCommand()).release()));
  Syntax syntax;
  command->Declare(syntax);
  for (const Argument & argument : m_Arguments)
  {
    const auto isIt = [&argument](const Syntax::Option & option) { return option.name == argument.name; };
    const auto option = std::ranges::find_if(syntax.options, isIt);
    if (option == syntax.options.end())
    {
      Fail(argument.name, m_Smooths ? " is for denoising, and --sigma smooths instead." : " needs --sigma.");
    }
    option->take(argument.text.value_or(""));
  }
  return command;
}

double
Trial::GetAmount() const
{
  std::vector<double> amounts{ DenoiseSettings{}.strength };
  if (const std::string * const text = this->Find(this->GetAmountOption()))
  {
    Parse(*text, amounts);
  }
  return std::ranges::max(amounts);
}

void
Trial::SetAmount(double amount)
{
  std::vector<double> amounts = m_Proportions;
  std::ranges::transform(amounts, amounts.begin(), [amount](double share) { return share * amount; });
  const auto isIt = [this](const Argument & argument) { return argument.name == this->GetAmountOption(); };
  std::erase_if(m_Arguments, isIt);
  m_Arguments.push_back({ this->GetAmountOption(), Join(amounts.begin(), amounts.end(), ",") });
}

void
Trial::Run(const std::function<void(float)> & progress)
try
{
  const OperationPointer operation = this->MakeCommand()->MakeOperation(m_Input);
  ExecutionSettings      settings;
  settings.device = this->Find("--device") ? *this->Find("--device") : "";
  settings.progress = progress;
  settings.defersOpenCL = true;
  Image result = m_Result;
  result.Allocate();
  const auto         start = std::chrono::steady_clock::now();
  const DeviceReport report = Execute(*operation, m_Input.GetBuffer(), result.GetBuffer(), settings);
  const auto         time = std::chrono::ceil<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
  if (report.fellBack)
  {
    Warn(Text(report.reason, ". The CPU did the work instead."));
  }
  m_Result = result;
  m_Shown = this->GetAmount();

  const auto * const denoising = dynamic_cast<const DenoiseOperation *>(operation.get());
  const auto         sigmas = denoising ? denoising->GetNoiseSigmas() : std::vector<double>{};
  m_Summary = sigmas.empty() ? "" : Text("noise sigma ", std::setprecision(4), std::ranges::max(sigmas), ", ");
  m_Summary += Text(time.count(), " ms on ", report.device);
}
catch (const std::exception &)
{
  if (m_Shown)
  {
    this->SetAmount(*m_Shown);
  }
  throw;
}

const std::string &
Trial::Save()
{
  if (!m_KeepsOutput)
  {
    m_OutputPath = this->FindFreeName(this->Find("--output-type") ? ".nrrd" : ChooseExtension(m_InputPath));
  }
  const auto compresses = [](const Argument & argument) { return argument.name == "--compress"; };
  const bool isCompressed = std::ranges::any_of(m_Arguments, compresses);
  OutputFile(m_OutputPath, m_Result, isCompressed, m_InputPath).Stage(m_Result).Commit();
  return m_OutputPath;
}

void
Trial::SavePicture(const Image & picture, const std::string & path) const
{
  if (IsSamePath(path, m_InputPath) || (m_KeepsOutput && IsSamePath(path, m_OutputPath)))
  {
    Fail("The picture would replace ", path, ". Give it a name of its own.");
  }
  OutputFile(path, picture, true, m_InputPath).Stage(picture).Commit();
}

std::string
Trial::GetCommandLine() const
{
  std::string line =
    Text(ProgramName, m_Smooths ? " smooth " : " denoise ", Quoted(m_InputPath), ' ', Quoted(m_OutputPath));
  for (const Argument & argument : m_Arguments)
  {
    line += Text(' ', argument.name, argument.text ? ' ' + Quoted(*argument.text) : "");
  }
  return line;
}

std::string
Trial::FindFreeName(const std::string & extension, const char * suffix) const
{
  const std::string stem = m_Name.substr(0, m_Name.size() - ExtensionOf(m_Name).size());
  for (int number = 1;; ++number)
  {
    std::string name =
      Text(stem, m_Smooths ? "-smoothed" : "-denoised", suffix, number > 1 ? Text('-', number) : "", extension);
    if (!std::filesystem::exists(name))
    {
      return name;
    }
  }
}
} // namespace itk::gpufilters::command
