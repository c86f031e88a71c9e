#include "compare/memory_changes.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "compare/op_changes.h"
#include "compare/rules.h"

namespace tbforge::compare {
namespace {

constexpr size_t kMostHolderFindings = 3;

// Hosts have other names in every job, so an allocator counts on the host where it was fullest.
Table PeakChanges(const Report& base, const Report& next) {
  using Peaks = std::array<std::optional<double>, 2>;
  std::map<absl::string_view, Peaks> by_allocator;
  for (const size_t side : {0, 1}) {
    const Table* table = (side == 0 ? base : next).FindTable("memory");
    for (size_t row = 0; table != nullptr && row < table->size(); ++row) {
      std::optional<double>& peak = by_allocator[table->At(row, "allocator").text()][side];
      peak = std::max(peak, table->At(row, "peak_bytes").number());
    }
  }
  std::vector<std::pair<absl::string_view, Peaks>> rows(by_allocator.begin(), by_allocator.end());
  std::ranges::stable_sort(rows, std::greater(), [](auto& row) {
    return row.second[1].value_or(0) - row.second[0].value_or(0);
  });
  Table table({.name = "memory_changes",
               .title = "Memory",
               .description = "The peak of each allocator, on the host where it was highest.",
               .columns = {{"allocator"},
                           {"base_bytes", Unit::kBytes},
                           {"new_bytes", Unit::kBytes},
                           {"delta_bytes", Unit::kBytes},
                           kChangePercent,
                           {"significant"}},
               .overview_rows = 4});
  for (const auto& [allocator, peaks] : rows) {
    const auto& [before, after] = peaks;
    if (before && after) {
      const Change change = {{*before}, {*after}};
      table.AddRow({allocator, before, after, change.delta(), change.percent(),
                    change.Exceeds(kMemoryThreshold)});
    } else {
      table.AddRow({allocator, before, after, Cell(), Cell(), Cell()});
    }
  }
  return table;
}

struct HolderChange : Change {
  absl::string_view location;
  absl::string_view op;
  absl::string_view kind;
};

// Two checkouts lie in different folders.
absl::string_view WithoutFolder(absl::string_view location) {
  return location.substr(location.find_last_of("/\\") + 1);
}

using Key = std::tuple<absl::string_view, absl::string_view, absl::string_view>;

// The lines that hold the highest peak of either side.
std::map<Key, HolderChange> HoldersByLine(const Report& base, const Report& next) {
  std::map<Key, HolderChange> by_line;
  for (const auto& [report, side] :
       {std::pair(&base, &Change::base), std::pair(&next, &Change::next)}) {
    const Table* table = report->FindTable("memory_holders");
    if (table == nullptr || table->size() == 0) return {};
    for (size_t row = 0; row < table->size() && table->At(row, "host") == table->At(0, "host") &&
                         table->At(row, "allocator") == table->At(0, "allocator");
         ++row) {
      const auto text = [&](absl::string_view column) { return table->At(row, column).text(); };
      HolderChange& change = by_line[{WithoutFolder(text("location")), text("op"), text("kind")}];
      (change.*side).value += table->At(row, "bytes").number().value_or(0);
      change.location = text("location");
      change.op = text("op");
      change.kind = text("kind");
    }
  }
  return by_line;
}

std::vector<HolderChange> MatchHolders(const Report& base, const Report& next) {
  // An edit moves lines. So within a function, those that are gone pair up with those that are new:
  // first the ones of equal size, and then the rest by size.
  std::vector<HolderChange> changes;
  std::map<Key, std::array<std::multimap<double, HolderChange, std::greater<>>, 2>> unpaired;
  for (const auto& [key, change] : HoldersByLine(base, next)) {
    const absl::string_view file = std::get<0>(key).substr(0, std::get<0>(key).rfind(':'));
    if (change.base.value > 0 && change.next.value > 0) {
      changes.push_back(change);
    } else {
      unpaired[{file, change.op, change.kind}][change.next.value > 0 ? 1 : 0].emplace(
          change.base.value + change.next.value, change);
    }
  }
  for (auto& [function, sides] : unpaired) {
    auto& [gone, added] = sides;
    for (const bool needs_equal_size : {true, false}) {
      for (auto& [bytes, change] : added) {
        const auto partner = needs_equal_size ? gone.find(bytes) : gone.begin();
        if (change.base.value == 0 && partner != gone.end())
          change.base = gone.extract(partner).mapped().base;
      }
    }
    for (const auto& side : sides) {
      for (const auto& [bytes, change] : side) changes.push_back(change);
    }
  }
  std::ranges::stable_sort(changes, std::greater(), &Change::delta);
  return changes;
}

void CompareHolders(const Report& base, const Report& next, Report& diff) {
  Table table({.name = "holder_changes",
               .title = "What holds the peak",
               .description = "The bytes of each line at the highest peak, the largest rise first.",
               .columns = {{"location"},
                           {"op"},
                           {"kind"},
                           {"base_bytes", Unit::kBytes},
                           {"new_bytes", Unit::kBytes},
                           {"delta_bytes", Unit::kBytes},
                           {"significant"}},
               .overview_rows = 5});
  const std::vector<HolderChange> changes = MatchHolders(base, next);
  Change peak;
  for (const HolderChange& change : changes) {
    peak.base.value += change.base.value;
    peak.next.value += change.next.value;
  }
  const Threshold threshold = {
      kMemoryThreshold.factor,
      std::max(kMemoryThreshold.floor, kLeastShareOfPeak * peak.base.value)};
  const bool has_grown = peak.delta() > 0 && peak.Exceeds(kMemoryThreshold);
  for (const HolderChange& change : changes) {
    const bool is_significant = change.Exceeds(threshold);
    table.AddRow({TextOrUnknown(change.location), TextOrUnknown(change.op),
                  TextOrUnknown(change.kind), change.base.value, change.next.value, change.delta(),
                  is_significant});
    if (!has_grown || !is_significant || change.delta() < 0 || table.size() > kMostHolderFindings)
      continue;
    const bool has_both = !change.location.empty() && !change.op.empty();
    const std::string place = absl::StrCat(change.location, has_both ? " in " : "", change.op);
    diff.findings.push_back(kMoreMemory.Raise(
        {.severity = Severity::kWarning,
         .message = absl::StrCat("At the peak, the ", change.kind.empty() ? "memory" : change.kind,
                                 place.empty() ? "" : " of ", place, " went ",
                                 change.Describe(Unit::kBytes), "."),
         .subject = std::string(change.op),
         .location = std::string(change.location)}));
  }
  diff.tables.push_back(std::move(table));
}

}  // namespace

void CompareMemory(const Report& base, const Report& next, Report& diff) {
  diff.tables.push_back(PeakChanges(base, next));
  CompareHolders(base, next, diff);
}

}  // namespace tbforge::compare
