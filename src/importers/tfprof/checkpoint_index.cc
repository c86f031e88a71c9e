#include "importers/tfprof/checkpoint_index.h"

#include <cstring>

#include "absl/functional/function_ref.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/crc32c.h"
#include "base/message_reader.h"
#include "base/status.h"
#include "base/units.h"
#include "importers/tfprof/node_parts.h"

namespace tbforge::tfprof {
namespace {

constexpr absl::string_view kMagic = "\x57\xfb\x80\x8b\x24\x75\x47\xdb";
constexpr size_t kFooterBytes = 48;
constexpr size_t kTrailerBytes = 5;  // After each block: its compression and a checksum.

// A key repeats the start of the one before it at no cost, so its length multiplies the memory.
constexpr size_t kMaxKeyBytes = 8 << 10;

uint32_t Fixed32(absl::string_view bytes) {
  uint32_t value = 0;
  std::memcpy(&value, bytes.data(), sizeof value);
  return value;
}

class TableReader {
 public:
  using Visitor = absl::FunctionRef<void(const std::string& key, absl::string_view value)>;

  explicit TableReader(MessageReader& reader) : reader_(reader), file_(reader.file()) {}

  void ForEach(Visitor visit) {
    WireCursor footer(file_.substr(file_.size() - kFooterBytes));
    uint64_t unused = 0;
    footer.NextVarint(unused);
    footer.NextVarint(unused);
    ForEachInBlock(Block(footer), [&](const std::string& /*key*/, absl::string_view handle) {
      WireCursor cursor(handle);
      const absl::string_view block = Block(cursor);
      if (!reader_.ok()) return;
      if (block.data() < read_up_to_) return reader_.Fail(handle.data(), "blocks overlap");
      read_up_to_ = block.data() + block.size();
      ForEachInBlock(block, visit);
    });
  }

 private:
  // The entries of the block that `handle`, an offset and a size, points at.
  absl::string_view Block(WireCursor& handle) {
    uint64_t offset = 0;
    uint64_t size = 0;
    if (!handle.NextVarint(offset) || !handle.NextVarint(size) || offset > file_.size() ||
        size < 4 || size > file_.size() || file_.size() - offset < size + kTrailerBytes) {
      reader_.Fail(handle.position(), "a block lies outside the file");
      return {};
    }
    const absl::string_view block = file_.substr(offset, size + kTrailerBytes);
    const uint64_t restart_bytes = 4 + uint64_t{4} * Fixed32(block.substr(size - 4));
    if (MaskCrc(Crc32c(block.substr(0, size + 1))) != Fixed32(block.substr(size + 1))) {
      reader_.Fail(block.data(), "a block does not match its checksum");
    } else if (block[size] != 0) {
      reader_.Fail(block.data(), "a block is compressed, which TensorFlow never does");
    } else if (restart_bytes > size) {
      reader_.Fail(block.data(), "a block is shorter than its own index");
    }
    return reader_.ok() ? block.substr(0, size - restart_bytes) : absl::string_view();
  }

  void ForEachInBlock(absl::string_view rest, Visitor visit) {
    for (std::string key; !rest.empty() && reader_.ok();) {
      WireCursor cursor(rest);
      uint64_t shared = 0;
      uint64_t added = 0;
      uint64_t size = 0;
      const bool is_whole =
          cursor.NextVarint(shared) && cursor.NextVarint(added) && cursor.NextVarint(size);
      rest.remove_prefix(cursor.position() - rest.data());
      if (!is_whole || shared > key.size() || added > rest.size() || size > rest.size() - added) {
        return reader_.Fail(rest.data(), "an entry runs past the end of its block");
      }
      if (shared + added > kMaxKeyBytes) {
        return reader_.Fail(rest.data(),
                            "a name is longer than the limit of " + HumanBytes(kMaxKeyBytes));
      }
      key.resize(shared);
      absl::StrAppend(&key, rest.substr(0, added));
      visit(key, rest.substr(added, size));
      rest.remove_prefix(added + size);
    }
  }

  MessageReader& reader_;
  const absl::string_view file_;
  const char* read_up_to_ = file_.data();
};

CheckpointEntry ReadEntry(MessageReader& reader, absl::string_view message) {
  CheckpointEntry entry = {.type = reader.Integer(message, 1),
                           .shape = ReadSizes(reader, reader.Bytes(message, 2)),
                           .shard = reader.Integer(message, 3)};
  for (const WireField& field : reader.Fields(message)) {
    if (field.tag == VarintTag(4)) entry.offset = field.value;
    if (field.tag == VarintTag(5)) entry.size = field.value;
    if (field.tag == Fixed32Tag(6)) entry.masked_crc = static_cast<uint32_t>(field.value);
    if (field.tag == BytesTag(7)) entry.is_partitioned = true;
  }
  return entry;
}

}  // namespace

absl::StatusOr<CheckpointIndex> ReadCheckpointIndex(absl::string_view bytes) {
  if (bytes.size() < kFooterBytes || !absl::EndsWith(bytes, kMagic)) {
    return absl::DataLossError("not a checkpoint index, or cut short: its footer is missing");
  }
  CheckpointIndex index;
  MessageReader reader(bytes);
  TableReader(reader).ForEach([&](const std::string& key, absl::string_view value) {
    if (key.empty()) {
      index.shards = reader.Integer(value, 1);
      index.is_big_endian = reader.Integer(value, 2) != 0;
    } else if (key[0] != '\0') {  // Those keys hold the pieces of partitioned variables.
      index.entries[key] = ReadEntry(reader, value);
    }
  });
  RETURN_IF_ERROR(reader.status());
  return index;
}

}  // namespace tbforge::tfprof
