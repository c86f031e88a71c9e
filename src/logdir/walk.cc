#include "logdir/walk.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <deque>
#include <set>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "logdir/names.h"

namespace tbforge {
namespace {

namespace fs = std::filesystem;

class Walker {
 public:
  explicit Walker(Diagnostics& problems) : problems_(problems) {}

  Listing Walk(const fs::path& root) && {
    pending_.push_back(root);
    while (!pending_.empty()) {
      const fs::path folder = std::move(pending_.front());
      pending_.pop_front();
      Enter(folder);
    }
    std::ranges::sort(listing_.files, {}, &FoundFile::path);
    std::ranges::sort(listing_.output_folders);
    return std::move(listing_);
  }

 private:
  void Enter(const fs::path& folder) {
    struct stat facts = {};
    if (stat(folder.c_str(), &facts) != 0) return;
    if (!entered_.emplace(facts.st_dev, facts.st_ino).second) return;

    std::vector<fs::directory_entry> entries;
    std::error_code error;
    for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
      if (at->path().filename() == kManifestFile) {
        listing_.output_folders.push_back(folder);
        return;
      }
      entries.push_back(*at);
    }
    Complain(folder, "list the folder", error);
    std::ranges::sort(entries);
    for (const fs::directory_entry& entry : entries) Add(entry);
  }

  void Add(const fs::directory_entry& entry) {
    struct stat facts = {};
    if (stat(entry.path().c_str(), &facts) != 0) {
      return Complain(entry.path(), "read", {errno, std::generic_category()});
    }
    std::error_code error;
    if (S_ISREG(facts.st_mode)) {
      listing_.files.push_back({entry.path(), static_cast<uint64_t>(facts.st_size)});
    } else if (S_ISDIR(facts.st_mode) && entry.is_symlink(error)) {
      pending_.push_back(entry.path());  // Last, so that "latest" cannot displace "run_7".
    } else if (S_ISDIR(facts.st_mode)) {
      pending_.push_front(entry.path());
    }
  }

  void Complain(const fs::path& path, const char* action, std::error_code error) {
    // A running trainer removes files as we look, and a link may lead nowhere. Neither loses data.
    if (!error || error == std::errc::no_such_file_or_directory ||
        error == std::errc::too_many_symbolic_link_levels || error == std::errc::not_a_directory) {
      return;
    }
    problems_.Fail(absl::StrCat(path.string(), ": cannot ", action, ": ", error.message()));
  }

  Diagnostics& problems_;
  Listing listing_;
  std::deque<fs::path> pending_;
  std::set<std::pair<dev_t, ino_t>> entered_;
};

}  // namespace

Listing ListFolder(const fs::path& folder, Diagnostics& problems) {
  return Walker(problems).Walk(folder);
}

}  // namespace tbforge
