#include "logdir/formats.h"

#include <vector>

namespace tbforge {

absl::Span<const Format* const> AllFormats() {
  static const std::vector<const Format*> formats = {};
  return formats;
}

}  // namespace tbforge
