#include "importers/chrome_trace/json.h"

#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <utility>

namespace tbforge::chrome_trace {
namespace {

using rapidjson::SizeType;

constexpr unsigned kFlags =
    rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseNumbersAsStringsFlag;

// RapidJSON recurses into each level. Real events have five.
constexpr int kMaxDepth = 64;

// Turns RapidJSON's calls into Derived::OnKey and Derived::OnValue. A container that lies deeper
// than Derived::Enters allows is one value, whose text is cut from `original`.
template <typename Derived, typename Stream>
class Walker : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Derived> {
 public:
  Walker(const char* original, Stream& stream) : original_(original), stream_(stream) {}

  bool Null() { return Scalar(""); }
  bool Bool(bool truth) { return Scalar(truth ? "true" : "false"); }
  bool String(const char* text, SizeType size, bool /*is_copy*/) { return Scalar({text, size}); }
  bool Key(const char* text, SizeType size, bool /*is_copy*/) {
    if (skipped_levels_ == 0) derived().OnKey(depth_, {text, size});
    return true;
  }
  bool StartObject() { return Open(); }
  bool StartArray() { return Open(); }
  bool EndObject(SizeType /*count*/) { return Close(); }
  bool EndArray(SizeType /*count*/) { return Close(); }

 private:
  Derived& derived() { return static_cast<Derived&>(*this); }

  bool Scalar(absl::string_view text) {
    if (skipped_levels_ == 0) derived().OnValue(depth_, text);
    return true;
  }

  bool Open() {
    if (skipped_levels_ == 0 && derived().Enters(depth_)) {
      ++depth_;
    } else if (skipped_levels_++ == 0) {
      skipped_from_ = stream_.Tell() - 1;
    }
    return skipped_levels_ < kMaxDepth;
  }

  bool Close() {
    if (skipped_levels_ == 0) {
      --depth_;
    } else if (--skipped_levels_ == 0) {
      derived().OnValue(depth_, {original_ + skipped_from_, stream_.Tell() - skipped_from_});
    }
    return true;
  }

  const char* original_;
  Stream& stream_;
  int depth_ = 0;
  int skipped_levels_ = 0;
  size_t skipped_from_ = 0;
};

struct ValueSkipper : Walker<ValueSkipper, rapidjson::MemoryStream> {
  using Walker::Walker;

  static bool Enters(int /*depth*/) { return false; }
  static void OnKey(int /*depth*/, absl::string_view /*key*/) {}
  static void OnValue(int /*depth*/, absl::string_view /*value*/) {}
};

struct ItemCollector : Walker<ItemCollector, rapidjson::MemoryStream> {
  using Walker::Walker;

  static bool Enters(int depth) { return depth == 0; }
  void OnKey(int /*depth*/, absl::string_view text) { key = std::string(text); }
  void OnValue(int depth, absl::string_view value) {
    if (depth == 1) items.push_back({key, std::string(value)});
  }

  std::string key;
  std::vector<Item> items;
};

class EventFiller : public Walker<EventFiller, rapidjson::InsituStringStream> {
 public:
  EventFiller(const char* original, rapidjson::InsituStringStream& stream, Event& event,
              std::vector<Arg>& args)
      : Walker(original, stream), event_(event), args_(args) {}

  bool Enters(int depth) const { return depth == 0 || (depth == 1 && key_ == "args"); }
  void OnKey(int /*depth*/, absl::string_view key) { key_ = key; }
  void OnValue(int depth, absl::string_view value) {
    if (depth == 2) {
      args_.push_back({key_, value});
    } else if (key_ == "ph") {
      event_.phase = value;
    } else if (key_ == "ts") {
      event_.start_us = value;
    } else if (key_ == "cat") {
      event_.category = value;
    } else if (key_ == "pid") {
      event_.process = value;
    } else if (key_ == "tid") {
      event_.thread = value;
    } else if (key_ == "dur") {
      event_.duration_us = value;
    } else if (key_ == "name") {
      event_.name = value;
    }
  }

 private:
  Event& event_;
  std::vector<Arg>& args_;
  absl::string_view key_;
};

}  // namespace

ValueExtent MeasureValue(absl::string_view text) {
  rapidjson::MemoryStream stream(text.data(), text.size());
  ValueSkipper skipper(text.data(), stream);
  if (rapidjson::Reader().Parse<kFlags>(stream, skipper))
    return {ValueExtent::kValid, stream.Tell()};
  return {stream.Tell() == text.size() ? ValueExtent::kCutShort : ValueExtent::kInvalid};
}

std::vector<Item> ItemsOf(absl::string_view json) {
  rapidjson::MemoryStream stream(json.data(), json.size());
  ItemCollector collector(json.data(), stream);
  if (!rapidjson::Reader().Parse<kFlags>(stream, collector)) return {};
  return std::move(collector.items);
}

absl::string_view ValueOf(const std::vector<Item>& items, absl::string_view key) {
  const auto found = std::ranges::find(items, key, &Item::key);
  return found == items.end() ? absl::string_view() : found->value;
}

size_t ParseEvent(const char* original, char* copy, Event& event, std::vector<Arg>& args) {
  if (*copy != '{') return 0;
  const size_t arg_count = args.size();
  rapidjson::InsituStringStream stream(copy);
  EventFiller filler(original, stream, event, args);
  if (rapidjson::Reader().Parse<kFlags | rapidjson::kParseInsituFlag>(stream, filler))
    return stream.Tell();
  args.resize(arg_count);
  return 0;
}

}  // namespace tbforge::chrome_trace
