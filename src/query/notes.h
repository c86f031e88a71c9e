// Remarks on answers that follow the options but would mislead. They are kept out of the answer,
// whose text must stay tfprof's.
#pragma once

#include "base/diagnostics.h"
#include "query/result.h"
#include "query/settings.h"

namespace tbforge::query {

// Explains zeros, empty tables, missing time and options without effect.
void NoteSurprises(const Result& result, Diagnostics& diagnostics);

void NoteOptionsOfAdvise(const Settings& settings, Diagnostics& diagnostics);

}  // namespace tbforge::query
