#include "logdir/measured.h"

#include <utility>

namespace tbforge {

void Measured::Merge(Measured other) {
  inputs.insert(inputs.end(), other.inputs.begin(), other.inputs.end());
  unread.Merge(other.unread);
  may_be_passing |= other.may_be_passing;
  if (partial == nullptr) {
    partial = std::move(other.partial);
  } else if (other.partial != nullptr) {
    partial->Merge(std::move(other.partial));
  }
}

Report Measured::Finalize(const Options& options, WorkerPool& pool) const {
  Report report = partial != nullptr ? partial->Finalize(options, pool) : Report();
  report.kind = kind;
  report.name = name;
  report.inputs = inputs;
  report.diagnostics.Merge(unread);
  return report;
}

Options OptionsFor(absl::string_view kind, const Options& options) {
  Options relevant = options;
  if (kind != "xplane") relevant.one_capture = false;
  if (kind == "tensor_tracer") {
    relevant.flops_per_step = relevant.peak_flops = std::nullopt;
  } else {
    relevant.tracer_flags = relevant.tracer_report = "";
    relevant.tracer_flags_from_environment = false;
    relevant.first_step = std::nullopt;
  }
  return relevant;
}

Options Overlay(const Options& stored, const Options& given) {
  Options options = stored;
  if (given.max_tags != Options().max_tags) options.max_tags = given.max_tags;
  if (given.one_capture) options.one_capture = true;
  if (given.flops_per_step) options.flops_per_step = given.flops_per_step;
  if (given.peak_flops) options.peak_flops = given.peak_flops;
  if (given.first_step) options.first_step = given.first_step;
  if (!given.tracer_flags.empty() && !given.tracer_flags_from_environment) {
    options.tracer_flags = given.tracer_flags;
    options.tracer_flags_from_environment = false;
  }
  return options;
}

}  // namespace tbforge
