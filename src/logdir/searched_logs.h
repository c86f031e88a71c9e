// Remembers the large logs that held no input, so that only what is appended is searched again.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <string>

#include "proto/report.pb.h"

namespace tbforge {

// It is safe for concurrent use.
class SearchedLogs {
 public:
  // A log is named by its path below `root`. `file` holds an earlier record, if there is one.
  SearchedLogs(std::filesystem::path root, std::filesystem::path file, bool is_fresh);

  // How many leading bytes of the log are known to hold nothing. `descriptor` is open on it.
  uint64_t EmptyBytes(const std::filesystem::path& log, int descriptor, uint64_t size,
                      int64_t modified_ns);
  void NoteEmpty(const std::filesystem::path& log, int descriptor, uint64_t size,
                 int64_t modified_ns);

  // Writes the logs that were noted since the last call, if they differ from the record. A failure
  // only costs time, so it is not reported.
  void Save();

 private:
  using Logs = std::map<std::string, pb::SearchedLogs::Log>;

  const std::filesystem::path root_;
  const std::filesystem::path file_;
  std::mutex mutex_;
  Logs known_;
  std::set<std::string> noted_;
};

}  // namespace tbforge
