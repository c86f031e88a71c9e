// The parts of a Report that every JSON document spells alike.
#pragma once

#include "base/diagnostics.h"
#include "base/json_writer.h"
#include "report/report.h"

namespace tbforge {

void WriteFindingMembers(const Finding& finding, JsonWriter& json);
// The member "diagnostics".
void WriteDiagnostics(const Diagnostics& diagnostics, JsonWriter& json);
// The member "evidence", which is null if there is none.
void WriteEvidence(const Evidence& evidence, JsonWriter& json);

}  // namespace tbforge
