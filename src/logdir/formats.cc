#include "logdir/formats.h"

#include <vector>

#include "tensor_tracer/format.h"
#include "xplane/format.h"

namespace tbforge {

absl::Span<const Format* const> AllFormats() {
  static const std::vector<const Format*> formats = {
      &xplane::GetFormat(),
      &tensor_tracer::GetFormat(),
  };
  return formats;
}

}  // namespace tbforge
