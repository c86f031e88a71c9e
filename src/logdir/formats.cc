#include "logdir/formats.h"

#include <vector>

#include "hlo_profile/format.h"
#include "tensor_tracer/format.h"
#include "tfprof/format.h"
#include "xplane/format.h"

namespace tbforge {

absl::Span<const Format* const> AllFormats() {
  static const std::vector<const Format*> formats = {
      &xplane::GetFormat(),
      &tensor_tracer::GetFormat(),
      &tfprof::GetFormat(),
      &hlo_profile::GetFormat(),
  };
  return formats;
}

}  // namespace tbforge
