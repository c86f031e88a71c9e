// The two kinds of line that matter in a report. Whatever a logger put before them is passed over.
#pragma once

#include <optional>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "proto/hlo_profile.pb.h"

namespace tbforge::hlo_profile {

// Part of the header in every dialect.
inline constexpr absl::string_view kHeaderMark = "xecution profile";

// Beyond any real figure, and small enough that sums and products stay finite.
inline constexpr double kLargestFigure = 1e30;

struct Header {
  absl::string_view prefix;
  absl::string_view computation;
};

// "Execution profile for <name>: (79.7 us @ f_nom)" or "HLO execution profile: (9 us @ f_nom)"
std::optional<Header> ParseHeader(absl::string_view line);

// Where "<n> cycles (<share>%" starts, or npos if the line is no row.
size_t FindRow(absl::string_view line);

// Reads the cells from there on, by their units, and leaves the last one in `text`: the
// instruction, or "[total]".
absl::Status ParseRow(absl::string_view& text, pb::HloLog::Row& row);

// "%add.5 = f32[8]{0} add(f32[8]{0} %a, f32[8]{0} %b), metadata={...}". False if the text is cut
// short, in which case what precedes the cut is still filled in.
bool ParseInstruction(absl::string_view text, pb::HloLog::Instruction& instruction);

}  // namespace tbforge::hlo_profile
