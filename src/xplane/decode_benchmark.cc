// The floor for scripts/bench: decodes every event and stat of a dump on one thread, and does
// nothing with them.
#include <cstdint>
#include <cstdio>

#include "absl/strings/str_format.h"
#include "xplane/dump/dump.h"
#include "xplane/dump/event.h"

namespace tbforge::xplane {
namespace {

uint64_t DecodeLine(const Line& line) {
  uint64_t checksum = 0;
  WireCursor cursor(line.message);
  for (WireField field; cursor.Next(field);) {
    if (field.tag != kLineEventTag) continue;
    Event event;
    ReadEvent(field.bytes(), event, [&](absl::string_view message) {
      Stat stat;
      const bool is_whole = ReadStat(message, stat);
      checksum += stat.type_id + stat.value.field.value;
      return is_whole;
    });
    checksum += event.type_id + event.offset_ps + event.duration_ps;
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
    for (const Line& line : plane.lines) checksum += DecodeLine(line);
  }
  absl::PrintF("%d\n", checksum);
  return 0;
}

}  // namespace
}  // namespace tbforge::xplane

int main(int argc, char** argv) { return argc == 2 ? tbforge::xplane::DecodeDump(argv[1]) : 2; }
