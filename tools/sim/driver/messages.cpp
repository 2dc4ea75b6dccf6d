#include "driver/messages.h"

#include "checks/errors.h"
#include "driver/profile.h"
#include "driver/results.h"

#include <cerrno>
#include <string>
#include <unistd.h>

namespace offlit::sim::driver {
namespace {

void write_to_stderr(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
    if (written < 0 && errno == EINTR) continue;
    if (written <= 0) return;
    text.remove_prefix(static_cast<std::size_t>(written));
  }
}

void report_no_memory() { write_to_stderr("offlit-sim: unsupported: the host is out of memory\n"); }

std::string_view without_last_newline(std::string_view text) {
  return text.substr(0, text.find_last_not_of('\n') + 1);
}

Result result_of(FaultKind kind) {
  switch (kind) {
  case FaultKind::IllegalAddress:
    return Result::IllegalAddress;
  case FaultKind::MisalignedAddress:
    return Result::MisalignedAddress;
  case FaultKind::IllegalInstruction:
    return Result::IllegalInstruction;
  case FaultKind::InvalidCall:
    return Result::InvalidPc;
  case FaultKind::StackOverflow:
    return Result::HardwareStackError;
  case FaultKind::Trap:
    return Result::LaunchFailed;
  case FaultKind::Assertion:
    return Result::Assert;
  case FaultKind::Deadlock:
    return Result::LaunchTimeout;
  }
  return Result::Unknown;
}

// Lets std::bad_alloc through, whether it is the exception or comes from building the message.
Result report_or_run_out_of_memory(std::uint64_t seed) {
  try {
    throw;
  } catch (const Refusal &refusal) {
    return refusal.result;
  } catch (const Fault &fault) {
    report(fault.kind == FaultKind::Deadlock ? "deadlock" : "fault",
           std::string(without_last_newline(fault.what())) + "\nseed " + std::to_string(seed));
    return result_of(fault.kind);
  } catch (const MalformedPtx &error) {
    report("malformed", error.what());
    return Result::InvalidPtx;
  } catch (const Unsupported &error) {
    report("unsupported", error.what());
    return Result::NotSupported;
  } catch (const BadProfile &error) {
    report("profile", error.what());
    return Result::InvalidValue;
  } catch (const std::bad_alloc &) {
    throw;
  } catch (const std::exception &error) {
    report("unsupported", std::string("internal error: ") + error.what());
    return Result::Unknown;
  }
}

} // namespace

void report(std::string_view topic, std::string_view text) noexcept {
  try {
    std::string message = "offlit-sim: " + std::string(topic) + ": ";
    for (const char character : without_last_newline(text)) {
      message += character;
      if (character == '\n') message += "offlit-sim:  ";
    }
    write_to_stderr(message + '\n');
  } catch (const std::exception &) {
    report_no_memory();
  }
}

Result report_exception(std::uint64_t seed) noexcept {
  try {
    return report_or_run_out_of_memory(seed);
  } catch (const std::exception &) {
    report_no_memory();
    return Result::OutOfMemory;
  }
}

} // namespace offlit::sim::driver
