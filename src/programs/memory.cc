#include "programs/memory.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "hlo/heap.h"
#include "hlo/saturating.h"
#include "hlo/shape.h"
#include "hlo/source.h"
#include "programs/stored_text.h"
#include "programs/thresholds.h"

namespace tbforge::programs {
namespace {

using Allocation = xla::BufferAssignment::Allocation;
using BufferRow = pb::ProgramFacts::Buffer;

// XLA calls a kind of memory a colour, or a memory space. It adds new ones for parts of a GPU's
// main memory, such as 7 for the temporaries of a program with collectives. So all colours count
// but those that are known to lie elsewhere.
class MainMemory {
 public:
  explicit MainMemory(const hlo::Module& module) {
    for (const hlo::Instruction& instruction : module.instructions())
      is_tpu_ |= !instruction.shape().layout().tiles().empty();  // Only a TPU tiles its arrays.
  }

  bool is_tpu() const { return is_tpu_; }

  bool Has(int64_t colour) const {
    constexpr int64_t kHost = 5;
    constexpr int64_t kLastOnTpuChip = 6;  // From 1 on: VMEM, semaphores and other small memories.
    return colour != kHost && (!is_tpu_ || colour < 1 || colour > kLastOnTpuChip);
  }
  bool Has(const Allocation& allocation) const {
    return Has(allocation.colour()) && !allocation.is_thread_local();
  }

 private:
  bool is_tpu_ = false;
};

BufferRow::Kind KindOf(const Allocation& allocation) {
  if (allocation.is_argument()) return BufferRow::ARGUMENT;
  if (allocation.is_constant()) return BufferRow::CONSTANT;
  return allocation.is_output() ? BufferRow::OUTPUT : BufferRow::TEMPORARY;
}

// Sums the allocations by kind. It fails for sizes that are negative or overflow.
bool AddUpAllocations(const xla::BufferAssignment& assignment, MainMemory main_memory,
                      pb::ProgramFacts::Memory& memory) {
  for (const Allocation& allocation : assignment.allocations()) {
    if (!main_memory.Has(allocation)) continue;
    const int64_t size = allocation.size();
    if (hlo::Plus(memory.peak_bytes(), hlo::SizeOrSaturated(size)) == hlo::kSaturated) return false;
    memory.set_peak_bytes(memory.peak_bytes() + size);
    const BufferRow::Kind kind = KindOf(allocation);
    if (kind == BufferRow::ARGUMENT) memory.set_argument_bytes(memory.argument_bytes() + size);
    if (kind == BufferRow::CONSTANT) memory.set_constant_bytes(memory.constant_bytes() + size);
    if (kind == BufferRow::TEMPORARY) memory.set_temp_bytes(memory.temp_bytes() + size);
    if (!allocation.is_output()) continue;
    memory.set_output_bytes(memory.output_bytes() + size);
    if (kind == BufferRow::ARGUMENT) memory.set_alias_bytes(memory.alias_bytes() + size);
  }
  return true;
}

// The bytes of the arguments that can each be paired with an output of the same shape.
uint64_t BytesThatCouldBeDonated(const hlo::Module& module, MainMemory main_memory) {
  const hlo::Instruction* root = module.entry() == nullptr ? nullptr : module.entry()->root;
  if (root == nullptr) return 0;
  absl::flat_hash_map<std::string, int64_t> outputs;
  for (const xla::Shape* array : hlo::ArraysOf(root->shape())) {
    if (main_memory.Has(array->layout().memory_space())) ++outputs[hlo::ShapeText(*array)];
  }
  uint64_t bytes = 0;
  for (const hlo::Instruction& instruction : module.entry()->instructions) {
    if (instruction.opcode != "parameter") continue;
    for (const xla::Shape* array : hlo::ArraysOf(instruction.shape())) {
      if (main_memory.Has(array->layout().memory_space()) && outputs[hlo::ShapeText(*array)]-- > 0)
        bytes = hlo::Plus(bytes, hlo::PaddedBytes(*array));
    }
  }
  return bytes;
}

// Memory that is in use at the peak.
struct Held {
  const xla::BufferAssignment::Buffer* buffer = nullptr;  // Null if nothing names the memory.
  BufferRow::Kind kind = BufferRow::TEMPORARY;
  int64_t bytes = 0;
};

class PeakFinder {
 public:
  PeakFinder(const hlo::Module& module, pb::ProgramFacts::Memory& memory)
      : module_(module), assignment_(*module.buffer_assignment()), memory_(memory) {
    instruction_by_id_.reserve(module.instructions().size());
    buffer_by_id_.reserve(assignment_.buffers_size());
    for (const hlo::Instruction& instruction : module.instructions())
      instruction_by_id_[instruction.id] = &instruction;
    for (const auto& buffer : assignment_.buffers()) buffer_by_id_[buffer.id()] = &buffer;
  }

