#include "importers/hlo_profile/log_reader.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "base/limits.h"
#include "base/status.h"
#include "base/text_file.h"
#include "base/units.h"
#include "importers/hlo_profile/lines.h"
#include "re2/re2.h"
#include "report/scope.h"

namespace tbforge::hlo_profile {
namespace {

using Computation = pb::HloLog::Computation;

// What tells apart the writers of a shared log: a launcher's label, and the thread in a glog
// prefix.
std::string WriterOf(absl::string_view label, absl::string_view prefix) {
  static const RE2 kThread(R"(I\d{4,8} [\d:.]+ +(\d+) )", RE2::Latin1);
  std::string thread;
  if (!absl::StrContains(prefix, ": I ")) {
    RE2::PartialMatch({prefix.data(), prefix.size()}, kThread, &thread);
  }
  return absl::StrCat(label, thread);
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

  void AddLine(absl::string_view line, const LogReader& lines) {
    number_ = lines.number();
    if (const size_t start = FindRow(line); start != line.npos) {
      AddRow(line.substr(start), writers_[WriterOf(lines.Label(), line.substr(0, start))],
             lines.ended());
    } else if (absl::StrContains(line, kHeaderMark)) {
      if (const auto header = ParseHeader(line)) AddHeader(*header, lines.Label());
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

  void AddHeader(const Header& header, absl::string_view label) {
    if (header.computation.size() > kMaxNameBytes) return Fault(number_, TooLong());
    if (log_.executions().empty()) log_.set_wall_time(WallTimeOf(header.prefix));
    Writer& writer = writers_[WriterOf(label, header.prefix)];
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
    if (const absl::Status status = CheckScopeDepth(text); !status.ok())
      return Fault(number_, status.message());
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

// Every header ends so, after a time.
constexpr auto kDistinctMarks = std::to_array<absl::string_view>({"s @ f_nom)"});
const LogMarks kReportMarks = {kDistinctMarks};

pb::HloLog ParseLog(absl::string_view text, absl::string_view file, Diagnostics& diagnostics,
                    absl::FunctionRef<void(absl::string_view)> on_read) {
  constexpr size_t kReleaseBytes = 8 << 20;
  LogParser parser(file, diagnostics);
  LogReader lines(text, kReportMarks);
  for (absl::string_view line; lines.Next(line);) {
    parser.AddLine(line, lines);
    if (const size_t done = text.size() - lines.rest().size(); done >= kReleaseBytes) {
      on_read(text.substr(0, done));
      text = lines.rest();
    }
  }
  if (!lines.status().ok()) diagnostics.Fail(absl::StrCat(file, ": ", lines.status().message()));
  return std::move(parser).Finish();
}

absl::StatusOr<pb::HloLog> ReadLog(const std::filesystem::path& path, Diagnostics& diagnostics) {
  ASSIGN_OR_RETURN(const TextFile file, OpenLog(path, kReportMarks));
  pb::HloLog log = ParseLog(file.text(), path.native(), diagnostics,
                            [&file](absl::string_view done) { file.Release(done); });
  RETURN_IF_ERROR(file.CheckIntact());
  if (!log.executions().empty()) return log;
  return absl::DataLossError(diagnostics.has_failure()
                                 ? diagnostics.entries().front().message
                                 : absl::StrCat(path.string(), ": holds no HLO profile"));
}

}  // namespace tbforge::hlo_profile
