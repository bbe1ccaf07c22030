#ifndef GPUFilters_PythonValues_h
#define GPUFilters_PythonValues_h

#include <Python.h>

#include "itkGPUFiltersDenoise.h"
#include "itkGPUFiltersDevices.h"

#include <stdexcept>

// Conversions for GPUFiltersTypemaps.i. ToPython returns a new reference, or null with a Python error set.
namespace itk::gpufilters::python
{
using Reference = std::unique_ptr<PyObject, decltype(&Py_DecRef)>;

/** SWIG holds a returned reference as a pointer. */
template <typename TResult>
decltype(auto)
Value(TResult & result)
{
  if constexpr (std::is_pointer_v<TResult>)
  {
    return *result;
  }
  else
  {
    return (result);
  }
}

/** One of the named tuples of itk_gpufilters._records. Takes over the fields. */
inline PyObject *
MakeRecord(const char * name, PyObject * fields)
{
  const Reference arguments(fields, Py_DecRef);
  const Reference records(fields ? PyImport_ImportModule("itk_gpufilters._records") : nullptr, Py_DecRef);
  return records ? PyObject_CallMethod(records.get(), name, "O", fields) : nullptr;
}

inline PyObject *
ToPython(double value)
{
  return PyFloat_FromDouble(value);
}

inline PyObject *
ToPython(const Extent & extent, std::size_t dimension)
{
  const Reference all(Py_BuildValue("LLLL", extent[0], extent[1], extent[2], extent[3]), Py_DecRef);
  return all ? PyTuple_GetSlice(all.get(), 0, static_cast<Py_ssize_t>(dimension)) : nullptr;
}

inline PyObject *
ToPython(const DeviceReport & report)
{
  return MakeRecord("DeviceReport",
                    Py_BuildValue("sssNL",
                                  report.device.c_str(),
                                  report.name.c_str(),
                                  report.reason.c_str(),
                                  PyBool_FromLong(report.fellBack),
                                  report.parts));
}

inline PyObject *
ToPython(const DeviceMemoryUse & use)
{
  return MakeRecord("DeviceMemoryUse", Py_BuildValue("LLL", use.inUse, use.idle, use.peak));
}

inline PyObject *
ToPython(const DeviceInfo & info)
{
  return MakeRecord("Device",
                    Py_BuildValue("sssNNK",
                                  info.id.c_str(),
                                  info.name.c_str(),
                                  info.platform.c_str(),
                                  PyBool_FromLong(info.isGpu),
                                  PyBool_FromLong(info.hasDouble),
                                  static_cast<unsigned long long>(info.memoryBytes)));
}

inline PyObject *
ToPython(const WaveletBand & band)
{
  const std::size_t dimension = band.orientation.size();
  return MakeRecord("Band",
                    Py_BuildValue("IsNNN",
                                  band.level,
                                  band.orientation.c_str(),
                                  ToPython(band.size, dimension),
                                  ToPython(band.region.start, dimension),
                                  ToPython(band.region.size, dimension)));
}

inline PyObject *
ToPython(const ChannelNoise & noise);

template <typename TValue>
PyObject *
ToPython(const std::vector<TValue> & values)
{
  Reference list(PyList_New(0), Py_DecRef);
  for (const TValue & value : values)
  {
    const Reference item(list ? ToPython(value) : nullptr, Py_DecRef);
    if (!item || PyList_Append(list.get(), item.get()) != 0)
    {
      return nullptr;
    }
  }
  return list.release();
}

inline PyObject *
ToPython(const ChannelNoise & noise)
{
  return MakeRecord("ChannelNoise", Py_BuildValue("dN", noise.sigma, ToPython(noise.bandSigmas)));
}

inline PyObject *
ToPython(const FilterBank & bank)
{
  return Py_BuildValue("NNNN",
                       ToPython(bank.analysisLow),
                       ToPython(bank.analysisHigh),
                       ToPython(bank.synthesisLow),
                       ToPython(bank.synthesisHigh));
}

inline PyObject *
ToPython(const WaveletDescription & description)
{
  Reference entries(PyDict_New(), Py_DecRef);
  for (const auto & [key, text] : description.ToEntries())
  {
    const Reference value(entries ? PyUnicode_FromString(text.c_str()) : nullptr, Py_DecRef);
    if (!value || PyDict_SetItemString(entries.get(), key.c_str(), value.get()) != 0)
    {
      return nullptr;
    }
  }
  return entries.release();
}

inline void
Require(bool holds, const char * message)
{
  if (!holds)
  {
    PyErr_Clear();
    throw std::invalid_argument(message);
  }
}

inline std::vector<Reference>
ReadItems(PyObject * sequence, const char * message)
{
  const Py_ssize_t length = PySequence_Size(sequence);
  Require(length >= 0, message);
  std::vector<Reference> items;
  for (Py_ssize_t index = 0; index < length; ++index)
  {
    items.emplace_back(PySequence_GetItem(sequence, index), Py_DecRef);
    Require(items.back() != nullptr, message);
  }
  return items;
}

inline double
ReadNumber(const Reference & number, const char * message)
{
  const double value = PyFloat_AsDouble(number.get());
  Require(!PyErr_Occurred(), message);
  return value;
}

inline std::vector<double>
ReadNumbers(const Reference & sequence, const char * message)
{
  std::vector<double> numbers;
  for (const Reference & item : ReadItems(sequence.get(), message))
  {
    numbers.push_back(ReadNumber(item, message));
  }
  return numbers;
}

inline FilterBank
ReadFilterBank(PyObject * bank)
{
  constexpr const char * message = "A filter bank is four lists of numbers, as in PyWavelets.";
  const auto             filters = ReadItems(bank, message);
  Require(filters.size() == 4, message);
  const auto read = [&](std::size_t index) { return ReadNumbers(filters[index], message); };
  return { read(0), read(1), read(2), read(3) };
}

inline NoiseEstimate
ReadNoiseEstimate(PyObject * channels)
{
  constexpr const char * message = "A noise estimate is the list that GetNoiseEstimate() returns.";
  NoiseEstimate          estimate;
  for (const Reference & channel : ReadItems(channels, message))
  {
    const auto fields = ReadItems(channel.get(), message);
    Require(fields.size() == 2, message);
    estimate.push_back({ ReadNumber(fields[0], message), ReadNumbers(fields[1], message) });
  }
  return estimate;
}

inline WaveletDescription
ReadDescription(PyObject * dictionary)
{
  constexpr const char * message = "A description is the dictionary of strings that itk_gpufilters.describe returns.";
  Require(PyDict_Check(dictionary), message);
  const auto read = [&](PyObject * object) {
    const char * text = PyUnicode_AsUTF8AndSize(object, nullptr);
    Require(text != nullptr, message);
    return std::string(text);
  };
  WaveletDescription::Entries entries;
  PyObject *                  key = nullptr;
  PyObject *                  value = nullptr;
  for (Py_ssize_t position = 0; PyDict_Next(dictionary, &position, &key, &value);)
  {
    entries[read(key)] = read(value);
  }
  auto description = WaveletDescription::FromEntries(entries);
  Require(description.has_value(), message);
  return *description;
}

inline std::optional<WaveletDescription>
ReadOptionalDescription(PyObject * dictionary)
{
  return dictionary == Py_None ? std::nullopt : std::optional(ReadDescription(dictionary));
}
} // namespace itk::gpufilters::python

#endif
