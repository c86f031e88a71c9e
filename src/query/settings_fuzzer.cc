// The options on a line of the query language, and its completions.
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "query/session.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace query = tbforge::query;
  const absl::string_view line(reinterpret_cast<const char*>(data), size);
  const std::vector<std::string> words = absl::StrSplit(line, ' ', absl::SkipEmpty());
  query::Settings settings;
  for (absl::Span<const std::string> rest = words; !rest.empty();) {
    TakeOption(rest, settings).IgnoreError();
  }
  DescribeSettings(settings);
  query::Completions(line, query::CostGraph());
  return 0;
}
