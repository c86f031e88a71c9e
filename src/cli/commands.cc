#include "cli/command.h"

namespace tbforge {

// Each is defined in the file of its name.
Command ReportCommand();

std::vector<Command> AllCommands() { return {ReportCommand()}; }

}  // namespace tbforge
