#include "tensorboard/catalogue.h"

#include <re2/re2.h>

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "proto/catalogue.pb.h"
#include "proto/event.pb.h"
#include "tensorboard/embedded.h"

namespace tbforge::tensorboard {
namespace {

const pb::Catalogue& TheCatalogue() {
  static const pb::Catalogue catalogue = [] {
    pb::Catalogue parsed;
    parsed.ParseFromArray(EmbeddedCatalogue().data(), static_cast<int>(EmbeddedCatalogue().size()));
    return parsed;
  }();
  return catalogue;
}

const pb::TagEntry* FindEntry(absl::string_view tag) {
  const pb::TagEntry* family = nullptr;
  for (const pb::TagEntry& entry : TheCatalogue().tag()) {
    absl::string_view name = entry.name();
    if (name == tag) return &entry;
    if (absl::ConsumeSuffix(&name, "*") && absl::StartsWith(tag, name) &&
        (family == nullptr || entry.name().size() > family->name().size())) {
      family = &entry;
    }
  }
  return family;
}

bool MatchesAny(const std::string& pattern, absl::Span<const Series> series) {
  const RE2 regex(pattern);
  return std::ranges::any_of(series, [&](const Series& one) {
    return regex.Match(one.tag, 0, one.tag.size(), RE2::ANCHOR_START, nullptr, 0);
  });
}

}  // namespace

std::string DescribeTag(absl::string_view tag) {
  const pb::TagEntry* entry = FindEntry(tag);
  if (entry == nullptr) return "";
  if (entry->unit().empty()) return entry->description();
  return absl::StrCat(entry->description(), " Unit: ", entry->unit(), ".");
}

std::string LayoutFor(absl::Span<const Series> series) {
  tf::Layout layout;
  for (const pb::LayoutCategory& known : TheCatalogue().category()) {
    tf::Layout::Category category;
    category.set_title(known.title());
    for (const pb::LayoutCategory::Chart& chart : known.chart()) {
      const auto matches = [&](const std::string& pattern) { return MatchesAny(pattern, series); };
      if (std::ranges::none_of(chart.tag(), matches)) continue;
      tf::Layout::Chart& shown = *category.add_chart();
      shown.set_title(chart.title());
      *shown.mutable_multiline()->mutable_tag() = chart.tag();
    }
    if (category.chart_size() > 0) layout.add_category()->Swap(&category);
  }
  return layout.SerializeAsString();
}

}  // namespace tbforge::tensorboard
