// TENSOR_TRACER_FLAGS, read as the tracer reads it, quirks included, so that the very string used
// for training means the same here.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/content.h"
#include "base/diagnostics.h"
#include "importers/tensor_tracer/model_names.h"
#include "re2/re2.h"
#include "report/options.h"

namespace re2 {
class RE2;
}

namespace tbforge::tensor_tracer {

class OpFilter {
 public:
  // Takes the value of one of the four flags such as "excluded_opnames".
  absl::Status AddPatterns(absl::string_view flag, absl::string_view patterns, Diagnostics& notes);
  void SetRange(absl::string_view range);

  bool is_empty() const { return patterns_.empty() && !range_; }

  // Whether the tracer would trace it. A tensor stays if that depends on something unknown.
  bool Keeps(const Tensor& tensor) const;

  // Notes each inclusion pattern that matches none of `tensors`, which is likely a typing error.
  void NoteIdlePatterns(const std::vector<Tensor>& tensors, Diagnostics& notes) const;

 private:
  struct Pattern {
    std::string flag;
    bool includes = false;
    bool is_on_type = false;
    std::shared_ptr<const re2::RE2> regex;  // Null if only Python understands it.

    absl::string_view Subject(const Tensor& tensor) const;
    std::optional<bool> Matches(const Tensor& tensor) const;
  };

  std::vector<Pattern> patterns_;
  std::optional<std::pair<int64_t, int64_t>> range_;  // Both ends included.
};

struct Flags {
  std::string origin;  // "--tracer-flags" or "TENSOR_TRACER_FLAGS in the environment".
  std::string mode;    // Empty if there are no flags.
  std::string trace_dir;
  std::string report_file;
  std::vector<Signature> signatures;  // Empty unless the flag is there.
  bool is_per_core = false;
  OpFilter filter;
  Diagnostics notes;  // What the tracer would pass over in silence.
};

// InvalidArgument for what the tracer would refuse.
absl::StatusOr<Flags> ParseFlags(const Options& options);

}  // namespace tbforge::tensor_tracer
