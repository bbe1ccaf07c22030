#ifndef GPUFilters_FilterCommand_h
#define GPUFilters_FilterCommand_h

#include "Batch.h"
#include "Command.h"
#include "Messages.h"
#include "Streaming.h"

namespace itk::gpufilters::command
{
/** A sub-command that takes each IN through one operation to its OUT. It checks all that it can before it reads pixels.
 */
class FilterCommand : public Command
{
  /** The viewer, which holds the pixels itself. */
  friend class Trial;

public:
  void
  Declare(Syntax & syntax) final;

  void
  Run() final;

protected:
  /** Sets the name, summary and examples, and adds the options that only this sub-command has. */
  virtual void
  DeclareOwn(Syntax & syntax) = 0;

  /** Called once, before any image. It reads what all images share, and returns the paths that no result may replace.
   */
  virtual std::vector<std::string>
  Prepare(std::size_t /*numberOfInputs*/)
  {
    return {};
  }

  /** Called for each image, which has no pixels yet. */
  virtual OperationPointer
  MakeOperation(const Image & input) = 0;

  /** What the output's header carries besides the geometry. */
  [[nodiscard]] virtual Image::Entries
  GetEntries(const Operation & /*operation*/) const
  {
    return {};
  }

  /** Called with the result before OUT is replaced, so OUT stays as it was if this throws. The result has
   * pixels only if the operation cannot be streamed. */
  virtual void
  Finish(const Operation & /*operation*/, const Image & /*result*/, const OutputFile & /*file*/)
  {}

  /** Adds to what --json prints, after the operation has run. */
  virtual void
  Report(const Operation & /*operation*/, JsonFields & /*fields*/) const
  {}

  /** The type that --output-type asks for, or else `usual`. */
  [[nodiscard]] ScalarType
  OutputTypeOr(ScalarType usual) const
  {
    return m_OutputType.value_or(usual);
  }

  /** Double for double, else float. */
  static ScalarType
  RealTypeFor(ScalarType type)
  {
    return type == ScalarType::Double ? type : ScalarType::Float;
  }

  /** Of the current image. */
  InputSettings m_Input;
  std::string   m_OutputPath;

private:
  void
  RunJob(const Batch & batch, std::size_t index);

  /** Whether the images from this one on are so much work that starting OpenCL pays. */
  [[nodiscard]] bool
  IsWorthOpenCL(const Batch & batch, std::size_t index, const Operation & operation);

  std::vector<std::string>   m_Paths;
  std::optional<std::string> m_Format;
  std::optional<ScalarType>  m_OutputType;
  std::optional<double>      m_MemoryLimit;
  StreamSettings             m_Stream;
  /** Of each input, once they are needed. */
  std::vector<double> m_Samples;
  bool                m_Compress{ false };
  bool                m_Json{ false };
};
} // namespace itk::gpufilters::command

#endif
