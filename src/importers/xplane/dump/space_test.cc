// Holds the in-place reader against libprotobuf on generated spaces.
#include "importers/xplane/dump/space.h"

#include <gmock/gmock.h>
#include <google/protobuf/unknown_field_set.h>
#include <google/protobuf/util/message_differencer.h>
#include <gtest/gtest.h>

#include <bit>
#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <tuple>
#include <vector>

#include "importers/xplane/dump/event.h"
#include "importers/xplane/dump/line_splitter.h"
#include "importers/xplane/dump/usual_event.h"
#include "proto/xplane.pb.h"

namespace tbforge::xplane {
namespace {

namespace protobuf = google::protobuf;

class SpaceGenerator {
 public:
  explicit SpaceGenerator(uint64_t seed) : random_(seed) {}

  tf::XSpace Generate() {
    tf::XSpace space;
    for (int i = Below(4); i > 0; --i) Fill(*space.add_planes());
    for (int i = Below(2); i > 0; --i) space.add_errors(Text());
    for (int i = Below(2); i > 0; --i) space.add_warnings(Text());
    for (int i = Below(3); i > 0; --i) space.add_hostnames(Text());
    return space;
  }

  // The same message with its fields interleaved at random and unknown ones added, at every level.
  std::string Scramble(const std::string& bytes, const protobuf::Descriptor& type) {
    protobuf::UnknownFieldSet fields;
    EXPECT_TRUE(fields.ParseFromString(bytes));
    fields.AddVarint(100, random_());
    fields.AddFixed32(101, 7);
    fields.AddLengthDelimited(102, Text());
    fields.AddGroup(103)->AddFixed64(1, 7);
    std::map<int, std::vector<int>> left;  // Repeated fields keep their order.
    for (int i = fields.field_count() - 1; i >= 0; --i) left[fields.field(i).number()].push_back(i);

    protobuf::UnknownFieldSet scrambled;
    while (!left.empty()) {
      const auto pick = std::next(left.begin(), Below(static_cast<int>(left.size())));
      const protobuf::UnknownField& field = fields.field(pick->second.back());
      const protobuf::FieldDescriptor* known = type.FindFieldByNumber(field.number());
      if (known != nullptr && known->message_type() != nullptr) {
        scrambled.AddLengthDelimited(field.number(),
                                     Scramble(field.length_delimited(), *known->message_type()));
      } else {
        scrambled.AddField(field);
      }
      pick->second.pop_back();
      if (pick->second.empty()) left.erase(pick);
    }
    std::string result;
    scrambled.SerializeToString(&result);
    return result;
  }

 private:
  int Below(int limit) { return static_cast<int>(random_() % limit); }
  // Of every width on the wire, zero and negative numbers included.
  int64_t Number() {
    return static_cast<int64_t>(random_() >> Below(64)) * (Below(8) == 0 ? -1 : 1);
  }
  int64_t Id() { return Below(4) == 0 ? Number() : Below(8); }
  std::string Text() {
    std::string text(Below(3) == 0 ? Below(300) : Below(8), '\0');
    for (char& byte : text) byte = static_cast<char>(random_());
    return text;
  }

  void Fill(tf::XStat& stat) {
    stat.set_metadata_id(Id());
    const int kind = Below(7);
    if (kind == 0) stat.set_double_value(static_cast<double>(Number()) / 3);
    if (kind == 1) stat.set_uint64_value(Number());
    if (kind == 2) stat.set_int64_value(Number());
    if (kind == 3) stat.set_str_value(Text());
    if (kind == 4) stat.set_bytes_value(Text());
    if (kind == 5) stat.set_ref_value(Id());
  }

  void Fill(tf::XLine& line) {
    line.set_id(Number());
    line.set_name(Text());
    line.set_display_name(Text());
    line.set_timestamp_ns(Number());
    for (int i = Below(6); i > 0; --i) {
      tf::XEvent& event = *line.add_events();
      event.set_metadata_id(Id());
      event.set_duration_ps(Number());
      Below(5) == 0 ? event.set_num_occurrences(Number()) : event.set_offset_ps(Number());
      for (int j = Below(4); j > 0; --j) Fill(*event.add_stats());
    }
  }

  void Fill(tf::XPlane& plane) {
    plane.set_id(Number());
    plane.set_name(Text());
    for (int i = Below(4); i > 0; --i) Fill(*plane.add_lines());
    for (int i = Below(3); i > 0; --i) Fill(*plane.add_stats());
    for (int i = Below(6); i > 0; --i) (*plane.mutable_stat_metadata())[Id()].set_name(Text());
    for (int i = Below(6); i > 0; --i) {
      tf::XEventMetadata& type = (*plane.mutable_event_metadata())[Id()];
      type.set_name(Text());
      type.set_display_name(Text());
      if (Below(2) == 0) Fill(*type.add_stats());
    }
  }

