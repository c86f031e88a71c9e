#include "analysis/op_sums.h"

#include <algorithm>
#include <iterator>

namespace tbforge::profile {

VariantSums& VariantSums::operator+=(const VariantSums& other) {
  events += other.events;
  runs += other.runs;
  total_ps += other.total_ps;
  self_ps += other.self_ps;
  min_ps = std::min(min_ps, other.min_ps);
  max_ps = std::max(max_ps, other.max_ps);
  other_runs += other.other_runs;
  other_ps += other.other_ps;
  step_runs += other.step_runs;
  return *this;
}

OpSums::OpSums(const HostAnalysis& analysis, StepOpsVisitor visit_step)
    : variants(analysis.timeline.catalogue.variants.size()),
      analysis_(analysis),
      visit_step_(std::move(visit_step)) {
  for (const OpTotal& total : analysis.timeline.op_totals)
    variants[total.variant] += {total.calls, total.calls, total.total_ps, total.self_ps};
}

void OpSums::FinishStep(int32_t step, std::vector<OpShare> shares) {
  op_places_.resize(analysis_.timeline.catalogue.ops().rows());
  uint32_t count = 0;
  for (const OpShare& share : shares) {
    uint32_t& place = op_places_[share.op];
    if (place < count && shares[place].op == share.op) {
      shares[place].runs += share.runs;
      shares[place].self_ps += share.self_ps;
    } else {
      shares[place = count++] = share;
    }
  }
  visit_step_(step, absl::MakeConstSpan(shares).first(count));
}

void OpSums::Finish() {
  for (auto& [step, unfinished] : unfinished_steps_) FinishStep(step, std::move(unfinished.shares));
  unfinished_steps_.clear();
}

void OpSummer::StartWindow(const Interval& window) {
  window_ = window;
  variant_places_.resize(sums_->variants.size());
  touched_variants_.reserve(std::min(sums_->variants.size(), kMostTouched));
  op_places_.resize(sums_->analysis_.timeline.catalogue.ops().rows());
}

void OpSummer::StartTrack(const Track& track) {
  track_ = &track;
  runs_.StartTrack();
}

void OpSummer::Switch(int32_t candidate) {
  const Steps& steps = sums_->analysis_.steps;
  candidate_ = candidate;
  is_other_work_ = steps.IsOtherWork(candidate);
  if (std::exchange(step_, steps.OfCandidate(candidate)) == step_) return;
  is_steady_ = steps.IsSteady(step_);
  const auto size = static_cast<uint32_t>(shares_.size());
  if (!parts_.empty() && parts_.back().end == UINT32_MAX) parts_.back().end = size;
  if (step_ != kNoStep) parts_.push_back({step_, size, UINT32_MAX});
}

void OpSummer::Touch(uint32_t variant) {
  if (touched_variants_.size() == kMostTouched) Flush();
  variant_places_[variant] = static_cast<uint32_t>(touched_variants_.size());
  touched_variants_.emplace_back().first = variant;
}

void OpSummer::Recall(const Span& op, const OpSequence& sequence) {
  Enter(sequence.candidate);
  runs_.Starts(sums_->analysis_.timeline.catalogue, op.label, candidate_, step_);
}

void OpSummer::Flush() {
  const std::lock_guard lock(sums_->mutex_);
  for (const auto& [variant, sums] : touched_variants_) sums_->variants[variant] += sums;
  touched_variants_.clear();
}

absl::Span<const OpShare> OpSummer::JoinParts(absl::Span<const Part> parts) {
  if (parts.size() == 1) return {shares_.data() + parts[0].begin, parts[0].end - parts[0].begin};
  const size_t begin = shares_.size();
  for (const Part& part : parts) {
    for (uint32_t i = part.begin; i < part.end; ++i) {
      const OpShare share = shares_[i];
      OpShare& sum = ShareOf(share.op, begin);
      sum.runs += share.runs;
      sum.self_ps += share.self_ps;
    }
  }
  return absl::MakeConstSpan(shares_).subspan(begin);
}

void OpSummer::FinishWindow() {
  Enter(kNoCandidate);
  std::ranges::stable_sort(parts_, {}, &Part::step);
  const size_t size = shares_.size();
  const std::lock_guard lock(sums_->mutex_);
  for (absl::Span<const Part> rest = parts_; !rest.empty();) {
    const int32_t step = rest[0].step;
    const size_t count =
        std::ranges::find_if(rest, [step](const Part& part) { return part.step != step; }) -
        rest.begin();
    const absl::Span<const OpShare> shares = JoinParts(rest.first(count));
    // An op without length at the window's end belongs to the next window.
    const Interval& ops = sums_->analysis_.steps.op_extents[step];
    if (window_.start <= ops.start && ops.end < window_.end) {
      sums_->visit_step_(step, shares);
    } else if (ops.start < window_.end && window_.start <= ops.end) {
      OpSums::UnfinishedStep& unfinished = sums_->unfinished_steps_[step];
      unfinished.shares.insert(unfinished.shares.end(), shares.begin(), shares.end());
      unfinished.summed_ps += Interval{ops.start, ops.end + 1}.Within(window_).length();
      if (unfinished.summed_ps > ops.length())
        sums_->FinishStep(step, std::move(sums_->unfinished_steps_.extract(step).mapped().shares));
    }
    shares_.resize(size);
    rest.remove_prefix(count);
  }
  shares_.clear();
  parts_.clear();
}

}  // namespace tbforge::profile