  void ListBuffers(MainMemory main_memory) {
    std::vector<Held> held;
    std::map<int64_t, absl::flat_hash_map<int64_t, uint64_t>> temporaries;  // By colour and id.
    for (const Allocation& allocation : assignment_.allocations()) {
      if (!main_memory.Has(allocation)) continue;
      if (KindOf(allocation) != BufferRow::TEMPORARY) {
        held.push_back({MainBufferOf(allocation), KindOf(allocation), allocation.size()});
        continue;
      }
      for (const Allocation::Content& content : allocation.contents()) {
        const auto* buffer = BufferWithId(content.buffer_id());
        if (buffer != nullptr)
          temporaries[allocation.colour()][buffer->id()] = hlo::SizeOrSaturated(buffer->size());
      }
    }
    const hlo::HeapUse use = AllHeaps(temporaries);
    int64_t unnamed_bytes = memory_.temp_bytes();
    for (const auto& [id, bytes] : use.live_at_peak) {
      held.push_back({BufferWithId(id), BufferRow::TEMPORARY, static_cast<int64_t>(bytes)});
      unnamed_bytes -= held.back().bytes;
    }
    AddRows(std::move(held));
    AddRemainder(use.bytes_by_instruction.empty() ? "(temporaries that the program does not list)"
                                                  : "(gaps between temporaries)",
                 BufferRow::TEMPORARY, unnamed_bytes);
    std::stable_sort(
        memory_.mutable_buffers()->pointer_begin(), memory_.mutable_buffers()->pointer_end(),
        [](const BufferRow* a, const BufferRow* b) { return a->bytes() > b->bytes(); });
    AddSchedule(use.bytes_by_instruction);
  }

 private:
  const xla::BufferAssignment::Buffer* BufferWithId(int64_t id) const {
    const auto found = buffer_by_id_.find(id);
    return found == buffer_by_id_.end() ? nullptr : found->second;
  }

  const hlo::Instruction* OriginOf(const xla::BufferAssignment::Buffer& buffer) const {
    if (!buffer.origin().instruction_name().empty())
      return module_.Find(buffer.origin().instruction_name());
    const auto found = instruction_by_id_.find(buffer.origin().instruction_id());
    return found == instruction_by_id_.end() ? nullptr : found->second;
  }

  // Temporaries borrow the memory of an output or a donated argument. So an argument is named after
  // its parameter, and anything else after the last of its largest buffers.
  const xla::BufferAssignment::Buffer* MainBufferOf(const Allocation& allocation) const {
    const xla::BufferAssignment::Buffer* main_buffer = nullptr;
    std::tuple<bool, int64_t, const hlo::Instruction*> best;
    for (const Allocation::Content& content : allocation.contents()) {
      const auto* buffer = BufferWithId(content.buffer_id());
      const hlo::Instruction* origin = buffer == nullptr ? nullptr : OriginOf(*buffer);
      if (origin == nullptr) continue;
      const std::tuple rank(origin->computation == module_.entry() && origin->opcode == "parameter",
                            buffer->size(), origin);
      if (main_buffer == nullptr || rank > best) {
        main_buffer = buffer;
        best = rank;
      }
    }
    return main_buffer;
  }

  // Each colour has a heap of its own for the whole run. The schedule is that of the fullest.
  hlo::HeapUse AllHeaps(
      const std::map<int64_t, absl::flat_hash_map<int64_t, uint64_t>>& temporaries) const {
    constexpr size_t kMostColours = 16;  // Bounds the work on a damaged program.
    if (temporaries.size() > kMostColours) return {};
    hlo::HeapUse all;
    for (const auto& [colour, sizes] : temporaries) {
      hlo::HeapUse other = FullestHeap(sizes);
      if (other.peak_bytes > all.peak_bytes) std::swap(all, other);
      all.peak_bytes = hlo::Plus(all.peak_bytes, other.peak_bytes);
      all.live_at_peak.insert(all.live_at_peak.end(), other.live_at_peak.begin(),
                              other.live_at_peak.end());
      for (uint64_t& bytes : all.bytes_by_instruction) bytes = hlo::Plus(bytes, other.peak_bytes);
    }
    return all.peak_bytes <= static_cast<uint64_t>(memory_.temp_bytes()) ? all : hlo::HeapUse();
  }

  // An account that needs more than the allocations hold is damaged, and is not used.
  hlo::HeapUse FullestHeap(const absl::flat_hash_map<int64_t, uint64_t>& temporaries) const {
    const auto most_bytes = static_cast<uint64_t>(memory_.temp_bytes());
    hlo::HeapUse fullest;
    for (const auto& trace : assignment_.heap_traces()) {
      hlo::HeapUse use = hlo::ReplayHeap(trace, temporaries);
      if (use.peak_bytes > fullest.peak_bytes && use.peak_bytes <= most_bytes)
        fullest = std::move(use);
    }
    if (fullest.peak_bytes > 0) return fullest;
    // A program from JAX's persistent cache has no trace, but lists some of its peak's buffers.
    absl::flat_hash_set<int64_t> listed;
    for (const auto& list : assignment_.peak_lists()) {
      for (const int64_t id : list.buffer_ids()) {
        const auto found = temporaries.find(id);
        if (found == temporaries.end() || !listed.insert(id).second) continue;
        fullest.live_at_peak.push_back({id, found->second});
        fullest.peak_bytes = hlo::Plus(fullest.peak_bytes, found->second);
      }
    }
    return fullest.peak_bytes <= most_bytes ? fullest : hlo::HeapUse();
  }

