// A Report as the blobs that the tbforge tab of TensorBoard shows. docs/plugin.md has their layout.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "base/worker_pool.h"
#include "report/report.h"

namespace tbforge::tensorboard {

struct Blob {
  std::string tag;
  std::string bytes;
  absl::string_view tail;  // Further bytes, too many to copy out of the Report.
};

// The overview lists the others, since a running TensorBoard keeps serving blobs that a republished
// run no longer has. It comes last, so that what it lists is loaded. A trend has no kind or blobs.
std::vector<Blob> MakeBlobs(const Report& report, WorkerPool& pool);

// An overview that holds its tables whole and lists no other blob. The tab gets a comparison so.
std::string MakeWholeBlob(const Report& report);

}  // namespace tbforge::tensorboard
