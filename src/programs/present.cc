#include "programs/present.h"

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/statistics.h"
#include "base/units.h"
#include "programs/findings.h"
#include "programs/thresholds.h"
#include "report/scope.h"

namespace tbforge::programs {
namespace {

struct NamedProgram {
  std::string name;
  const ProgramRuns* program = nullptr;

  const pb::ProgramFacts& facts() const { return *program->facts; }
  const pb::ProgramFacts::Memory& memory() const { return facts().memory(); }
};

// The program that needs the most memory comes first.
std::vector<NamedProgram> RankPrograms(absl::Span<const ProgramRuns> programs) {
  std::vector<NamedProgram> ranked;
  absl::flat_hash_map<std::string, int> uses_of_name;
  for (const ProgramRuns& program : programs) {
    std::string name = program.facts->module().empty() ? "(unnamed)" : program.facts->module();
    if (const int uses = ++uses_of_name[name]; uses > 1) absl::StrAppend(&name, " #", uses);
    ranked.push_back({std::move(name), &program});
  }
  std::ranges::stable_sort(ranked, std::greater(),
                           [](const NamedProgram& one) { return one.memory().peak_bytes(); });
  return ranked;
}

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
    if (!facts.has_memory())
      diagnostics.Note("programs whose memory is unknown, because they have no buffer assignment");
  }
  return table;
}

Table BuffersTable(const std::vector<NamedProgram>& ranked) {
  Table table({.name = "buffers",
               .title = "Buffers at each program's peak",
               .description = "What is in a device's memory when a program uses the most, and the "
                              "line of code that makes it. A program's rows add up to its peak.",
               .columns = {{"module"},
                           {"name"},
                           {"kind"},
                           {"shape"},
                           {"bytes", Unit::kBytes},
                           {"percent", Unit::kPercent, true},
                           {"scope"},
                           {"location"}},
               .overview_rows = 5,
               .keys = {"module", "name"}});
  for (const NamedProgram& one : ranked) {
    for (const pb::ProgramFacts::Buffer& buffer : one.memory().buffers()) {
      table.AddRow(
          {one.name, buffer.name(),
           TextOrUnknown(absl::AsciiStrToLower(pb::ProgramFacts::Buffer::Kind_Name(buffer.kind()))),
           TextOrUnknown(buffer.shape()), buffer.bytes(),
           Percent(static_cast<double>(buffer.bytes()),
                   static_cast<double>(one.memory().peak_bytes())),
           TextOrUnknown(ScopeOf(buffer.op_name()).path), TextOrUnknown(buffer.location())});
    }
  }
  return table;
}

Table MemoryByScope(const std::vector<NamedProgram>& ranked) {
  Table table(
      {.name = "memory_by_scope",
       .title = "The peak by layer",
       .description = "The buffers at the peak of the largest program, summed by the scope of the "
                      "op that makes them. Those in no scope are summed by their kind.",
       .columns = {{"scope"}, {"kind"}, {"bytes", Unit::kBytes}, {"percent", Unit::kPercent}},
       .keys = {"scope", "kind"}});
  if (ranked.empty()) return table;
  const pb::ProgramFacts::Memory& memory = ranked.front().memory();
  using Key = std::pair<std::string, std::string>;
  std::map<Key, double> bytes;
  for (const pb::ProgramFacts::Buffer& buffer : memory.buffers()) {
    const std::string scope = ScopeOf(buffer.op_name()).path;
    const std::string kind =
        absl::AsciiStrToLower(pb::ProgramFacts::Buffer::Kind_Name(buffer.kind()));
    bytes[{scope, scope.empty() ? kind : ""}] += static_cast<double>(buffer.bytes());
  }
  std::vector<std::pair<Key, double>> rows(bytes.begin(), bytes.end());
  std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.second; });
  for (const auto& [key, sum] : rows)
    table.AddRow({TextOrUnknown(key.first), TextOrUnknown(key.second), sum,
                  Percent(sum, static_cast<double>(memory.peak_bytes()))});
  return table;
}

