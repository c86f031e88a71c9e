// The FLOPs of an op from the shapes of its arguments, and the size of a collective.
#pragma once

#include "absl/strings/string_view.h"
#include "importers/chrome_trace/event.h"

namespace tbforge::kineto {

struct Work;

// Whether the op multiplies matrices itself. Those that only wrap such an op, as aten::linear
// does, would count twice.
bool IsProduct(absl::string_view op);

// The FLOPs are unknown where the trace lacks the shapes or the scalar arguments.
Work WorkOfProduct(absl::string_view op, const chrome_trace::Event& event);

// The kind is one of XLA's opcodes, or empty.
Work WorkOfCollective(absl::string_view name, const chrome_trace::Event& event);

}  // namespace tbforge::kineto
