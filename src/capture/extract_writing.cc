#include "capture/extract_writing.h"

#include <utility>

#include "base/text.h"

namespace tbforge::profile {

std::string FitLabel(absl::string_view text) {
  constexpr size_t kMostLabelCharacters = 200;
  return text.size() <= kMostLabelCharacters && IsPlainAscii(text)
             ? std::string(text)
             : Shorten(RepairUtf8(text), kMostLabelCharacters);
}

uint32_t ExtractLabels::AddText(absl::string_view text) {
  extract_.add_texts(FitLabel(text));
  return extract_.texts_size() - 1;
}

uint32_t ExtractLabels::IndexOf(absl::string_view text) {
  if (const auto known = index_of_text_.find(text); known != index_of_text_.end())
    return known->second;
  const uint32_t index = AddText(text);
  const std::string& fit = *extract_.texts().rbegin();
  return index_of_text_[fit == text ? fit : unfit_.emplace_back(text)] = index;
}

uint32_t ExtractLabels::Of(const std::array<absl::string_view, 6>& texts) {
  std::array<uint32_t, 6> indices = {};
  for (size_t i = 0; i < texts.size(); ++i) indices[i] = IndexOf(texts[i]);
  return OfIndices(indices);
}

uint32_t ExtractLabels::OfIndices(const std::array<uint32_t, 6>& indices) {
  const auto [entry, is_new] =
      index_of_label_.try_emplace(indices, extract_.label_texts_size() / indices.size());
  if (is_new) extract_.mutable_label_texts()->Add(indices.begin(), indices.end());
  return entry->second;
}

// Both ends are rounded down, so that spans which touch still do.
void RowWriter::Add(const Interval& span, uint32_t label, int64_t count) {
  const int64_t start_ns = (span.start - start_) / 1000;
  row_.add_later_ns(start_ns - std::exchange(last_ns_, start_ns));
  row_.add_length_ns((span.end - start_) / 1000 - start_ns);
  row_.add_label(label);
  row_.add_count(count);
}

}  // namespace tbforge::profile
