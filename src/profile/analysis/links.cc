#include "profile/analysis/links.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace tbforge::profile {
namespace {

// Work reaches a TPU in four hand-overs. Chains, lists and nests that are much longer come only
// from damage, and following them would take quadratic time.
constexpr int kMaxHandOvers = 12;
constexpr int kMaxHops = 64;

// The table of producers is far larger than the cache, so entries are fetched this far ahead.
constexpr size_t kLookAhead = 12;

size_t ShardOf(uint64_t key, size_t shards) {
  return (key / 64 * 0x9e3779b97f4a7c15 >> 32) * shards >> 32;
}

// How many of `spans` begin at or before `time`. `hint` holds the last answer.
template <typename Span>
size_t CountBegun(const std::vector<Span>& spans, int64_t time, size_t& hint) {
  if (hint == 0 || spans[hint - 1].start <= time) {
    for (int tries = 0; tries < 8; ++tries, ++hint) {
      if (hint == spans.size() || spans[hint].start > time) return hint;
    }
  }
  return hint = std::ranges::upper_bound(spans, time, {}, &Interval::start) - spans.begin();
}

}  // namespace

Links::Links(const Timeline& timeline, const StepCandidates& candidates, WorkerPool& pool)
    : timeline_(timeline), candidates_(candidates), consumers_(timeline.tracks.size()) {
  for (const StepCandidate& candidate : candidates.all) {
    if (!candidate.host.empty()) reach_.push_back(candidate.host);
  }
  IndexProducers(pool);
  const size_t track_count = timeline.tracks.size();
  pool.ForEach(track_count, [this](size_t track) { ConnectConsumers(track); });

  // Each round carries the candidates over one more hand-over.
  std::atomic<bool> has_changed = true;
  for (int round = 0; round < kMaxHandOvers && has_changed.exchange(false); ++round) {
    pool.ForEach(track_count, [this](size_t track) { ResolveProducers(track); });
    pool.ForEach(track_count, [&](size_t track) {
      if (ResolveConsumers(track)) has_changed = true;
    });
  }

  for (size_t track = 0; track < track_count && !reach_.empty(); ++track) {
    if (timeline.tracks[track].device != kHost) continue;
    for (size_t i = 0; i < consumers_[track].size(); ++i) {
      const int32_t candidate = consumers_[track][i].candidate;
      if (candidate == kNoCandidate) continue;
      reach_[candidate].end =
          std::max(reach_[candidate].end, timeline.tracks[track].consumers[i].end);
    }
  }
}

void Links::IndexProducers(WorkerPool& pool) {
  uint32_t count = 0;
  for (const Track& track : timeline_.tracks) {
    first_producer_of_track_.push_back(count);
    count += track.producers.size();
  }
  producers_.resize(count);
  shares_key_.resize(count);
  constexpr size_t kProducersPerShard = 4096;
  const size_t shards = std::min<size_t>(pool.jobs(), count / kProducersPerShard + 1);
  producer_by_key_.resize(shards);
  pool.ForEach(shards, [&](size_t shard) {
    KeyIndex by_key(0, {this}, {this});
    by_key.reserve(count / shards);
    uint32_t number = 0;
    for (const Track& track : timeline_.tracks) {
      for (size_t i = 0; i < track.producers.size(); ++i) {
        const Producer& producer = track.producers[i];
        if (i + kLookAhead < track.producers.size())
          by_key.prefetch(track.producers[i + kLookAhead].key);
        if (ShardOf(producer.key, shards) == shard) {
          const LastUse& use =
              *by_key.lazy_emplace(producer.key, [&](const auto& make) { make(LastUse{number}); });
          if (use.producer != number) {
            shares_key_[use.producer] = shares_key_[number] = 1;
            producers_[number].same_key = std::exchange(use.producer, number);
          }
        }
        ++number;
      }
    }
    producer_by_key_[shard] = std::move(by_key);
  });
}

uint32_t Links::FirstProducer(uint64_t key) const {
  const auto& by_key = producer_by_key_[ShardOf(key, producer_by_key_.size())];
  const auto found = by_key.find(key);
  return found == by_key.end() ? kNone : found->producer;
}

const Producer& Links::ProducerAt(uint32_t producer) const {
  const size_t track = std::ranges::upper_bound(first_producer_of_track_, producer) -
                       first_producer_of_track_.begin() - 1;
  return timeline_.tracks[track].producers[producer - first_producer_of_track_[track]];
}

// A key is mostly used once. If it is reused, a consumer answers its latest use.
uint32_t Links::LatestProducer(uint64_t key, int64_t before) const {
  uint32_t producer = FirstProducer(key);
  if (producer == kNone || producers_[producer].same_key == kNone) return producer;
  uint32_t latest = kNone;
  for (int hop = 0; producer != kNone && hop < kMaxHops; ++hop) {
    const int64_t time = ProducerAt(producer).time;
    if (time <= before && (latest == kNone || time > ProducerAt(latest).time)) latest = producer;
    producer = producers_[producer].same_key;
  }
  return latest;
}

