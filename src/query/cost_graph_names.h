// Queries are all about the cost graph, so they use its names without their namespace.
#pragma once

#include "cost_graph/cost_graph.h"

namespace tbforge::query {

using namespace cost_graph;

}  // namespace tbforge::query
