#include "programs/present.h"

#include <algorithm>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "programs/thresholds.h"
#include "report/scope.h"

namespace tbforge::programs {
namespace {

Cell CellIf(bool is_known, int64_t value) { return is_known ? Cell(value) : Cell(); }

Table ProgramsTable(const std::vector<NamedProgram>& ranked, Diagnostics& diagnostics) {
  Table table(
      {.name = "programs",
       .title = "Compiled programs",
       .description =
           "What one run of each program computes, moves and needs on one device. The peak is its "
           "arguments, outputs, temporaries and constants, less the donated arguments (alias).",
       .columns = {{"module"},
                   {"runs"},
                   {"matmul_flops", Unit::kFlops},
                   {"flops", Unit::kFlops, true},
                   {"bytes", Unit::kBytes, true},
                   {"argument_bytes", Unit::kBytes},
                   {"output_bytes", Unit::kBytes},
                   {"alias_bytes", Unit::kBytes, true},
                   {"temp_bytes", Unit::kBytes},
                   {"peak_bytes", Unit::kBytes}},
       .overview_rows = 5,
       .keys = {"module"}});
  for (const NamedProgram& one : ranked) {
    const pb::ProgramFacts& facts = one.facts();
    const ProgramRuns& traced = *one.program;
    const auto memory = [&facts](int64_t bytes) { return CellIf(facts.has_memory(), bytes); };
    const Cell flops = traced.flops ? Cell(traced.flops) : CellIf(facts.has_flops(), facts.flops());
    table.AddRow({one.name, traced.runs,
                  traced.matmul_flops ? Cell(traced.matmul_flops)
                                      : CellIf(facts.has_matmul_flops(), facts.matmul_flops()),
                  flops,
                  traced.bytes ? Cell(traced.bytes) : CellIf(facts.has_bytes(), facts.bytes()),
                  memory(one.memory().argument_bytes()), memory(one.memory().output_bytes()),
                  memory(one.memory().alias_bytes()), memory(one.memory().temp_bytes()),
                  memory(one.memory().peak_bytes())});
    if (facts.is_damaged()) continue;
    if (!flops.known())
      diagnostics.Note(
          "programs whose FLOPs are unknown, because of a library call, a branch or a loop without "
          "a trip count");
  }
  return table;
}

}  // namespace

std::vector<NamedProgram> RankPrograms(absl::Span<const ProgramRuns> programs) {
  std::vector<NamedProgram> ranked;
  for (const ProgramRuns& program : programs)
    ranked.push_back(
        {program.facts->module().empty() ? "(unnamed)" : program.facts->module(), &program});
  std::ranges::stable_sort(ranked, std::greater(),
                           [](const NamedProgram& one) { return one.memory().peak_bytes(); });
  // Of those with one name, the largest keeps it, which holds in another run of the job too.
  absl::flat_hash_map<std::string, int> uses_of_name;
  for (NamedProgram& program : ranked) {
    if (const int uses = ++uses_of_name[program.name]; uses > 1)
      absl::StrAppend(&program.name, " #", uses);
  }
  return ranked;
}

void PresentPrograms(const std::vector<NamedProgram>& ranked, Report& report) {
  report.tables.push_back(ProgramsTable(ranked, report.diagnostics));
}

TableHeading CollectivesHeading() {
  return {
      .name = "collectives",
      .title = "Collectives",
      .description =
          "The exchanges between devices. Bytes are one call's operands on one device. Exposed "
          "time is the part that no compute hides, and bus bandwidth is as NCCL's tests define it.",
      .columns = {{"module", Unit::kNone, true},
                  {"name"},
                  {"kind"},
                  {"scope"},
                  {"group_size"},
                  {"calls"},
                  {"bytes", Unit::kBytes},
                  {"total_us", Unit::kMicros},
                  {"exposed_us", Unit::kMicros},
                  {"bus_bytes_per_s", Unit::kBytesPerSecond},
                  {"location", Unit::kNone, true}},
      .overview_rows = 5,
      .keys = {"module", "name"}};
}

void PresentUntimedCollectives(const std::vector<NamedProgram>& ranked, Report& report) {
  Table table(CollectivesHeading());
  for (const NamedProgram& one : ranked) {
    for (const pb::ProgramFacts::Collective& row : one.facts().collectives()) {
      table.AddRow({one.name, row.name(), row.kind(), TextOrUnknown(ScopeOf(row.op_name()).path),
                    CellIf(row.has_group_size(), row.group_size()), Cell(),
                    CellIf(row.has_operand_bytes(), row.operand_bytes()), Cell(), Cell(), Cell(),
                    TextOrUnknown(row.location())});
    }
    report.diagnostics.Note(absl::StrCat("collectives left out, as only a program's ",
                                         kMostCollectives, " largest are listed"),
                            one.facts().omitted_collectives());
  }
  report.tables.push_back(std::move(table));
}

}  // namespace tbforge::programs
