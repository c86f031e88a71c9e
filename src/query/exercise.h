// For fuzzers.
#pragma once

#include <sstream>

#include "query/advise.h"
#include "query/writers.h"

namespace tbforge::query {

// Takes a graph through every view and writer, in memory.
inline void Exercise(const CostGraph& graph) {
  std::ostringstream out;
  Diagnostics diagnostics;
  Settings settings = {.max_depth = 50, .order_by = kMicros};
  settings.select.set();
  for (const View view : {View::kScope, View::kGraph, View::kCode, View::kOp}) {
    settings.step = view == View::kGraph && !graph.steps.empty() ? *graph.steps.begin() : -1;
    const Hierarchy hierarchy(graph, view);
    const Result result = Evaluate(graph, hierarchy, settings);
    WriteText(result, out, diagnostics);
    WriteJson(result, out, diagnostics);
    if (view != View::kOp) WriteTimeline(result, out);
    if (view == View::kCode) WritePprof(result, kMicros, out);
  }
  WriteAdviceText(Advise(graph), out);
}

}  // namespace tbforge::query
