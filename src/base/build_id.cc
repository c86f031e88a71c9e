#include "base/build_id.h"

#include <link.h>

#include <algorithm>
#include <cstring>

#include "absl/strings/escaping.h"
#include "absl/strings/string_view.h"

namespace tbforge {
namespace {

absl::string_view FindBuildIdNote(absl::string_view notes) {
  const auto padded = [](size_t size) { return (size + 3) / 4 * 4; };
  ElfW(Nhdr) header;
  while (notes.size() >= sizeof header) {
    std::memcpy(&header, notes.data(), sizeof header);
    notes.remove_prefix(std::min(sizeof header + padded(header.n_namesz), notes.size()));
    if (header.n_type == NT_GNU_BUILD_ID) return notes.substr(0, header.n_descsz);
    notes.remove_prefix(std::min(padded(header.n_descsz), notes.size()));
  }
  return "";
}

}  // namespace

std::string BuildId() {
  const auto search = [](dl_phdr_info* object, size_t /*size*/, void* result) {
    auto& id = *static_cast<absl::string_view*>(result);
    for (int i = 0; i < object->dlpi_phnum && id.empty(); ++i) {
      const ElfW(Phdr) & segment = object->dlpi_phdr[i];
      if (segment.p_type != PT_NOTE) continue;
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
      const auto* notes = reinterpret_cast<const char*>(object->dlpi_addr + segment.p_vaddr);
      id = FindBuildIdNote({notes, segment.p_memsz});
    }
    return 1;  // The program itself comes first, and the libraries are of no interest.
  };
  absl::string_view id;
  dl_iterate_phdr(search, &id);
  return absl::BytesToHexString(id);
}

}  // namespace tbforge
