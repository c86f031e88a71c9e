// The floor for scripts/bench: decodes every event of a dump and its stats as the scan would, on
// one thread, and does nothing with them.
#include <cstdint>
#include <cstdio>

#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "importers/xplane/dump/dump.h"
#include "importers/xplane/dump/event.h"
#include "importers/xplane/dump/usual_event.h"

namespace tbforge::xplane {
namespace {

uint64_t DecodeLine(const Plane& plane, const Line& line, const char* file_end) {
  uint64_t checksum = 0;
  Stats stats(plane);
  UsualEventReader reader;
  WireCursor cursor(line.message);
  for (WireField field; cursor.Next(field);) {
    if (field.tag != kLineEventTag) continue;

    Event event;
    stats.Clear();
    const bool has_slack = static_cast<size_t>(file_end - cursor.position()) >= kUsualEventSlack;
    if (!has_slack || !reader.Read(field.bytes(), event, stats)) {
      stats.Clear();
      ReadEvent(field.bytes(), event, [&](absl::string_view stat) { return stats.Add(stat); });
    }
    checksum += event.type_id + event.offset_ps + event.duration_ps +
                stats.IntegerOr(StatKey::kCorrelationId, 0);
  }
  return checksum;
}

int DecodeDump(const char* path) {
  WorkerPool pool(1);
  Diagnostics diagnostics;
  const absl::StatusOr<Dump> dump = Dump::Open(path, pool, diagnostics);
  if (!dump.ok()) {
    absl::FPrintF(stderr, "%s\n", dump.status().message());
    return 1;
  }
  uint64_t checksum = 0;
  for (const Plane& plane : dump->space().planes) {
    for (const Line& line : plane.lines) {
      checksum += DecodeLine(plane, line, dump->space().message.end());
    }
  }
  absl::PrintF("%d\n", checksum);
  return 0;
}

}  // namespace
}  // namespace tbforge::xplane

int main(int argc, char** argv) { return argc == 2 ? tbforge::xplane::DecodeDump(argv[1]) : 2; }
