// The tracer's own report, which says what the positions in its records mean. The summary modes
// write it as a proto, the others as text.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "importers/tensor_tracer/model_names.h"

namespace tbforge::tensor_tracer {

inline constexpr absl::string_view kReportProtoPrefix = "tensor_tracer_report.report_pb";

struct TracerReport {
  std::string path;
  std::string mode;
  int64_t replicas = 0;
  std::vector<Signature> signatures;  // In summary mode only.
  std::vector<Tensor> tensors;        // The traced ones, by cache index.
  std::string graph_def;              // In the proto only.
};

// Whether a file that starts with `head` is a report proto.
bool IsReportProto(absl::string_view head);
absl::StatusOr<TracerReport> ParseReportProto(absl::string_view bytes);

// Takes the lines of one text report, each without its " [>>>TT>>>] " marker. Lines may repeat,
// as they do where two log handlers are installed.
class TextReportParser {
 public:
  // Whether the line belongs to a further report.
  bool StartsAnother(absl::string_view line) const;
  void AddLine(absl::string_view line);

  // An error if the report lacks the name of a traced tensor.
  absl::StatusOr<TracerReport> Finish() const;

 private:
  struct OpLine {
    std::string name;
    std::string type;
  };
  struct TensorLine {
    std::string name;
    std::vector<int64_t> consumers;
  };

  void AddListLine(absl::string_view line);

  std::string section_;
  std::string mode_;
  int64_t replicas_ = 0;
  std::optional<int64_t> traced_count_;
  std::map<int64_t, OpLine> ops_;
  std::map<int64_t, TensorLine> tensors_;
  std::map<int64_t, int64_t> tensor_by_cache_index_;
  std::map<std::string, std::string> trace_points_;
  absl::flat_hash_set<std::string> idle_ops_;
};

}  // namespace tbforge::tensor_tracer
