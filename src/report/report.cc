#include "report/report.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <functional>
#include <iterator>
#include <limits>
#include <numeric>
#include <utility>
#include <variant>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/types/span.h"

namespace tbforge {

absl::string_view SeverityName(Severity severity) {
  switch (severity) {
    case Severity::kError:
      return "error";
    case Severity::kWarning:
      return "warning";
    case Severity::kInfo:
      break;
  }
  return "info";
}

std::vector<Histogram::Bucket> MakeBuckets(absl::Span<const double> values, int max_buckets) {
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    low = std::min(low, value);
    high = std::max(high, value);
  }
  if (low > high) return {};
  const double width = high / max_buckets - low / max_buckets;  // high - low may overflow.
  const int count = width > 0 ? max_buckets : 1;
  std::vector<Histogram::Bucket> buckets;
  buckets.reserve(count);
  for (int i = 0; i < count; ++i) {
    buckets.push_back({low + i * width, i + 1 == count ? high : low + (i + 1) * width});
  }
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    const double place = count == 1 ? 0 : std::min((value - low) / width, count - 1.0);
    ++buckets[static_cast<size_t>(place)].count;
  }
  return buckets;
}

std::vector<Tree::Node> NestPaths(
    absl::Span<const std::pair<absl::string_view, double>> self_by_path, char separator) {
  struct Branch {
    absl::string_view label;
    uint32_t parent = 0;
    int depth = -1;
    double self = 0;
    double total = 0;
  };
  std::vector<Branch> branches(1);
  absl::flat_hash_map<std::pair<uint32_t, absl::string_view>, uint32_t> child_of;
  child_of.reserve(self_by_path.size());
  std::vector<uint32_t> last_path;  // Neighbouring paths mostly begin alike.
  for (const auto& [path, self] : self_by_path) {
    uint32_t at = 0;
    for (const absl::string_view label : absl::StrSplit(path, separator)) {
      const int depth = branches[at].depth + 1;
      if (depth == std::ssize(last_path) || branches[last_path[depth]].label != label) {
        const auto [child, is_new] = child_of.try_emplace({at, label}, branches.size());
        if (is_new) branches.push_back({label, at, depth});
        last_path.resize(depth);
        last_path.push_back(child->second);
      }
      at = last_path[depth];
      branches[at].total += self;
    }
    branches[at].self += self;
  }

  // The children of each branch lie together.
  std::vector<uint32_t> starts(branches.size() + 1);
  for (size_t i = 1; i < branches.size(); ++i) ++starts[branches[i].parent];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<uint32_t> children(branches.size() - 1);
  for (uint32_t i = 1; i < branches.size(); ++i) children[--starts[branches[i].parent]] = i;

  std::vector<Tree::Node> nodes;
  nodes.reserve(children.size());
  for (std::vector<uint32_t> pending = {0}; !pending.empty();) {
    const uint32_t at = pending.back();
    pending.pop_back();
    const auto own = absl::MakeSpan(children).subspan(starts[at], starts[at + 1] - starts[at]);
    std::ranges::sort(own, {},
                      [&](uint32_t child) { return std::pair(branches[child].total, ~child); });
    pending.insert(pending.end(), own.begin(), own.end());
    const Branch& branch = branches[at];
    if (at != 0)
      nodes.push_back({std::string(branch.label), branch.depth, branch.self, branch.total});
  }
  return nodes;
}

void Report::Append(Report part) {
  const auto append = [&](auto list) {
    std::ranges::move(std::exchange(part.*list, {}), std::back_inserter(this->*list));
  };
  if (!part.usage_error.empty()) usage_error = std::move(part.usage_error);
  append(&Report::findings);
  append(&Report::figures);
  append(&Report::tables);
  append(&Report::trees);
  append(&Report::series);
  append(&Report::histograms);
  append(&Report::charts);
  append(&Report::rooflines);
  append(&Report::heat_maps);
  files.merge(std::exchange(part.files, {}));
  diagnostics.Merge(std::exchange(part.diagnostics, {}));
  assert(part == Report());
}

void Report::LocateEvidence() {
  for (Finding& finding : findings) {
    Evidence& evidence = finding.evidence;
    const Table* table = FindTable(evidence.table);
    if (table == nullptr || evidence.row_key.empty()) continue;
    for (size_t row = 0; row < table->size() && !evidence.row; ++row) {
      const auto matches = [&](const auto& wanted) {
        const Cell cell = table->At(row, wanted.first);
        if (const auto* truth = std::get_if<bool>(&cell.value()))
          return *truth == (wanted.second == "true");
        const auto* whole = std::get_if<int64_t>(&cell.value());
        return whole != nullptr ? absl::StrCat(*whole) == wanted.second
                                : cell.text() == wanted.second;
      };
      if (std::ranges::all_of(evidence.row_key, matches)) evidence.row = row;
    }
  }
}

const Table* Report::FindTable(absl::string_view table_name) const {
  for (const Table& table : tables) {
    if (table.name() == table_name) return &table;
  }
  return nullptr;
}

std::optional<double> Report::FindFigure(absl::string_view figure_name) const {
  for (const Figure& figure : figures) {
    if (figure.name == figure_name) return figure.value;
  }
  return std::nullopt;
}

}  // namespace tbforge
