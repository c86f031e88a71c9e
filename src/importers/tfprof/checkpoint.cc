#include "importers/tfprof/checkpoint.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/crc32c.h"
#include "base/limits.h"
#include "base/mapped_file.h"
#include "base/status.h"
#include "importers/tfprof/checkpoint_index.h"
#include "proto/tensor.pb.h"

namespace tbforge::tfprof {
namespace {

using cost_graph::TensorValue;

template <typename Stored>
Stored At(const char* element) {
  Stored value;
  std::memcpy(&value, element, sizeof value);
  return value;
}

template <typename Stored>
double Real(const char* element) {
  return At<Stored>(element);
}

template <typename Stored>
int64_t Integer(const char* element) {
  return At<Stored>(element);
}

double Bfloat16(const char* element) {
  return std::bit_cast<float>(static_cast<uint32_t>(At<uint16_t>(element)) << 16);
}

double Half(const char* element) {
  const int bits = At<uint16_t>(element);
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  double size =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
  return bits >> 15 == 0 ? size : -size;
}

struct ElementType {
  tf::DataType type;
  int64_t bytes;
  double (*real)(const char*);
  int64_t (*integer)(const char*);
};

constexpr ElementType kElementTypes[] = {
    {tf::DT_FLOAT, 4, Real<float>, nullptr},
    {tf::DT_DOUBLE, 8, Real<double>, nullptr},
    {tf::DT_HALF, 2, Half, nullptr},
    {tf::DT_BFLOAT16, 2, Bfloat16, nullptr},
    {tf::DT_INT8, 1, nullptr, Integer<int8_t>},
    {tf::DT_UINT8, 1, nullptr, Integer<uint8_t>},
    {tf::DT_INT16, 2, nullptr, Integer<int16_t>},
    {tf::DT_UINT16, 2, nullptr, Integer<uint16_t>},
    {tf::DT_INT32, 4, nullptr, Integer<int32_t>},
    {tf::DT_UINT32, 4, nullptr, Integer<uint32_t>},
    {tf::DT_INT64, 8, nullptr, Integer<int64_t>},
    {tf::DT_BOOL, 1, nullptr, Integer<uint8_t>},
};

// Negative if the shape is impossible or past the limits.
int64_t CountElements(const std::vector<int64_t>& shape) {
  int64_t count = 1;
  for (const int64_t size : shape) {
    if (size < 0) return -1;
    count = cost_graph::ClampedProduct(count, size);
  }
  return shape.size() > kMaxTensorRank || std::cmp_greater(count, kMaxTensorElements) ? -1 : count;
}

absl::StatusOr<TensorValue> ReadTensor(const std::string& prefix, const CheckpointIndex& index,
                                       absl::string_view name) {
  const auto found = index.entries.find(std::string(name));
  if (found == index.entries.end()) return absl::NotFoundError(name);
  const CheckpointEntry& entry = found->second;
  const auto* type = std::ranges::find(kElementTypes, entry.type, &ElementType::type);
  if (type == std::end(kElementTypes) || entry.is_partitioned || index.is_big_endian) {
    return absl::UnimplementedError(absl::StrCat(
        name, " shows no value: only whole, little-endian tensors of plain numbers can be read"));
  }
  const int64_t count = CountElements(entry.shape);
  if (count < 0 || std::cmp_not_equal(count * type->bytes, entry.size)) {
    return absl::DataLossError(absl::StrCat(prefix, ".index: the shape of ", name,
                                            " is past the limits or does not fit its size"));
  }

  const std::string path =
      absl::StrFormat("%s.data-%05d-of-%05d", prefix, entry.shard, index.shards);
  ASSIGN_OR_RETURN(MappedFile opened, MappedFile::Open(path));
  const auto file = std::make_shared<MappedFile>(std::move(opened));
  const absl::string_view bytes =
      file->bytes().substr(std::min<uint64_t>(entry.offset, file->bytes().size()), entry.size);
  if (bytes.size() != entry.size || MaskCrc(Crc32c(bytes)) != entry.masked_crc) {
    return absl::DataLossError(absl::StrCat(path, ": at offset ", entry.offset, ": ", name,
                                            " is cut short or does not match its checksum"));
  }
  TensorValue tensor = {tf::DataType_Name(type->type), entry.shape, count};
  const auto element = [file, bytes, type](int64_t at) { return bytes.data() + at * type->bytes; };
  if (type->real != nullptr) {
    tensor.real = [element, type](int64_t at) { return type->real(element(at)); };
  } else {
    tensor.integer = [element, type](int64_t at) { return type->integer(element(at)); };
  }
  return tensor;
}

}  // namespace

absl::Status AttachCheckpoint(std::filesystem::path prefix, bool marks_nodes,
                              cost_graph::CostGraph& graph) {
  if (prefix.extension() == ".index") prefix.replace_extension();
  const std::string path = prefix.string() + ".index";
  ASSIGN_OR_RETURN(const MappedFile file, MappedFile::Open(path));
  absl::StatusOr<CheckpointIndex> index = ReadCheckpointIndex(file.bytes());
  if (!index.ok()) return absl::DataLossError(absl::StrCat(path, ": ", index.status().message()));
  for (const auto& [name, entry] : index->entries) {
    const cost_graph::NodeId id = marks_nodes ? graph.Find(name) : cost_graph::kNoNode;
    if (id != cost_graph::kNoNode) graph.node(id).AddType("_checkpoint_variables");
  }
  graph.read_tensor = [prefix, index = *std::move(index)](absl::string_view name) {
    return ReadTensor(prefix, index, name);
  };
  return absl::OkStatus();
}

}  // namespace tbforge::tfprof
