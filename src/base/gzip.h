#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace tbforge {

// Takes the pieces of a stream in order. An error ends the stream.
using ByteSink = absl::FunctionRef<absl::Status(absl::string_view)>;

bool IsGzip(absl::string_view bytes);

// Inflates one or more gzip members, within the limits of base/limits.h.
absl::Status Inflate(absl::string_view packed, ByteSink sink);

// One gzip member without a name or time, so that equal input gives equal bytes. Members may be
// concatenated, which is how to write a stream piece by piece.
std::string Gzip(absl::string_view bytes, int level = 6);

}  // namespace tbforge
