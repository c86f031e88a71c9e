#include "importers/kineto/nesting.h"

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace tbforge::kineto {

Nesting::Nesting(Events& events) : events_(events), locations_(events.names.size()) {
  for (size_t i = 0; i < locations_.size(); ++i) {
    const Name& name = events.names[i];
    if (name.role == Role::kPythonCall && name.frame.kind == profile::CodeFrame::kFunction)
      locations_[i] = events.texts.Keep(absl::StrCat(name.frame.file, ":", name.frame.line));
  }
  // Several forward ops share a number, and the last to start made the node.
  absl::flat_hash_map<int64_t, std::pair<int64_t, Layer>> makers;
  for (const auto& [key, thread] : events.threads) {
    Walk(thread,
         [&](const HostEvent& event, const HostEvent* /*parent*/, const Surroundings& around) {
           if (!events.names[event.name].is_op || event.id == kNoId || event.is_backward) return;
           if (auto& maker = makers[event.id]; event.start >= maker.first)
             maker = {event.start, around.layer};
         });
  }
  makers_ = std::move(makers);
}

absl::string_view Nesting::Joined(absl::string_view scope, absl::string_view name) {
  // A damaged trace can nest without end, and each level would copy the path above it.
  constexpr size_t kLongestScope = 4096;
  if (scope.size() + name.size() > kLongestScope) return scope;
  const auto [entry, is_new] = joined_.try_emplace({scope.data(), name.data()});
  if (is_new)
    entry->second = events_.texts.Keep(absl::StrCat(scope, scope.empty() ? "" : "/", name));
  return entry->second;
}

void Nesting::EnterBackward(const HostEvent& node, Surroundings& around) const {
  const auto maker = makers_.find(node.id);
  around.layer =
      maker != makers_.end() ? maker->second.second : Layer{.location = around.layer.location};
  around.is_backward = true;
  around.is_recomputed = false;
}

void Nesting::Enter(const HostEvent& event, Surroundings& around) {
  const Name& name = events_.names[event.name];
  Layer& layer = around.layer;
  if (name.is_op) around.op = &event;
  if (name.role == Role::kBackwardNode || (event.is_backward && !around.is_backward))
    EnterBackward(event, around);
  // Without modules, only the reentrant form of checkpointing can be told.
  if (name.is_op && event.is_backward)
    around.is_recomputed = name.text == "CheckpointFunctionBackward";
  switch (name.role) {
    case Role::kModule:
      // A module that checkpointing runs again within the backward pass is forward work.
      layer = {Joined(layer.is_module && !around.is_backward ? layer.scope : "", name.text),
               layer.location, true};
      around.is_recomputed |= std::exchange(around.is_backward, false);
      break;
    case Role::kLoader:
      around.is_loading = true;
      [[fallthrough]];
    case Role::kUserAnnotation:
    case Role::kOptimizerStep:
      if (!layer.is_module && !around.is_backward) layer.scope = Joined(layer.scope, name.text);
      break;
    case Role::kCompilation:
    case Role::kCompilerPhase:
      around.is_compiling = true;
      break;
    case Role::kPythonCall:
      if (!locations_[event.name].empty()) layer.location = locations_[event.name];
      break;
    case Role::kProduct:
      around.product = &event;
      break;
    case Role::kCollectiveLaunch:
      if (around.collective == nullptr || (events_.works[event.work].bytes &&
                                           events_.works[around.collective->work].group_size == 0))
        around.collective = &event;
      break;
    default:
      break;
  }
}

void Nesting::Walk(const Thread& thread, Visit visit) {
  struct Open {
    int64_t end;
    const HostEvent* parent;
    Surroundings around;
  };
  std::vector<Open> open = {{INT64_MAX, nullptr, {}}};
  for (const HostEvent& event : thread.events) {
    const Role role = events_.names[event.name].role;
    const bool is_python = role == Role::kPythonCall || role == Role::kModule;
    // An annotation begins within the Python call that enters it, and outlasts that call.
    const auto has_ended = [&](const Open& last) {
      return last.end <= event.start ||
             (!is_python && last.end < event.end && open[open.size() - 2].parent == last.parent);
    };
    while (open.size() > 1 && has_ended(open.back())) open.pop_back();
    Surroundings around = open.back().around;
    const HostEvent* parent = open.back().parent;
    Enter(event, around);
    visit(event, parent, around);
    if (event.end > event.start) open.push_back({event.end, is_python ? parent : &event, around});
  }
}

}  // namespace tbforge::kineto