  std::mt19937_64 random_;
};

bool CopyStat(absl::string_view message, tf::XStat& copy) {
  Stat stat;
  const bool is_whole = ReadStat(message, stat);
  const WireField& value = stat.value.field;
  copy.set_metadata_id(static_cast<int64_t>(stat.type_id));
  if (value.tag == StatValue::kDouble) copy.set_double_value(std::bit_cast<double>(value.value));
  if (value.tag == StatValue::kUnsigned) copy.set_uint64_value(value.value);
  if (value.tag == StatValue::kSigned) copy.set_int64_value(value.int64());
  if (value.tag == StatValue::kText) copy.set_str_value(std::string(value.bytes()));
  if (value.tag == StatValue::kBytes) copy.set_bytes_value(std::string(value.bytes()));
  if (value.tag == StatValue::kReference) copy.set_ref_value(value.value);
  return is_whole;
}

void CopyLine(const Line& line, tf::XLine& copy) {
  copy.set_id(line.id);
  copy.set_name(std::string(line.name));
  copy.set_display_name(std::string(line.display_name));
  copy.set_timestamp_ns(line.timestamp_ns);
  WireCursor cursor(line.message);
  for (WireField field; cursor.Next(field);) {
    if (field.tag != kLineEventTag) continue;
    tf::XEvent& out = *copy.add_events();
    Event event;
    EXPECT_TRUE(ReadEvent(field.bytes(), event, [&](absl::string_view stat) {
      return CopyStat(stat, *out.add_stats());
    }));
    out.set_metadata_id(static_cast<int64_t>(event.type_id));
    out.set_duration_ps(event.duration_ps);
    event.occurrences ? out.set_num_occurrences(*event.occurrences)
                      : out.set_offset_ps(event.offset_ps);
  }
}

// The index cannot list its ids, so it is asked for those that libprotobuf found.
void CopyPlane(const Plane& plane, const tf::XPlane& oracle, tf::XPlane& copy) {
  copy.set_id(plane.id);
  copy.set_name(std::string(plane.name));
  for (const Line& line : plane.lines) CopyLine(line, *copy.add_lines());
  for (const absl::string_view stat : plane.stats) CopyStat(stat, *copy.add_stats());
  EXPECT_EQ(plane.stat_types.entries().size(), oracle.stat_metadata().size() + 1);
  EXPECT_EQ(plane.event_types.entries().size(), oracle.event_metadata().size() + 1);
  for (const auto& [id, unused] : oracle.stat_metadata()) {
    (*copy.mutable_stat_metadata())[id].set_name(std::string(plane.stat_types.Find(id).name));
  }
  for (const auto& [id, unused] : oracle.event_metadata()) {
    const EventType& type = plane.event_types.Find(id);
    tf::XEventMetadata& out = (*copy.mutable_event_metadata())[id];
    out.set_name(std::string(type.name));
    out.set_display_name(std::string(type.display_name));
    ForEachStat(type, [&](absl::string_view stat) { CopyStat(stat, *out.add_stats()); });
  }
}

void ExpectSameAsLibprotobuf(const std::string& bytes) {
  tf::XSpace oracle;
  ASSERT_TRUE(oracle.ParseFromString(bytes));
  oracle.DiscardUnknownFields();
  WorkerPool pool(2);
  Space space = IndexSpace(bytes, pool);
  CompleteLineHeaders(space, [](absl::string_view /*walked*/) {});
  ASSERT_TRUE(space.faults.empty());
  ASSERT_EQ(space.planes.size(), oracle.planes_size());
  tf::XSpace copy;
  for (int i = 0; i < oracle.planes_size(); ++i) {
    CopyPlane(space.planes[i], oracle.planes(i), *copy.add_planes());
  }
  for (const absl::string_view text : space.errors) copy.add_errors(std::string(text));
  for (const absl::string_view text : space.warnings) copy.add_warnings(std::string(text));
  for (const absl::string_view text : space.hostnames) copy.add_hostnames(std::string(text));
  EXPECT_TRUE(protobuf::util::MessageDifferencer::Equals(copy, oracle));
}

TEST(IndexSpace, AgreesWithLibprotobufInAnyFieldOrder) {
  for (uint64_t seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    SpaceGenerator generator(seed);
    const std::string bytes = generator.Generate().SerializeAsString();
    ExpectSameAsLibprotobuf(bytes);
    ExpectSameAsLibprotobuf(generator.Scramble(bytes, *tf::XSpace::descriptor()));
  }
}

TEST(IndexSpace, FindsAFaultInEveryCutThatLibprotobufRefuses) {
  WorkerPool pool(1);
  for (uint64_t seed = 0; seed < 5; ++seed) {
    const std::string bytes = SpaceGenerator(seed).Generate().SerializeAsString();
    for (size_t size = 0; size < bytes.size(); ++size) {
      const std::string cut = bytes.substr(0, size);
      EXPECT_EQ(IndexSpace(cut, pool).faults.empty(), tf::XSpace().ParseFromString(cut));
    }
  }
}

TEST(UsualEventReader, TellsEventsOfOneSizeApart) {
  Plane plane;
  plane.stat_types.Reserve(2);
  plane.stat_types.Add(1, {"step_num", StatKey::kStepNum});
  plane.stat_types.Add(2, {"run_id", StatKey::kRunId});
  UsualEventReader reader;
  const auto step_of = [&](std::initializer_list<std::pair<int, int>> values) -> std::string {
    tf::XEvent event;
    event.set_metadata_id(1);
    event.set_offset_ps(1);
    for (const auto& [id, value] : values) {
      tf::XStat& stat = *event.add_stats();
      stat.set_metadata_id(id);
      stat.set_int64_value(value);
    }
    const std::string padded = event.SerializeAsString() + std::string(kUsualEventSlack, '\0');
    Event read;
    Stats stats(plane);
    if (!reader.Read({padded.data(), event.ByteSizeLong()}, read, stats)) return "unusual";
    return std::to_string(stats.IntegerOr(StatKey::kStepNum, -1));
  };
  EXPECT_EQ(step_of({{1, 5}, {2, 300}}), "5");
  EXPECT_EQ(step_of({{1, 6}, {2, 400}}), "6");
  EXPECT_EQ(step_of({{1, 300}, {2, 5}}), "300");
  EXPECT_EQ(step_of({{2, 300}, {1, 7}}), "7");
  EXPECT_EQ(step_of({{2, 300}, {3, 7}}), "unusual");  // The plane has no such stat.
}

// Either it gives up, or it reads what ReadEvent reads; also where a byte is damaged.
TEST(UsualEventReader, AgreesWithTheGeneralReader) {
  Plane plane;
  for (uint64_t id = 0; id < 128; ++id) plane.stat_types.Add(id, {"other"});
  plane.stat_types.Add(1, {"step_num", StatKey::kStepNum});
  plane.stat_types.Add(2, {"name", StatKey::kName});
  plane.stat_types.Add(3, {"run_id", StatKey::kRunId});
  UsualEventReader reader;  // It remembers the layouts of earlier events.
  int accepted = 0;
  const auto compare = [&](const std::string& bytes) {
    const std::string padded = bytes + std::string(kUsualEventSlack, '\x10');
    Event quick;
    Stats quick_stats(plane);
    if (!reader.Read({padded.data(), bytes.size()}, quick, quick_stats)) return;
    Event general;
    Stats stats(plane);
    bool stats_are_whole = true;
    ASSERT_TRUE(ReadEvent(bytes, general, [&](absl::string_view stat) {
      stats_are_whole &= stats.Add(stat);
      return true;
    }));
    EXPECT_EQ(std::tie(quick.type_id, quick.offset_ps, quick.duration_ps),
              std::tie(general.type_id, general.offset_ps, general.duration_ps));
    for (const StatKey key : {StatKey::kStepNum, StatKey::kName, StatKey::kRunId}) {
      if (!stats_are_whole) break;
      EXPECT_EQ(quick_stats.Integer(key), stats.Integer(key));
      EXPECT_EQ(quick_stats.Text(key), stats.Text(key));
    }
    ++accepted;
  };
  for (uint64_t seed = 0; seed < 300; ++seed) {
    const tf::XSpace space = SpaceGenerator(seed).Generate();
    if (space.planes().empty()) continue;
    for (const tf::XLine& line : space.planes(0).lines()) {
      for (const tf::XEvent& event : line.events()) {
        std::string bytes = event.SerializeAsString();
        compare(bytes);
        compare(bytes.substr(0, seed % bytes.size()));
        bytes[seed % bytes.size()] ^= '\x80';
        compare(bytes);
      }
    }
  }
  EXPECT_GT(accepted, 300);
}

TEST(LineSplitter, CutsOnlyBetweenEvents) {
  tf::XLine line;
  for (int i = 0; i < 2000; ++i) line.add_events()->add_stats()->set_str_value(std::string(i, 'x'));
  const std::string bytes = line.SerializeAsString();
  LineSplitter splitter(bytes);
  ASSERT_GT(splitter.piece_count(), 2);
  tf::XLine joined;
  for (size_t i = 0; i < splitter.piece_count(); ++i) {
    ASSERT_TRUE(joined.MergeFromString(std::string(splitter.Take().fields)));
  }
  EXPECT_TRUE(joined.SerializeAsString() == bytes);
}

}  // namespace
}  // namespace tbforge::xplane
