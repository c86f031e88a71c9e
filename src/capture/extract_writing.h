// Writes the labels and rows of a pb::HostExtract.

#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "base/intervals.h"
#include "proto/timeline_extract.pb.h"

namespace tbforge::profile {

std::string FitLabel(absl::string_view text);

// Lists each text and label of an extract once, after those that it already has.
class ExtractLabels {
 public:
  explicit ExtractLabels(pb::HostExtract& extract) : extract_(extract) {}

  void Reserve(size_t labels) { index_of_label_.reserve(labels); }

  // A name, kind, scope, placement, module and detail.
  uint32_t Of(const std::array<absl::string_view, 6>& texts);

  // The steps of that, for a caller that knows which of its texts are new.
  uint32_t IndexOf(absl::string_view text);
  uint32_t AddText(absl::string_view text);
  uint32_t OfIndices(const std::array<uint32_t, 6>& indices);

 private:
  pb::HostExtract& extract_;
  // The keys view the extract, or `unfit_` where that has them shortened or repaired.
  absl::flat_hash_map<absl::string_view, uint32_t> index_of_text_;
  std::deque<std::string> unfit_;
  absl::flat_hash_map<std::array<uint32_t, 6>, uint32_t> index_of_label_;
};

class RowWriter {
 public:
  RowWriter(const Interval& window, pb::HostExtract::Row::Content content, uint32_t lane,
            pb::HostExtract::Row& row)
      : start_(window.start), row_(row) {
    row.set_lane(lane);
    row.set_content(content);
  }

  // The spans must lie in the window, and come in order.
  void Add(const Interval& span, uint32_t label, int64_t count = 1);

 private:
  const int64_t start_;
  pb::HostExtract::Row& row_;
  int64_t last_ns_ = 0;
};

}  // namespace tbforge::profile
