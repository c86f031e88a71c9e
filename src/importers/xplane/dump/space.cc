#include "importers/xplane/dump/space.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "base/limits.h"
#include "base/status.h"
#include "base/units.h"
#include "base/wire.h"
#include "importers/xplane/dump/damage.h"
#include "importers/xplane/dump/event.h"

namespace tbforge::xplane {
namespace {

PlaneKind KindOfPlane(absl::string_view name) {
  if (name == "/host:metadata") return PlaneKind::kHloModules;
  if (absl::StartsWith(name, "/host:")) return PlaneKind::kHost;
  if (absl::StartsWith(name, "/device:GPU:")) return PlaneKind::kGpu;
  if (absl::StartsWith(name, "/device:TPU:")) return PlaneKind::kTpu;
  return PlaneKind::kOther;
}

void ReadHeaderField(const WireField& field, Line& line) {
  if (field.tag == VarintTag(1)) line.id = field.int64();
  if (field.tag == BytesTag(2)) line.name = field.bytes();
  if (field.tag == VarintTag(3)) line.timestamp_ns = field.int64();
  if (field.tag == BytesTag(11)) line.display_name = field.bytes();
}

Line ReadLineHead(absl::string_view message) {
  Line line = {.message = message};
  WireCursor cursor(message);
  for (WireField field; cursor.Next(field) && field.tag != kLineEventTag;) {
    ReadHeaderField(field, line);
  }
  return line;
}

class PlaneIndexer {
 public:
  PlaneIndexer(absl::string_view file, Plane& plane) : file_(file), plane_(plane) {}

  absl::Status Index() {
    std::vector<absl::string_view> event_types;
    std::vector<absl::string_view> stat_types;
    WireCursor cursor(plane_.message);
    for (WireField field; cursor.Next(field);) {
      if (field.tag == VarintTag(1)) plane_.id = field.int64();
      if (field.tag == BytesTag(2)) plane_.name = field.bytes();
      if (field.tag == BytesTag(3)) plane_.lines.push_back(ReadLineHead(field.bytes()));
      if (field.tag == BytesTag(4)) event_types.push_back(field.bytes());
      if (field.tag == BytesTag(5)) stat_types.push_back(field.bytes());
      if (field.tag == BytesTag(6)) plane_.stats.push_back(field.bytes());
    }
    RETURN_IF_ERROR(Check(cursor));
    plane_.kind = KindOfPlane(plane_.name);
    RETURN_IF_ERROR(ReadMap(event_types, plane_.event_types));
    return ReadMap(stat_types, plane_.stat_types);
  }

 private:
  absl::Status Check(const WireCursor& cursor) const {
    return cursor.ok() ? absl::OkStatus() : ExplainDamage(file_, cursor, "a plane");
  }

  static void ReadField(const WireField& field, absl::string_view message, EventType& type) {
    if (field.tag == BytesTag(2)) type.name = field.bytes();
    if (field.tag == BytesTag(4)) type.display_name = field.bytes();
    if (field.tag == BytesTag(5)) type.message = message;
  }

  static void ReadField(const WireField& field, absl::string_view /*message*/, StatType& type) {
    if (field.tag == BytesTag(2)) type = {field.bytes(), KeyOfStat(field.bytes())};
  }

  template <typename Type>
  absl::Status ReadMap(const std::vector<absl::string_view>& entries, IdTable<Type>& table) const {
    table.Reserve(entries.size());
    for (const absl::string_view entry : entries) {
      uint64_t id = 0;
      absl::string_view message;
      WireCursor entry_cursor(entry);
      for (WireField field; entry_cursor.Next(field);) {
        if (field.tag == VarintTag(1)) id = field.value;
        if (field.tag == BytesTag(2)) message = field.bytes();
      }
      RETURN_IF_ERROR(Check(entry_cursor));
      Type type;
      WireCursor cursor(message);
      for (WireField field; cursor.Next(field);) ReadField(field, message, type);
      RETURN_IF_ERROR(Check(cursor));
      if (type.name.size() > kMaxNameBytes) {
        return absl::ResourceExhaustedError(
            absl::StrFormat("at offset %d: a name is longer than the limit of %s",
                            type.name.data() - file_.data(), HumanBytes(kMaxNameBytes)));
      }
      table.Add(id, type);
    }
    return absl::OkStatus();
  }

