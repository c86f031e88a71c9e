#include "logdir/analyze.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "base/status.h"

namespace tbforge {

void Measured::Merge(Measured other) {
  inputs.insert(inputs.end(), other.inputs.begin(), other.inputs.end());
  unread.Merge(other.unread);
  if (partial == nullptr) {
    partial = std::move(other.partial);
  } else if (other.partial != nullptr) {
    partial->Merge(std::move(other.partial));
  }
}

Report Measured::Finalize(const Options& options) const {
  Report report = partial != nullptr ? partial->Finalize(options) : Report();
  report.kind = kind;
  report.name = name;
  report.inputs = inputs;
  report.diagnostics.Merge(unread);
  return report;
}

Measured ReadSource(const FoundSource& found, const ReadContext& context) {
  Measured all = {std::string(found.format->kind()), found.source.name, found.Inputs()};
  std::mutex mutex;
  context.pool.ForEach(found.source.parts.size(), [&](size_t index) {
    auto partial = found.format->Read(found.source.parts[index], context);
    Measured one;
    one.unread.FailIfError(partial.status());
    if (partial.ok()) one.partial = *std::move(partial);
    const std::lock_guard lock(mutex);
    all.Merge(std::move(one));
  });
  return all;
}

bool Analysis::has_failure() const {
  return problems.has_failure() || std::ranges::any_of(reports, [](const Report& report) {
           return report.diagnostics.has_failure();
         });
}

absl::StatusOr<Analysis> Analyze(absl::Span<const std::string> paths, const ReadContext& context) {
  ASSIGN_OR_RETURN(Discovery discovery, Discover(paths, context.options));
  Analysis analysis = {.problems = std::move(discovery.problems)};
  analysis.reports.resize(discovery.sources.size());
  context.pool.ForEach(discovery.sources.size(), [&](size_t index) {
    analysis.reports[index] =
        ReadSource(discovery.sources[index], context).Finalize(context.options);
  });
  if (analysis.reports.empty()) analysis.empty_paths.assign(paths.begin(), paths.end());
  return analysis;
}

}  // namespace tbforge
