#include "importers/xla_dump/reader.h"

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "base/mapped_file.h"
#include "base/status.h"
#include "base/text_file.h"
#include "base/units.h"
#include "hlo/module.h"
#include "hlo/text/buffers_text.h"
#include "hlo/text/module_text.h"
#include "importers/xla_dump/files.h"
#include "programs/facts.h"
#include "re2/re2.h"

namespace tbforge::xla_dump {
namespace {

using FilesByKind = std::map<DumpFile::Kind, std::filesystem::path>;

absl::Status ParseFile(const std::filesystem::path& path,
                       absl::FunctionRef<absl::Status(absl::string_view)> parse) {
  ASSIGN_OR_RETURN(const TextFile file, TextFile::Open(path));
  const absl::Status parsed = parse(file.text());
  RETURN_IF_ERROR(file.CheckIntact());
  return parsed.ok() ? parsed
                     : absl::DataLossError(absl::StrCat(path.string(), ": ", parsed.message()));
}

absl::StatusOr<pb::ProgramFacts> MeasureProto(const std::filesystem::path& path,
                                              Diagnostics& diagnostics) {
  ASSIGN_OR_RETURN(const MappedFile file, MappedFile::OpenInflated(path));
  const hlo::Module module(file.bytes());
  RETURN_IF_ERROR(file.CheckIntact());
  if (module.instructions().empty())
    return absl::DataLossError(absl::StrCat(path.string(), ": this holds no compiled program"));
  if (module.is_too_large()) {
    diagnostics.Fail(absl::StrCat(path.string(), ": the program has over ",
                                  HumanInteger(hlo::kMaxInstructions), " instructions"));
  } else if (module.is_damaged() || module.is_buffer_assignment_damaged()) {
    diagnostics.Fail(absl::StrCat(path.string(), ": the ",
                                  module.is_damaged() ? "module" : "buffer assignment",
                                  " is damaged or cut short"));
  }
  return programs::MeasureProgram(module);
}

// The list has no end mark, and the temporaries come last, so only the program can show a cut.
absl::Status CheckEveryResultIsPlaced(const xla::Program& program) {
  absl::flat_hash_set<absl::string_view> placed;
  for (const auto& buffer : program.buffer_assignment().buffers())
    placed.insert(buffer.origin().instruction_name());
  for (const xla::Computation& computation : program.module().computations()) {
    if (computation.id() != program.module().entry_computation_id()) continue;
    for (const xla::Instruction& instruction : computation.instructions()) {
      const absl::string_view opcode = instruction.opcode();
      const bool makes_value = opcode == "fusion" || opcode == "dot" || opcode == "convolution" ||
                               opcode == "copy" || opcode == "parameter";
      if (makes_value && !placed.contains(instruction.name()))
        return absl::DataLossError(
            absl::StrCat("the list has no buffer for ", instruction.name(),
                         ", so it is cut short or belongs to another program"));
    }
  }
  return absl::OkStatus();
}

absl::Status ReadBuffers(const FilesByKind& files, xla::Program& program) {
  xla::BufferAssignment& assignment = *program.mutable_buffer_assignment();
  const auto add_trace = [&assignment](absl::string_view text) {
    hlo::AddHeapTraceFromLiveRanges(text, assignment);
    return absl::OkStatus();
  };
  absl::Status listed = ParseFile(files.at(DumpFile::kBuffers), [&](absl::string_view text) {
    RETURN_IF_ERROR(hlo::ParseBufferAssignmentText(text, assignment));
    RETURN_IF_ERROR(CheckEveryResultIsPlaced(program));
    return add_trace(text);
  });
  if (!listed.ok()) assignment.Clear();
  if (!listed.ok() || !assignment.heap_traces().empty() || !files.contains(DumpFile::kLiveRanges))
    return listed;
  return ParseFile(files.at(DumpFile::kLiveRanges), add_trace);
}

absl::StatusOr<pb::ProgramFacts> MeasureText(const FilesByKind& files, Diagnostics& diagnostics) {
  xla::Program program;
  absl::Status parsed = ParseFile(files.at(DumpFile::kText), [&](absl::string_view text) {
    return hlo::ParseModuleText(text, *program.mutable_module());
  });
  if (!parsed.ok() && program.module().computations().empty()) return parsed;
  diagnostics.FailIfError(parsed);
  if (files.contains(DumpFile::kBuffers)) diagnostics.FailIfError(ReadBuffers(files, program));
  return programs::MeasureProgram(hlo::Module(program, /*is_damaged=*/!parsed.ok()));
}

}  // namespace

absl::StatusOr<pb::DumpedPrograms> ReadProgram(const Part& files, Diagnostics& diagnostics) {
  FilesByKind by_kind;
  for (const std::filesystem::path& path : files) {
    if (const std::optional<DumpFile> file = ClassifyFile(path.filename().string()))
      by_kind.emplace(file->kind, path);
  }
  if (!by_kind.contains(DumpFile::kProto) && !by_kind.contains(DumpFile::kText)) {
    return absl::DataLossError(
        absl::StrCat(files.front().string(),
                     ": the program's optimised form is not beside it, so its memory is unknown; "
                     "its compilation may have failed"));
  }
  pb::DumpedPrograms dumped;
  ASSIGN_OR_RETURN(*dumped.add_programs(),
                   by_kind.contains(DumpFile::kProto)
                       ? MeasureProto(by_kind[DumpFile::kProto], diagnostics)
                       : MeasureText(by_kind, diagnostics));
  if (!by_kind.contains(DumpFile::kDevice)) return dumped;
  diagnostics.FailIfError(ParseFile(by_kind[DumpFile::kDevice], [&dumped](absl::string_view text) {
    static constexpr LazyRE2 kMemorySize = {R"(\bdevice_memory_size: ([1-9]\d*)\s)", RE2::Latin1};
    if (int64_t bytes = 0; RE2::PartialMatch({text.data(), text.size()}, *kMemorySize, &bytes))
      dumped.set_device_memory_bytes(bytes);
    return absl::OkStatus();
  }));
  return dumped;
}

}  // namespace tbforge::xla_dump
