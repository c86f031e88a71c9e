#include "base/diagnostics.h"

namespace tbforge {

void Diagnostics::FailIfError(const absl::Status& status) {
  if (!status.ok()) Fail(std::string(status.message()));
  is_transient_ |= absl::IsUnavailable(status);
}

void Diagnostics::Add(Diagnostic diagnostic) {
  if (diagnostic.count == 0) return;
  (diagnostic.is_failure ? failures_ : notes_)[std::move(diagnostic.message)] += diagnostic.count;
}

void Diagnostics::Merge(const Diagnostics& other) {
  is_transient_ |= other.is_transient_;
  for (Diagnostic& diagnostic : other.entries()) Add(std::move(diagnostic));
}

bool Diagnostics::has_failure() const { return !failures_.empty(); }

std::vector<Diagnostic> Diagnostics::entries() const {
  std::vector<Diagnostic> all;
  all.reserve(failures_.size() + notes_.size());
  for (const auto& [message, count] : failures_) all.push_back({message, count, true});
  for (const auto& [message, count] : notes_) all.push_back({message, count, false});
  return all;
}

}  // namespace tbforge
