#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"

namespace tbforge {

class MappedFile;

// Bytes that are too many to hold: each call hands the same ones to the sink, piece by piece.
using PieceSink = absl::FunctionRef<void(absl::string_view piece)>;
using Content = absl::FunctionRef<void(PieceSink)>;

struct Digest {
  uint64_t size = 0;
  uint64_t xxh3 = 0;
};

Digest DigestOf(Content content);
Digest DigestOf(absl::string_view bytes);

// Hands the content to `sink`, and takes its digest on the way.
Digest PassOn(Content content, PieceSink sink);

// Whether `range`, a part of `file`, is the content. It keeps little of the file in memory.
bool Matches(const MappedFile& file, absl::string_view range, Content content);

}  // namespace tbforge
