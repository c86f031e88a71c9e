// Keeps the tables of an OpStore sorted and distinct, within one host and over several.

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "base/worker_pool.h"
#include "proto/op_store.pb.h"
#include "store/texts.h"

namespace tbforge::store {

// Each sorts the rows by their key and adds up those that share one. The first returns the new row
// of each old one.
std::vector<uint32_t> Consolidate(pb::OpColumns& ops, WorkerPool& pool);
void Consolidate(pb::KernelColumns& kernels, WorkerPool& pool);
void Consolidate(pb::ProductColumns& products, WorkerPool& pool);
void Consolidate(pb::CollectiveColumns& collectives, WorkerPool& pool);

// Replaces each text `i` in the tables by `new_ids[i]`.
void RenumberTexts(absl::Span<const TextId> new_ids, pb::OpStore& store);

// Leaves out the ops that never ran. Returns the new row of each old one, or kNoRow.
inline constexpr uint32_t kNoRow = UINT32_MAX;
std::vector<uint32_t> KeepOps(const std::vector<bool>& is_kept, pb::OpStore& store);

// Adds `other` to `into`, and uses it up. Returns the new rows of the ops of `into` and of `other`.
std::array<std::vector<uint32_t>, 2> Merge(pb::OpStore& other, pb::OpStore& into);

// Makes room in the large tables for the rows of a serialized store that is about to be merged in.
void ReserveFor(absl::string_view serialized, pb::OpStore& store);

// Whether a store that came from a file can be read without leaving its bounds.
bool IsSound(pb::OpStore& store);

}  // namespace tbforge::store
