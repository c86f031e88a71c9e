#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "base/content.h"
#include "base/wire_writer.h"
#include "importers/formats.h"
#include "logdir/store.h"
#include "proto/report.pb.h"

namespace tbforge {
namespace {

// A file whose checksums hold, which mutation alone would never produce.
std::string FileWithHeader(absl::string_view header) {
  pb::ReportFile rest;
  rest.set_magic("tbforge.report");
  rest.set_header_xxh3(DigestOf(header).xxh3);
  rest.set_partial_xxh3(DigestOf("").xxh3);
  return absl::StrCat(rest.SerializeAsString(),
                      BytesFieldLead(pb::ReportFile::kHeaderFieldNumber, header.size()), header);
}

}  // namespace
}  // namespace tbforge

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::string_view input(reinterpret_cast<const char*>(data), size);
  tbforge::WorkerPool pool(1);
  for (const std::string& file : {std::string(input), tbforge::FileWithHeader(input),
                                  absl::StrCat(tbforge::FileWithHeader(""), input)}) {
    const auto stored = tbforge::ParseReportFile(file, pool);

    if (stored.ok()) stored->measured.Finalize(stored->options, pool);
  }
  // No mutation keeps the checksum of a Partial, so the reader of profile totals gets it directly.
  if (const auto partial = tbforge::FindFormat("xplane")->Load(input, pool); partial.ok())
    (*partial)->Serialize();
  return 0;
}
