// The folder that XLA fills under --xla_dump_to. It is written while programs compile, so it
// survives an out-of-memory error, which leaves no profile.
#pragma once

#include "report/format.h"

namespace tbforge::xla_dump {

// A source is a folder, and a part is the files of one program in it.
const Format& GetFormat();

}  // namespace tbforge::xla_dump