Table ScheduleTable(const std::vector<NamedProgram>& ranked) {
  Table table({.name = "program_memory",
               .title = "Memory over each program's schedule",
               .description =
                   "The most that is in use in each part of the largest programs, from their "
                   "first instruction to their last. Gaps between temporaries are left out.",
               .columns = {{"module"},
                           {"position_percent"},
                           {"bytes", Unit::kBytes},
                           {"temp_bytes", Unit::kBytes}},
               .keys = {"module", "position_percent"}});
  for (const NamedProgram& one : absl::MakeConstSpan(ranked).subspan(0, kProgramsWithSchedules)) {
    const pb::ProgramFacts::Memory& memory = one.memory();
    const int points = memory.temp_bytes_over_schedule_size();
    for (int i = 0; i < points; ++i) {
      const int64_t temporary = memory.temp_bytes_over_schedule(i);
      table.AddRow({one.name, 100.0 * i / std::max(points - 1, 1),
                    memory.peak_bytes() - memory.temp_bytes() + temporary, temporary});
    }
  }
  return table;
}

StackedChart ScheduleChart(const NamedProgram& one) {
  const pb::ProgramFacts::Memory& memory = one.memory();
  StackedChart chart = {.tag = "memory/program",
                        .title = absl::StrCat("Memory of ", one.name, ", which needs ",
                                              HumanBytes(static_cast<double>(memory.peak_bytes()))),
                        .x_label = "position in the program's schedule",
                        .x_unit = Unit::kPercent,
                        .y_unit = Unit::kBytes,
                        .layers = {{"arguments"}, {"outputs and constants"}, {"temporaries"}}};
  const int points = memory.temp_bytes_over_schedule_size();
  for (int i = 0; i < points; ++i) {
    chart.x.push_back(100.0 * i / (points - 1));
    chart.layers[0].values.push_back(static_cast<float>(memory.argument_bytes()));
    chart.layers[1].values.push_back(
        static_cast<float>(memory.peak_bytes() - memory.temp_bytes() - memory.argument_bytes()));
    chart.layers[2].values.push_back(static_cast<float>(memory.temp_bytes_over_schedule(i)));
  }
  return chart;
}

void AddProgramFindings(const std::vector<NamedProgram>& ranked,
                        absl::FunctionRef<std::optional<Finding>(const NamedProgram&)> find,
                        Report& report) {
  int found = 0;
  for (const NamedProgram& one : ranked) {
    std::optional<Finding> finding = find(one);
    if (!finding) continue;
    if (++found <= kMostProgramFindings) {
      report.findings.push_back(*std::move(finding));
    } else {
      report.diagnostics.Note(
          absl::StrCat("smaller programs that would also get the finding ", finding->code));
    }
  }
}

}  // namespace

void PresentPrograms(absl::Span<const ProgramRuns> programs,
                     std::optional<int64_t> device_memory_bytes, Report& report) {
  const std::vector<NamedProgram> ranked = RankPrograms(programs);
  report.tables.push_back(ProgramsTable(ranked, report.diagnostics));
  report.tables.push_back(BuffersTable(ranked));
  report.tables.push_back(MemoryByScope(ranked));
  report.tables.push_back(ScheduleTable(ranked));
  if (ranked.empty() || !ranked.front().facts().has_memory()) return;
  const NamedProgram& largest = ranked.front();
  report.figures.push_back({"program_peak_bytes", "Memory that the largest program needs",
                            Unit::kBytes, static_cast<double>(largest.memory().peak_bytes())});
  if (largest.memory().temp_bytes_over_schedule_size() > 1)
    report.charts.push_back(ScheduleChart(largest));
  AddProgramFindings(
      ranked,
      [&](const NamedProgram& one) {
        return FindOutOfMemory(one.name, one.memory(), device_memory_bytes);
      },
      report);
  AddProgramFindings(
      ranked, [](const NamedProgram& one) { return FindNoDonation(one.name, one.memory()); },
      report);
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

void PresentUntimedCollectives(absl::Span<const ProgramRuns> programs, Report& report) {
  Table table(CollectivesHeading());
  for (const NamedProgram& one : RankPrograms(programs)) {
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
