// What plugin_meta/catalogue says about tags.
#pragma once

#include <string>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "report/report.h"

namespace tbforge::tensorboard {

// Markdown, from the entry for this very tag or else its longest family. Empty if there is none.
std::string DescribeTag(absl::string_view tag);

// A serialized Layout with the charts that show any of `series`. Empty if there is none.
std::string LayoutFor(absl::Span<const Series> series);

}  // namespace tbforge::tensorboard
