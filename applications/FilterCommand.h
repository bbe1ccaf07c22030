#ifndef GPUFilters_FilterCommand_h
#define GPUFilters_FilterCommand_h

#include "Command.h"
#include "Messages.h"
#include "io/InputFile.h"
#include "io/OutputFile.h"

#include "itkGPUFiltersOperation.h"

namespace itk::gpufilters::command
{
/** A sub-command that reads IN, runs one operation and writes OUT. It checks all that it can before it reads pixels. */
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

  /** The input has no pixels yet. */
  virtual OperationPointer
  MakeOperation(const Image & input) = 0;

  /** What the output's header carries besides the geometry. */
  [[nodiscard]] virtual Image::Entries
  GetEntries(const Operation & /*operation*/) const
  {
    return {};
  }

  /** Called with the result before OUT is replaced, so OUT stays as it was if this throws. */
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

  InputSettings m_Input;
  std::string   m_OutputPath;

private:
  std::optional<ScalarType> m_OutputType;
  ExecutionSettings         m_Execution;
  bool                      m_Compress{ false };
  bool                      m_Json{ false };
};
} // namespace itk::gpufilters::command

#endif
