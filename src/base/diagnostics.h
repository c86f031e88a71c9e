#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"

namespace tbforge {

struct Diagnostic {
  std::string message;
  int64_t count = 0;
  bool is_failure = false;

  bool operator==(const Diagnostic&) const = default;
};

// What was inferred, skipped or lost, counted by message. Not safe for concurrent use: give each
// thread its own and merge them, in any order.
class Diagnostics {
 public:
  // Something a user should know about a result that is still whole. A count of 0 adds nothing.
  void Note(std::string message, int64_t count = 1) { Add({std::move(message), count, false}); }

  // Input was lost, so the result is partial and the command exits 3. The message names the file,
  // the place and the cause.
  void Fail(std::string message) { Add({std::move(message), 1, true}); }
  void FailIfError(const absl::Status& status);

  void Add(Diagnostic diagnostic);
  void Merge(const Diagnostics& other);

  bool has_failure() const;
  // Whether the system was at fault for a failure, so that another try may do better.
  bool is_transient() const { return is_transient_; }

  // Failures first, then by message.
  std::vector<Diagnostic> entries() const;

  bool operator==(const Diagnostics&) const = default;

 private:
  std::map<std::string, int64_t> failures_;
  std::map<std::string, int64_t> notes_;
  bool is_transient_ = false;
};

}  // namespace tbforge
