// Reads where the compiler put each value, from the text files of --xla_dump_to.
#pragma once

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "proto/hlo.pb.h"

namespace tbforge::hlo {

// Reads "-buffer-assignment.txt". Sizes from a damaged file would be too low, so any damage is an
// error, which has the line.
absl::Status ParseBufferAssignmentText(absl::string_view text, xla::BufferAssignment& assignment);

// Makes a heap trace of the temporaries from "-live-range.txt", or from the part of an older
// "-buffer-assignment.txt" that has the same form. Without such a part it adds nothing.
void AddHeapTraceFromLiveRanges(absl::string_view text, xla::BufferAssignment& assignment);

}  // namespace tbforge::hlo
