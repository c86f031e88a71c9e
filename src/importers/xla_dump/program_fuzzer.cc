// Reads the input as each file of a dump folder at once, and measures the program that comes of it.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "absl/strings/string_view.h"
#include "hlo/module.h"
#include "hlo/print.h"
#include "hlo/text/buffers_text.h"
#include "hlo/text/module_text.h"
#include "importers/xla_dump/partial.h"
#include "programs/facts.h"

namespace tbforge::xla_dump {
namespace {

void Exercise(const hlo::Module& module) {
  pb::DumpedPrograms dumped;
  *dumped.add_programs() = programs::MeasureProgram(module);
  dumped.set_device_memory_bytes(1 << 20);
  DumpPartial(std::move(dumped)).Finalize({});
  std::string text;
  for (const hlo::Instruction& instruction : module.instructions().subspan(0, 20))
    hlo::AppendDescription(instruction, text);
}

void ReadEveryWay(absl::string_view bytes) {
  Exercise(hlo::Module(bytes));
  const size_t buffers = std::min(bytes.find("BufferAssignment:"), bytes.size());
  xla::Program program;
  const bool is_whole =
      hlo::ParseModuleText(bytes.substr(0, buffers), *program.mutable_module()).ok();
  if (hlo::ParseBufferAssignmentText(bytes.substr(buffers), *program.mutable_buffer_assignment())
          .ok())
    hlo::AddHeapTraceFromLiveRanges(bytes, *program.mutable_buffer_assignment());
  Exercise(hlo::Module(program, !is_whole));
}

}  // namespace
}  // namespace tbforge::xla_dump

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  tbforge::xla_dump::ReadEveryWay({reinterpret_cast<const char*>(data), size});
  return 0;
}
