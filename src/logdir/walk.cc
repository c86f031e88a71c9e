#include "logdir/walk.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <deque>
#include <filesystem>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/string_view.h"
#include "base/publish.h"
#include "logdir/names.h"

namespace tbforge {
namespace {

namespace fs = std::filesystem;

// It reads folders itself, since std::filesystem takes several times as long for each entry.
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
    std::ranges::sort(listing_.output_folders);
    return std::move(listing_);
  }

 private:
  void Enter(const fs::path& folder) {
    DIR* stream = opendir(folder.c_str());
    if (stream == nullptr) return Complain(folder, "list the folder");
    const absl::Cleanup closer = [stream] { closedir(stream); };
    struct stat facts = {};
    if (fstat(dirfd(stream), &facts) != 0 || !entered_.emplace(facts.st_dev, facts.st_ino).second)
      return;

    std::vector<std::pair<std::string, unsigned char>> entries;
    errno = 0;
    while (const dirent* entry = readdir(stream)) {
      const absl::string_view name = entry->d_name;
      if (name == kManifestFile) return listing_.output_folders.push_back(folder);
      if (name != "." && name != "..") entries.emplace_back(name, entry->d_type);
      errno = 0;
    }
    if (errno != 0) Complain(folder, "list the folder");
    std::ranges::sort(entries);
    ListedFolder listed = {folder};
    for (auto& [name, type] : entries) Add(dirfd(stream), std::move(name), type, listed);
    if (!listed.file_names.empty()) listing_.folders.push_back(std::move(listed));
  }

  void Add(int folder, std::string name, unsigned char type, ListedFolder& listed) {
    struct stat facts = {};
    if (type == DT_UNKNOWN && fstatat(folder, name.c_str(), &facts, AT_SYMLINK_NOFOLLOW) == 0)
      type = IFTODT(facts.st_mode);
    const bool is_link = type == DT_LNK;
    if (is_link || type == DT_UNKNOWN) {
      if (fstatat(folder, name.c_str(), &facts, 0) != 0)
        return Complain(listed.path / name, "read");
      type = IFTODT(facts.st_mode);
    }
    if (type == DT_REG) {
      listed.file_names.push_back(std::move(name));
    } else if (type == DT_DIR && is_link) {
      pending_.push_back(listed.path / name);  // Last, so that "latest" cannot displace "run_7".
    } else if (type == DT_DIR) {
      pending_.push_front(listed.path / name);
    }
  }

  void Complain(const fs::path& path, absl::string_view action) {
    if (!MeansNothingIsThere(errno)) problems_.FailIfError(FileError(path, action));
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

bool MeansNothingIsThere(int error_number) {
  return error_number == ENOENT || error_number == ELOOP || error_number == ENOTDIR;
}

}  // namespace tbforge