  absl::string_view file_;
  Plane& plane_;
};

// Exporters make timestamps count from the start of the profile. Those that they missed are still
// Unix times, too large for picoseconds, and are moved to the same start here.
void PlaceLines(Space& space) {
  constexpr int64_t kMaxTimeNs = kMaxTimePs / 1000;
  int64_t unix_origin_ns = INT64_MAX;
  if (space.start_unix_ns > kMaxTimeNs) {
    unix_origin_ns = space.start_unix_ns;
  } else {
    for (const Plane& plane : space.planes) {
      for (const Line& line : plane.lines) {
        if (line.timestamp_ns <= kMaxTimeNs) continue;
        unix_origin_ns = std::min(unix_origin_ns, line.timestamp_ns);
      }
    }
  }
  for (Plane& plane : space.planes) {
    for (Line& line : plane.lines) {
      const int64_t ns = line.timestamp_ns - (line.timestamp_ns > kMaxTimeNs ? unix_origin_ns : 0);
      line.origin_ps = std::clamp(ns, -kMaxTimeNs, kMaxTimeNs) * 1000;
    }
  }
}

}  // namespace

bool IsLineHeaderTag(uint32_t tag) {
  return tag == VarintTag(1) || tag == BytesTag(2) || tag == VarintTag(3);
}

Space IndexSpace(absl::string_view bytes, WorkerPool& pool) {
  Space space = {.message = bytes};
  std::vector<absl::string_view> messages;
  WireCursor cursor(bytes);
  for (WireField field; cursor.Next(field);) {
    if (field.tag == BytesTag(1)) messages.push_back(field.bytes());
    if (field.tag == BytesTag(2)) space.errors.push_back(field.bytes());
    if (field.tag == BytesTag(3)) space.warnings.push_back(field.bytes());
    if (field.tag == BytesTag(4)) space.hostnames.push_back(field.bytes());
  }
  constexpr size_t kMaxPlanes = 10'000;
  if (messages.size() > kMaxPlanes) {
    space.faults.push_back(absl::ResourceExhaustedError(
        absl::StrFormat("at offset %d: more planes than the limit of %d",
                        messages[kMaxPlanes].data() - bytes.data(), kMaxPlanes)));
    return space;
  }

  std::vector<Plane> planes(messages.size());
  std::vector<absl::Status> results(messages.size());
  pool.ForEach(planes.size(), [&](size_t i) {
    planes[i].message = messages[i];
    results[i] = PlaneIndexer(bytes, planes[i]).Index();
  });
  for (size_t i = 0; i < planes.size(); ++i) {
    if (!results[i].ok()) {
      space.faults.push_back(results[i]);
      continue;
    }
    const auto start_ns = Stats::OfPlane(planes[i]).Integer(StatKey::kProfileStart);
    space.start_unix_ns = start_ns.value_or(space.start_unix_ns);
    space.planes.push_back(std::move(planes[i]));
  }
  if (!cursor.ok()) space.faults.push_back(ExplainDamage(bytes, cursor, ""));
  PlaceLines(space);
  return space;
}

void CompleteLineHeaders(Space& space, absl::FunctionRef<void(absl::string_view)> on_walked) {
  constexpr ptrdiff_t kReportBytes = 4 << 20;
  for (Plane& plane : space.planes) {
    for (Line& line : plane.lines) {
      WireCursor cursor(line.message);
      const char* reported = cursor.position();
      const auto report = [&] {
        const char* from = std::exchange(reported, cursor.position());
        on_walked({from, static_cast<size_t>(reported - from)});
      };
      for (WireField field; cursor.Next(field);) {
        ReadHeaderField(field, line);
        if (cursor.position() - reported >= kReportBytes) report();
      }
      report();
    }
  }
  PlaceLines(space);
}

}  // namespace tbforge::xplane
