// Follows work from thread to thread and on to devices: what a consumer does belongs to the
// candidate under which its producer lies.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "base/intervals.h"
#include "base/worker_pool.h"
#include "profile/analysis/step_candidates.h"
#include "profile/model/timeline.h"

namespace tbforge::profile {

class Links {
 public:
  // Both arguments must outlive the object.
  Links(const Timeline& timeline, const StepCandidates& candidates, WorkerPool& pool);
  Links(const Links&) = delete;
  Links& operator=(const Links&) = delete;

  struct Owner {
    int32_t candidate = kNoCandidate;
    // No candidate: the time lies in work that no candidate handed on, or on one of tf.data's
    // threads.
    bool is_background = false;
  };

  // Answers for one track. Fastest when asked in order of time.
  class Cursor {
   public:
    Cursor(const Links& links, size_t track) : links_(links), track_(track) {}

    // By the consumers and candidates that enclose `time` on the track.
    Owner OwnerAt(int64_t time);
    // For work without a link: the candidate that began last, if it or its linked work is still
    // going.
    int32_t CandidateRunningAt(int64_t time);

   private:
    const Links& links_;
    const size_t track_;
    size_t consumer_hint_ = 0;
    size_t span_hint_ = 0;
    size_t candidate_hint_ = 0;
  };

  // `hint` carries what the last answer for the same stream has learnt, and starts at 0.
  int32_t CandidateOfKernel(int64_t launch_id, int64_t start, uint32_t& hint) const;

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  // Producers are numbered across tracks.
  struct ProducerState {
    int32_t candidate = kNoCandidate;
    uint32_t same_key = kNone;  // Another producer with the same key.
  };
  struct ConsumerState {
    int32_t candidate = kNoCandidate;
    uint32_t producer = kNone;
    uint32_t parent = kNone;  // The consumer that was open when this one began.
  };

  // A set of producers that is searched by key takes under a third of the memory of a map.
  struct LastUse {
    mutable uint32_t producer;
  };
  struct ByKey {
    using is_transparent = void;
    size_t operator()(const auto& use) const { return absl::HashOf(KeyOf(use)); }
    bool operator()(const auto& a, const auto& b) const { return KeyOf(a) == KeyOf(b); }
    static uint64_t KeyOf(uint64_t key) { return key; }
    uint64_t KeyOf(LastUse use) const { return links->ProducerAt(use.producer).key; }

    const Links* links = nullptr;
  };
  using KeyIndex = absl::flat_hash_set<LastUse, ByKey, ByKey>;

  void IndexProducers(WorkerPool& pool);
  void ConnectConsumers(size_t track);
  void ResolveProducers(size_t track);
  bool ResolveConsumers(size_t track);
  uint32_t FirstProducer(uint64_t key) const;
  uint32_t LatestProducer(uint64_t key, int64_t before) const;
  uint32_t SoleProducerNear(uint64_t key, uint32_t hint) const;
  const Producer& ProducerAt(uint32_t producer) const;

  const Timeline& timeline_;
  const StepCandidates& candidates_;
  std::vector<Interval>
      reach_;  // By candidate: its span on the host, with the work that it handed on.
  std::vector<uint32_t> first_producer_of_track_;
  std::vector<ProducerState> producers_;
  std::vector<uint8_t> shares_key_;  // By producer: whether another has its key.
  std::vector<std::vector<ConsumerState>> consumers_;
  // Split by key so that threads can build it together.
  std::vector<KeyIndex> producer_by_key_;
};

}  // namespace tbforge::profile
