#pragma once

#include "report/format.h"

namespace tbforge::hlo_profile {

// A source is a text file, gzipped or not, with a report anywhere in it.
const Format& GetFormat();

}  // namespace tbforge::hlo_profile
