// Reads a compiled program from XLA's text form, as --xla_dump_to writes it.
#pragma once

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "proto/hlo.pb.h"

namespace tbforge::hlo {

// Damage costs the instruction in which it lies. The first is returned, with its line.
absl::Status ParseModuleText(absl::string_view text, xla::Module& module);

}  // namespace tbforge::hlo
