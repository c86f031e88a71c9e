#include "importers/hlo_profile/log_reader.h"

#include <re2/re2.h>

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "base/limits.h"
#include "base/status.h"
#include "base/text_file.h"
#include "base/units.h"
#include "importers/hlo_profile/lines.h"

namespace tbforge::hlo_profile {
namespace {

using Computation = pb::HloLog::Computation;

// What tells apart the writers of a shared log: a launcher's label, and the thread in a glog
// prefix. A number of over six digits is a time rather than a rank.
std::string WriterOf(absl::string_view prefix) {
  static const RE2 kLabel(R"(^(?:\x1b\[[\d;]*m)*()"        // Any colours, then:
                          R"(\[\d+,\d+\]<\w+>)"            // mpirun
                          R"(|\[[a-z_]*\d{1,6}\])"         // torchrun
                          R"(| *\d{1,6}: )"                // srun
                          R"(|\([^)]*pid=\d+[^)]*\))"      // Ray
                          R"(|\[pod/[^\]]+\])"             // kubectl
                          R"(|[a-z][\w.-]*[-_]\d+ +\|))",  // Docker Compose
                          RE2::Latin1);
  static const RE2 kThread(R"(I\d{4,8} [\d:.]+ +(\d+) )", RE2::Latin1);
  std::string label;
  std::string thread;
  RE2::PartialMatch({prefix.data(), prefix.size()}, kLabel, &label);
  if (!absl::StrContains(prefix, ": I ")) {
    RE2::PartialMatch({prefix.data(), prefix.size()}, kThread, &thread);
  }
  return label + thread;
}

double WallTimeOf(absl::string_view prefix) {
  static const RE2 kEpoch(R"(I0000 00:00:(\d{9,11}\.\d+))", RE2::Latin1);
  static const RE2 kCivil(R"((\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d(?:\.\d+)?))", RE2::Latin1);
  const re2::StringPiece text(prefix.data(), prefix.size());
  if (double seconds = 0; RE2::PartialMatch(text, kEpoch, &seconds)) return seconds;
  std::string day;
  std::string clock;
  absl::Time time;
  const bool is_known = RE2::PartialMatch(text, kCivil, &day, &clock) &&
                        absl::ParseTime("%Y-%m-%d %H:%M:%E*S", day + " " + clock, &time, nullptr);
  return is_known ? absl::ToDoubleSeconds(time - absl::UnixEpoch()) : 0;
}

class LogParser {
 public:
  LogParser(absl::string_view file, Diagnostics& diagnostics)
      : file_(file), diagnostics_(diagnostics) {}

  void AddLine(absl::string_view line, int64_t number, bool is_ended) {
    number_ = number;
    if (const size_t start = FindRow(line); start != line.npos) {
      AddRow(line.substr(start), writers_[WriterOf(line.substr(0, start))], is_ended);
    } else if (absl::StrContains(line, kHeaderMark)) {
      if (const auto header = ParseHeader(line)) AddHeader(*header);
    }
  }

  pb::HloLog Finish() && {
    auto& executions = *log_.mutable_executions();
    const auto is_empty = [](const auto& execution) { return execution.computations().empty(); };
    for (auto& execution : executions) Check(*execution.mutable_computations());
    executions.erase(std::remove_if(executions.begin(), executions.end(), is_empty),
                     executions.end());
    if (faults_ > 0) {
      diagnostics_.Fail(absl::StrCat(
          file_, ": ", first_fault_,
          faults_ == 1 ? "" : absl::StrCat(" (and ", Counted(faults_ - 1, "more fault"), ")")));
    }
    return std::move(log_);
  }

 private:
  // The execution that one thread or process is in the middle of logging.
  struct Writer {
    pb::HloLog::Execution* execution = nullptr;
    Computation* computation = nullptr;
    absl::flat_hash_set<std::string> names;
  };

  void Fault(int64_t line, absl::string_view cause) {
    if (faults_++ == 0) first_fault_ = absl::StrCat("line ", line, ": ", cause);
  }

  void AddHeader(const Header& header) {
    if (header.computation.size() > kMaxNameBytes) return Fault(number_, TooLong());
    if (log_.executions().empty()) log_.set_wall_time(WallTimeOf(header.prefix));
    Writer& writer = writers_[WriterOf(header.prefix)];
    if (writer.computation == nullptr || writer.computation->is_entry() ||
        writer.names.contains(header.computation)) {
      writer = {.execution = log_.add_executions()};
    }
    writer.names.emplace(header.computation);
    writer.computation = writer.execution->add_computations();
    writer.computation->set_name(std::string(header.computation));
    writer.computation->set_line(number_);
  }

