// Loads tfprof's files for `tbforge query`, from a PATH or from tfprof's own flags.
#pragma once

#include "cost_graph/loader.h"

namespace tbforge::tfprof {

const cost_graph::Loader& GetLoader();

}  // namespace tbforge::tfprof
