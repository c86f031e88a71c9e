// Early returns for absl::Status and absl::StatusOr.
#pragma once

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

#define RETURN_IF_ERROR(expression)                                           \
  do {                                                                        \
    if (absl::Status returned_status = (expression); !returned_status.ok()) { \
      return returned_status;                                                 \
    }                                                                         \
  } while (false)

#define TBFORGE_JOIN_TOKENS(a, b) a##b
#define TBFORGE_JOIN(a, b) TBFORGE_JOIN_TOKENS(a, b)

// ASSIGN_OR_RETURN(const MappedFile file, MappedFile::Open(path));
// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define ASSIGN_OR_RETURN(target, expression)                    \
  auto TBFORGE_JOIN(result_, __LINE__) = (expression);          \
  if (!TBFORGE_JOIN(result_, __LINE__).ok()) {                  \
    return std::move(TBFORGE_JOIN(result_, __LINE__)).status(); \
  }                                                             \
  target = *std::move(TBFORGE_JOIN(result_, __LINE__))
// NOLINTEND(bugprone-macro-parentheses)