void Links::ConnectConsumers(size_t track) {
  const std::vector<Consumer>& consumers = timeline_.tracks[track].consumers;
  std::vector<ConsumerState>& states = consumers_[track];
  states.resize(consumers.size());
  for (uint32_t i = 0; i < consumers.size(); ++i) {
    if (i + kLookAhead < consumers.size()) {
      const uint64_t key = consumers[i + kLookAhead].key;
      producer_by_key_[ShardOf(key, producer_by_key_.size())].prefetch(key);
    }
    states[i].producer = LatestProducer(consumers[i].key, consumers[i].start);
    uint32_t parent = i - 1;  // kNone for the first.
    while (parent != kNone && consumers[parent].end <= consumers[i].start) {
      parent = states[parent].parent;
    }
    states[i].parent = parent;
  }
}

void Links::ResolveProducers(size_t track) {
  Cursor cursor(*this, track);
  ProducerState* state = producers_.data() + first_producer_of_track_[track];
  for (const Producer& producer : timeline_.tracks[track].producers) {
    if (state->candidate == kNoCandidate) {
      const auto [candidate, is_background] = cursor.OwnerAt(producer.time);
      state->candidate = candidate != kNoCandidate || is_background
                             ? candidate
                             : cursor.CandidateRunningAt(producer.time);
    }
    ++state;
  }
}

bool Links::ResolveConsumers(size_t track) {
  bool has_changed = false;
  for (ConsumerState& state : consumers_[track]) {
    if (state.candidate != kNoCandidate || state.producer == kNone) continue;
    state.candidate = producers_[state.producer].candidate;
    has_changed |= state.candidate != kNoCandidate;
  }
  return has_changed;
}

// A stream runs kernels in the order of their launches, so this mostly spares the table a miss of
// the cache.
uint32_t Links::SoleProducerNear(uint64_t key, uint32_t hint) const {
  constexpr size_t kMostTries = 3;
  for (uint32_t producer = hint; producer < std::min(hint + kMostTries, producers_.size());
       ++producer) {
    if (shares_key_[producer] == 0 && ProducerAt(producer).key == key) return producer;
  }
  return kNone;
}

int32_t Links::CandidateOfKernel(int64_t launch_id, int64_t start, uint32_t& hint) const {
  if (candidates_.kind == StepCandidates::kGroups) {
    const auto found = candidates_.by_group.find(launch_id);
    return found == candidates_.by_group.end() ? kNoCandidate : found->second;
  }
  const uint64_t key = KeyOfLaunch(launch_id);
  if (!LaunchId::IsGroup(launch_id)) {
    uint32_t launch = SoleProducerNear(key, hint);
    if (launch == kNone) launch = LatestProducer(key, start);
    hint = launch + 1;
    return launch == kNone ? kNoCandidate : producers_[launch].candidate;
  }
  // The earliest candidate that any event of the group lies under.
  int32_t earliest = kNoCandidate;
  uint32_t producer = FirstProducer(key);
  for (int hop = 0; producer != kNone && hop < kMaxHops; ++hop) {
    const int32_t candidate = producers_[producer].candidate;
    if (candidate != kNoCandidate && (earliest == kNoCandidate || candidate < earliest))
      earliest = candidate;
    producer = producers_[producer].same_key;
  }
  return earliest;
}

Links::Owner Links::Cursor::OwnerAt(int64_t time) {
  const Track& track = links_.timeline_.tracks[track_];
  const std::vector<ConsumerState>& states = links_.consumers_[track_];
  bool is_in_consumer = false;
  auto at = static_cast<uint32_t>(CountBegun(track.consumers, time, consumer_hint_) - 1);
  for (int hop = 0; at != kNone && hop < kMaxHops; ++hop, at = states[at].parent) {
    if (track.consumers[at].end < time) continue;
    if (states[at].candidate != kNoCandidate) return {states[at].candidate};
    is_in_consumer = true;
  }
  const std::vector<CandidateSpan>& spans = links_.candidates_.by_track[track_];
  const size_t begun = CountBegun(spans, time, span_hint_);
  if (begun > 0 && spans[begun - 1].end >= time) return {spans[begun - 1].candidate};
  return {.is_background = is_in_consumer || track.is_input_thread};
}

int32_t Links::Cursor::CandidateRunningAt(int64_t time) {
  const size_t begun = CountBegun(links_.reach_, time, candidate_hint_);
  const bool is_running = begun > 0 && links_.reach_[begun - 1].end >= time;
  return is_running ? static_cast<int32_t>(begun - 1) : kNoCandidate;
}

}  // namespace tbforge::profile
