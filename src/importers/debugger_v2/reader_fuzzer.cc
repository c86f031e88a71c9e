// Takes a dump through its reader and the diagnosis. The input is the records of all its files, one
// after another. Their checksums are made anew, or hardly any mutation would get past them.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <utility>

#include "absl/strings/string_view.h"
#include "base/wire.h"
#include "importers/debugger_v2/interpret.h"
#include "importers/debugger_v2/reader.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  constexpr size_t kLeadBytes = 12;
  constexpr size_t kTrailBytes = 4;
  std::array<std::string, 11> by_field;
  for (absl::string_view rest(reinterpret_cast<const char*>(data), size);
       rest.size() > kLeadBytes;) {
    uint16_t length = 0;
    std::memcpy(&length, rest.data(), sizeof length);
    const absl::string_view payload = rest.substr(kLeadBytes, length);
    rest.remove_prefix(std::min(rest.size(), kLeadBytes + length + kTrailBytes));
    tbforge::WireCursor cursor(payload);
    uint32_t number = 0;
    for (tbforge::WireField field; cursor.Next(field);) number = field.tag >> 3;
    tbforge::AppendRecord(payload, by_field[number == 7 ? 8 : number % by_field.size()]);
  }
  tbforge::numerics::TracePartial partial(tbforge::debugger_v2::Interpret);
  auto trace = tbforge::debugger_v2::ReadDump({{"a", by_field[4]},
                                               {"b", by_field[6]},
                                               {"c", by_field[8]},
                                               {"d", by_field[9]},
                                               {{"e", by_field[10]}}},
                                              partial.diagnostics);
  if (!trace.ok()) return 0;
  partial.Add(*std::move(trace));
  partial.Finalize({});
  return 0;
}
