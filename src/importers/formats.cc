#include "importers/formats.h"

#include <algorithm>
#include <vector>

#include "absl/strings/string_view.h"
#include "importers/debugger_v2/format.h"
#include "importers/hlo_profile/findings.h"
#include "importers/hlo_profile/format.h"
#include "importers/kineto/format.h"
#include "importers/step_trace/format.h"
#include "importers/tensor_tracer/format.h"
#include "importers/tfprof/format.h"
#include "importers/torch_snapshot/format.h"
#include "importers/trace_json/format.h"
#include "importers/xla_dump/format.h"
#include "importers/xplane/format.h"

namespace tbforge {

absl::Span<const Format* const> AllFormats() {
  static const std::vector<const Format*> formats = {
      &xplane::GetFormat(),        &kineto::GetFormat(),          &trace_json::GetFormat(),
      &xla_dump::GetFormat(),      &torch_snapshot::GetFormat(),  &debugger_v2::GetFormat(),
      &step_trace::GetJaxFormat(), &step_trace::GetTorchFormat(), &tensor_tracer::GetFormat(),
      &tfprof::GetFormat(),        &hlo_profile::GetFormat(),
  };
  return formats;
}

const Format* FindFormat(absl::string_view kind) {
  for (const Format* format : AllFormats()) {
    if (format->kind() == kind) return format;
  }
  return nullptr;
}

Rules RulesOfHloProfiles() { return hlo_profile::AllRules(); }

OptionSpecs AllOptions() {
  OptionSpecs all;
  for (const Format* format : AllFormats()) {
    for (const OptionSpec* option : format->options()) {
      if (std::ranges::count(all, option) == 0) all.push_back(option);
    }
  }
  all.push_back(&kMaxTags);
  return all;
}

Options OptionsFor(absl::string_view kind, const Options& options) {
  const Format* format = FindFormat(kind);
  OptionSpecs relevant = format != nullptr ? format->options() : OptionSpecs();
  relevant.push_back(&kMaxTags);
  return options.Only(relevant);
}

}  // namespace tbforge
