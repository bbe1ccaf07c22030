// The two symbols that GCC 16 adds to the extension's needs. With its own, the wheel loads with the distributions'
// libstdc++, as ITK's wheels do, and auditwheel gives it a tag that pip accepts there.
#include <cxxabi.h>
#include <exception>
#include <ios>

#pragma GCC visibility push(hidden)

// NOLINTBEGIN(bugprone-reserved-identifier): the ABI's names
extern "C" [[noreturn]] void
__cxa_call_terminate(void * exception) noexcept
{
  abi::__cxa_begin_catch(exception);
  std::terminate();
}

/** <iostream> names it to ask for a library that makes the standard streams by itself. */
extern "C" void
_ZSt21ios_base_library_initv()
{}
// NOLINTEND(bugprone-reserved-identifier)

namespace
{
const std::ios_base::Init streams;
}

#pragma GCC visibility pop
