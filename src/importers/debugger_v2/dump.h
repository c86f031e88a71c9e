// The files of one run of TensorFlow's debugger.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "base/diagnostics.h"
#include "base/records.h"
#include "google/protobuf/message_lite.h"

namespace tbforge::debugger_v2 {

struct File {
  std::string path;
  absl::string_view bytes;
  // It is told of bytes that have been read, and need not stay in memory.
  std::function<void(absl::string_view)> release = [](absl::string_view /*bytes*/) {};
};

// Further hosts of a job add only traces.
struct Dump {
  File source_files;
  File stack_frames;
  File graphs;
  File executions;
  std::vector<File> traces;
};

// Walks the records of a file, and reports what is lost of it.
class Records {
 public:
  Records(const File& file, Diagnostics& diagnostics)
      : file_(&file), diagnostics_(&diagnostics), reader_(file.bytes) {}

  bool Next(absl::string_view& payload);

  // Passes over records that are not such a message.
  bool NextMessage(google::protobuf::MessageLite& message);

  void FailAtRecord(absl::string_view cause) const;

 private:
  const File* file_;
  Diagnostics* diagnostics_;
  RecordReader reader_;
  size_t released_ = 0;
};

}  // namespace tbforge::debugger_v2
