// Measures one program of a dump folder.
#pragma once

#include "absl/status/statusor.h"
#include "base/diagnostics.h"
#include "proto/program.pb.h"
#include "report/format.h"

namespace tbforge::xla_dump {

// The proto is read if there is one, and otherwise the text files.
absl::StatusOr<pb::DumpedPrograms> ReadProgram(const Part& files, Diagnostics& diagnostics);

}  // namespace tbforge::xla_dump
