#include "cli/command.h"

namespace tbforge {

// Each is defined in the file of its name.
Command ConvertCommand();
Command ReportCommand();
Command QueryCommand();
Command MapCommand();
Command MergeCommand();

std::vector<Command> AllCommands() {
  return {ConvertCommand(), ReportCommand(), QueryCommand(), MapCommand(), MergeCommand()};
}

}  // namespace tbforge