  void Name(const xla::BufferAssignment::Buffer& buffer, BufferRow& row) const {
    const hlo::Instruction* origin = OriginOf(buffer);
    if (origin == nullptr) return;
    const auto& path = buffer.origin().tuple_path();
    const xla::Shape* shape = &origin->shape();
    for (const int64_t index : path) {
      shape = shape != nullptr && index >= 0 && index < shape->members_size()
                  ? &shape->members(static_cast<int>(index))
                  : nullptr;
    }
    if (shape != nullptr) row.set_shape(StoredText(hlo::ShapeText(*shape)));
    // JAX names an argument by its Python path, and TensorFlow names them all alike.
    const bool is_argument = row.kind() == BufferRow::ARGUMENT;
    const bool has_path = is_argument && !origin->op_name.empty() && origin->op_name != "XLA_Args";
    std::string name(has_path ? origin->op_name : origin->name);
    if (!path.empty()) absl::StrAppend(&name, "{", absl::StrJoin(path, ","), "}");
    row.set_name(StoredText(name));
    if (!is_argument) row.set_op_name(StoredText(origin->op_name));
    row.set_location(StoredText(hlo::LocationOf(module_, *origin)));
  }

  void AddRows(std::vector<Held> held) {
    std::erase_if(held, [](const Held& one) { return one.bytes == 0; });
    std::ranges::stable_sort(held, std::greater(), &Held::bytes);
    absl::flat_hash_map<std::string, int> uses_of_name;
    for (const Held& one : absl::MakeConstSpan(held).subspan(0, kMostBuffers)) {
      BufferRow& row = *memory_.add_buffers();
      row.set_kind(one.kind);
      row.set_bytes(one.bytes);
      row.set_name("(unnamed)");
      if (one.buffer != nullptr) Name(*one.buffer, row);
      if (const int uses = ++uses_of_name[row.name()]; uses > 1)
        absl::StrAppend(row.mutable_name(), " #", uses);
    }
    std::map<BufferRow::Kind, int64_t> smaller;
    for (size_t i = kMostBuffers; i < held.size(); ++i) smaller[held[i].kind] += held[i].bytes;
    for (const auto& [kind, bytes] : smaller) {
      AddRemainder(
          absl::StrCat("(smaller ", absl::AsciiStrToLower(BufferRow::Kind_Name(kind)), " buffers)"),
          kind, bytes);
    }
  }

  void AddRemainder(std::string name, BufferRow::Kind kind, int64_t bytes) {
    if (bytes <= 0) return;
    BufferRow& row = *memory_.add_buffers();
    row.set_name(std::move(name));
    row.set_kind(kind);
    row.set_bytes(bytes);
    row.set_is_remainder(true);
  }

  void AddSchedule(const std::vector<uint64_t>& bytes) {
    const size_t points = std::min(bytes.size(), kMostSchedulePoints);
    for (size_t i = 0; i < points; ++i) {
      const size_t begin = i * bytes.size() / points;
      const size_t end = (i + 1) * bytes.size() / points;
      memory_.add_temp_bytes_over_schedule(static_cast<int64_t>(
          std::ranges::max(absl::MakeConstSpan(bytes).subspan(begin, end - begin))));
    }
  }

  const hlo::Module& module_;
  const xla::BufferAssignment& assignment_;
  pb::ProgramFacts::Memory& memory_;
  absl::flat_hash_map<int64_t, const hlo::Instruction*> instruction_by_id_;
  absl::flat_hash_map<int64_t, const xla::BufferAssignment::Buffer*> buffer_by_id_;
};

}  // namespace

std::optional<pb::ProgramFacts::Memory> MeasureMemory(const hlo::Module& module) {
  if (module.buffer_assignment() == nullptr) return std::nullopt;
  const MainMemory main_memory(module);
  pb::ProgramFacts::Memory memory;
  memory.set_is_for_tpu(main_memory.is_tpu());
  if (!AddUpAllocations(*module.buffer_assignment(), main_memory, memory)) return std::nullopt;
  const int64_t donatable_bytes =
      std::min({static_cast<int64_t>(BytesThatCouldBeDonated(module, main_memory)),
                memory.argument_bytes(), memory.output_bytes()});
  memory.set_undonated_bytes(std::max<int64_t>(donatable_bytes - memory.alias_bytes(), 0));
  PeakFinder(module, memory).ListBuffers(main_memory);
  return memory;
}

}  // namespace tbforge::programs
