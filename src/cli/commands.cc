#include "cli/command.h"

namespace tbforge {

// Each is defined in the file of its name.
Command ConvertCommand();
Command ReportCommand();
Command MapCommand();
Command MergeCommand();

std::vector<Command> AllCommands() {
  return {ConvertCommand(), ReportCommand(), MapCommand(), MergeCommand()};
}

}  // namespace tbforge
