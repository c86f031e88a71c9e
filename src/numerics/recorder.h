// What an importer knows about how a trace was recorded, in its framework's words.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace tbforge::numerics {

struct Recorder {
  std::string method;    // It ends the subtitle: "traced in norm mode".
  std::string headline;  // If it is set, it is the whole subtitle.
  // If the values are those of a sample of each tensor, this sentence says what that may hide.
  std::string sample_caveat;
  // If the recorder can miss a NaN whatever it records, this clause says why.
  std::string blind_spot;

  // What to try when an op of this type is the first to go bad.
  absl::string_view (*advice_for_op)(absl::string_view op_type) = nullptr;
  std::string advice_on_overflow;    // How to tell an infinite element from an overflowed sum.
  std::string advice_on_blind_spot;  // How to record so that every NaN shows.

  bool is_sample() const { return !sample_caveat.empty(); }
};

}  // namespace tbforge::numerics
