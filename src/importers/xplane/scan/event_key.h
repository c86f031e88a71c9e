// What the scan numbers while it reads, so that an event need only keep a number.

#pragma once

#include <cstdint>
#include <cstring>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "base/text_pool.h"
#include "importers/xplane/dump/space.h"
#include "importers/xplane/model_names.h"
#include "store/numbering.h"
#include "store/texts.h"

namespace tbforge::xplane {

// Text that the plane holds has its id there, and text that an event holds itself a negative
// number. 0 is no text.
using TextRef = int32_t;

// All that tells the events of one OpVariant from those of another.
struct EventKey {
  static constexpr int64_t kNoProgram = INT64_MIN;

  int64_t program_id = kNoProgram;
  uint32_t event_type = 0;
  TextRef hlo_op = 0;
  TextRef tf_op = 0;
  TextRef kernel_details = 0;
  TextRef hlo_module = 0;  // It tells programs apart where they have no id.
  TextRef jax_name = 0;
  int32_t cpu_ordinal = 0;
  uint16_t plane = 0;
  bool is_in_graph = false;
  bool is_memcpy = false;

  bool operator==(const EventKey& other) const {
    return std::memcmp(this, &other, sizeof other) == 0;
  }
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const EventKey& key) {
    return Hash::combine(
        std::move(hash),
        uint64_t{key.event_type} << 32 | static_cast<uint32_t>(key.hlo_op ^ key.tf_op << 8),
        static_cast<uint64_t>(key.program_id) +
            (static_cast<uint64_t>(key.kernel_details + key.hlo_module) << 32) +
            (static_cast<uint64_t>(key.cpu_ordinal) << 16) + key.plane);
  }
};
static_assert(std::has_unique_object_representations_v<EventKey>);

// The keys of one dump. The threads of the scan share them.
struct EventKeys {
  explicit EventKeys(const Space& space) : space(space) { texts.Number(""); }

  uint32_t size() const { return keys.size(); }
  const EventKey& operator[](uint32_t number) const { return keys[number]; }
  const Plane& PlaneOf(const EventKey& key) const { return space.planes[key.plane]; }
  const EventType& TypeOf(const EventKey& key) const {
    return PlaneOf(key).event_types.entries()[key.event_type];
  }
  absl::string_view Text(const EventKey& key, TextRef text) const {
    return text > 0 ? PlaneOf(key).stat_types.Find(text).name : texts[-text];
  }
  // The text is copied, so that the dump's pages can be released.
  TextRef Keep(absl::string_view text) {
    return -static_cast<TextRef>(
        texts.Number(text, absl::HashOf(text), [&] { return copies.Keep(text); }));
  }

  // Whether the kernel is in a graph, and names no instruction.
  bool LacksItsOp(const EventKey& key) const {
    const absl::string_view op = Text(key, key.hlo_op);
    return absl::StartsWith(op, "command_buffer") ||
           (key.is_in_graph && op.empty() && Text(key, key.tf_op).empty());
  }

  const Space& space;
  store::Numbering<EventKey> keys;
  store::Numbering<absl::string_view> texts;
  TextPool copies;
};

// A GPU or host names its allocators, and a TPU numbers them.
using AllocatorName = std::pair<absl::string_view, int64_t>;

}  // namespace tbforge::xplane