  void AddRow(absl::string_view text, Writer& writer, bool is_ended) {
    pb::HloLog::Row row;
    const bool has_cells = absl::StrContains(text, "::");
    if (writer.computation == nullptr && !has_cells) return;
    if (text.size() > kMaxNameBytes) return Fault(number_, TooLong());
    if (const absl::Status status = ParseRow(text, row); !status.ok()) {
      return Fault(number_, status.message());
    }
    Computation* computation = writer.computation;
    const bool is_total = absl::StartsWith(text, "[total]");
    if (is_total && computation != nullptr && computation->has_total()) {
      writer = {};  // The rows that follow belong to the header that was lost.
    }
    if (writer.computation == nullptr) return Fault(number_, "a row has no header above it");
    if (is_total) {
      *computation->mutable_total() = std::move(row);
      if (absl::StrContains(text, "[entry]")) computation->set_is_entry(marks_entry_ = true);
      return;
    }
    const auto [known, is_new] = instructions_.try_emplace(text, log_.instructions_size());
    if (is_new && !ParseInstruction(text, *log_.add_instructions())) {
      if (!is_ended) Fault(number_, "the log ends in the middle of a row");
      diagnostics_.Note("instructions whose text is cut short may lack their opcode or op name");
    }
    row.set_instruction(known->second);
    *computation->add_rows() = std::move(row);
  }

  void Check(google::protobuf::RepeatedPtrField<Computation>& computations) {
    const auto lacks_total = [this](const Computation& computation) {
      if (!computation.has_total()) Fault(computation.line(), "a header has no total row");
      return !computation.has_total();
    };
    computations.erase(std::remove_if(computations.begin(), computations.end(), lacks_total),
                       computations.end());
    if (computations.empty()) return;
    const Computation& last = *computations.rbegin();
    if (!marks_entry_ || !last.total().has_cumulative_percent()) {
      if (!last.name().empty()) {
        diagnostics_.Note(
            "the log marks no entry computation, so an execution is taken to end where a name "
            "repeats");
      }
      return;
    }
    if (!last.is_entry()) Fault(last.line(), "an execution ends before its entry computation");
    for (Computation& computation : computations) computation.set_is_entry(computation.is_entry());
  }

  static std::string TooLong() {
    return "the line is longer than the limit of " + HumanBytes(kMaxNameBytes);
  }

  const absl::string_view file_;
  Diagnostics& diagnostics_;
  pb::HloLog log_;
  absl::flat_hash_map<std::string, Writer> writers_;
  absl::flat_hash_map<std::string, uint32_t> instructions_;  // By their text.
  bool marks_entry_ = false;
  int64_t number_ = 0;
  int64_t faults_ = 0;
  std::string first_fault_;
};

}  // namespace

bool HoldsReport(absl::string_view text) {
  constexpr int kLinesToFirstRow = 64;
  constexpr size_t kBytesBeforeMark = 8;
  while (const void* found = text.empty() ? nullptr
                                          : memmem(text.data(), text.size(), kHeaderMark.data(),
                                                   kHeaderMark.size())) {
    const size_t at = static_cast<const char*>(found) - text.data();
    LineReader lines(text.substr(at - std::min(at, kBytesBeforeMark)));
    bool has_header = false;
    absl::string_view line;
    for (int i = 0; i < kLinesToFirstRow && lines.Next(line); ++i) {
      if (has_header && FindRow(line) != line.npos) return true;
      if (ParseHeader(line)) {
        has_header = true;
        i = 0;
      }
    }
    text = lines.rest();
  }
  return false;
}

pb::HloLog ParseLog(absl::string_view text, absl::string_view file, Diagnostics& diagnostics,
                    absl::FunctionRef<void(absl::string_view)> on_read) {
  constexpr size_t kReleaseBytes = 8 << 20;
  LogParser parser(file, diagnostics);
  LineReader lines(text);
  for (absl::string_view line; lines.Next(line);) {
    parser.AddLine(line, lines.number(), lines.ended());
    if (const size_t done = text.size() - lines.rest().size(); done >= kReleaseBytes) {
      on_read(text.substr(0, done));
      text = lines.rest();
    }
  }
  return std::move(parser).Finish();
}

absl::StatusOr<pb::HloLog> ReadLog(const std::filesystem::path& path, Diagnostics& diagnostics) {
  ASSIGN_OR_RETURN(const TextFile file, TextFile::Open(path));
  pb::HloLog log = ParseLog(file.text(), path.native(), diagnostics,
                            [&file](absl::string_view done) { file.Release(done); });
  RETURN_IF_ERROR(file.CheckIntact());
  if (!log.executions().empty()) return log;
  return absl::DataLossError(diagnostics.has_failure()
                                 ? diagnostics.entries().front().message
                                 : absl::StrCat(path.string(), ": holds no HLO profile"));
}

}  // namespace tbforge::hlo_profile
