#include "importers/xla_dump/files.h"

#include <optional>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "re2/re2.h"

namespace tbforge::xla_dump {

std::optional<DumpFile> ClassifyFile(absl::string_view file_name) {
  // The stage starts with the back end: "cpu_", "sm_9.0a_gpu_", "gfx942_gpu_", or nothing on a TPU.
  static constexpr LazyRE2 kName = {
      R"(((?:\d+\.)?module_\d+\..+?)\.(?:(?:sm_[\d.]+\w*_|\w+_)?after_optimizations(.*?)|(before_optimizations\..*|gpu_target_config\.pbtxt))(?:\.gz)?)",
      RE2::Latin1};
  if (!absl::StrContains(file_name, "module_")) return std::nullopt;
  std::string program;
  std::string ending;
  std::string other;
  if (!RE2::FullMatch({file_name.data(), file_name.size()}, *kName, &program, &ending, &other))
    return std::nullopt;
  if (!other.empty())
    return DumpFile{other[0] == 'g' ? DumpFile::kDevice : DumpFile::kUnoptimized, program};
  if (ending == ".hlo.pb") return DumpFile{DumpFile::kProto, program};
  if (ending == ".txt") return DumpFile{DumpFile::kText, program};
  if (ending == "-buffer-assignment.txt") return DumpFile{DumpFile::kBuffers, program};
  if (ending == "-live-range.txt") return DumpFile{DumpFile::kLiveRanges, program};
  return std::nullopt;
}

}  // namespace tbforge::xla_dump
