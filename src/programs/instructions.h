// The instructions of compiled programs with their operands, for an op's Details in the tab.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "hlo/module.h"
#include "programs/present.h"
#include "report/report.h"

namespace tbforge::programs {

// A serialized pb::InstructionList.
std::string ListInstructions(const hlo::Module& module);

// Adds the table `instructions`, on demand, if any program has such a list. `owner` keeps the
// programs alive.
void PresentInstructions(const std::vector<NamedProgram>& ranked, std::shared_ptr<const void> owner,
                         Report& report);

}  // namespace tbforge::programs
