#pragma once

#include "absl/types/span.h"
#include "report/format.h"
#include "report/rule.h"

namespace tbforge {

// Every input format, in the order in which they are offered the files under a PATH.
absl::Span<const Format* const> AllFormats();
// Null if there is no format of this kind.
const Format* FindFormat(absl::string_view kind);

// The rules of the one format whose findings no shared analysis raises.
Rules RulesOfHloProfiles();

// The options of all formats and those that they share, each once.
OptionSpecs AllOptions();
// Those of `options` that can change a source of this kind.
Options OptionsFor(absl::string_view kind, const Options& options);

}  // namespace tbforge
