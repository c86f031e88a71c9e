#include "cli/command.h"

#include <algorithm>
#include <iostream>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/out_of_memory.h"
#include "base/status.h"
#include "base/text.h"
#include "export/writers.h"

namespace tbforge {
namespace {

constexpr size_t kHelpWidth = 80;

std::string ExamplesHelp(absl::Span<const Example> examples) {
  std::string text = examples.empty() ? "" : "\nExamples:\n";
  for (const Example& example : examples) {
    absl::StrAppend(&text, "  ", example.command_line, "\n",
                    Wrap("      ", example.purpose, kHelpWidth));
  }
  return text;
}

std::string FlagHelp(const Flag& flag) {
  constexpr size_t kIndent = 26;
  std::string lead = flag.letter != 0 ? absl::StrFormat("  -%c, ", flag.letter) : "      ";
  absl::StrAppend(&lead, "--", flag.name, flag.value_name.empty() ? "" : " ", flag.value_name);
  const std::string own_line = lead.size() + 2 > kIndent ? std::exchange(lead, "") + "\n" : "";
  lead.resize(kIndent, ' ');
  const std::string choices =
      flag.choices.empty() ? "" : absl::StrCat(" One of: ", absl::StrJoin(flag.choices, ", "), ".");
  return own_line + Wrap(lead, flag.help + choices, kHelpWidth);
}

std::string CommandHelp(const Command& command) {
  std::string text =
      absl::StrCat("Usage: tbforge ", command.name, " [FLAGS] ", command.operands, "\n\n");
  text += Wrap("", command.summary + ".", kHelpWidth);
  for (const absl::string_view paragraph :
       absl::StrSplit(command.description, '\n', absl::SkipEmpty())) {
    text += paragraph[0] == ' ' ? absl::StrCat(paragraph, "\n")
                                : "\n" + Wrap("", paragraph, kHelpWidth);
  }
  text += "\nFlags:\n";
  for (const Flag& flag : command.flags) text += FlagHelp(flag);
  text += FlagHelp({.name = "help", .help = "Show this text.", .letter = 'h'});
  return text + ExamplesHelp(command.examples);
}

std::string ProgramHelp(absl::Span<const Command> commands) {
  std::string text =
      "Usage: tbforge COMMAND [FLAGS] ...\n\n"
      "Finds why a PyTorch, JAX or TensorFlow job is slow, runs out of memory or makes a NaN,\n"
      "and shows that in a report and in TensorBoard.\n\nCommands:\n";
  std::vector<Example> examples;
  for (const Command& command : commands) {
    text += Wrap(absl::StrFormat("  %-13s", command.name), command.summary, kHelpWidth);
    if (!command.examples.empty() && examples.size() < 5) examples.push_back(command.examples[0]);
  }
  return absl::StrCat(
      text, ExamplesHelp(examples),
      "\nExit status: 0 done, 1 a check failed, 2 wrong usage, 3 some input or output\n"
      "failed (the rest was done), 4 nothing recognised under a PATH.\n\n"
      "See 'tbforge COMMAND --help' for a command's flags, and 'tbforge --version'.\n");
}

absl::StatusOr<const Command*> FindCommand(absl::Span<const Command> commands,
                                           const std::string& name) {
  std::vector<absl::string_view> names;
  for (const Command& command : commands) {
    if (command.name == name) return &command;
    names.emplace_back(command.name);
  }
  return absl::InvalidArgumentError(absl::StrCat("there is no command '", Printable(name),
                                                 "'; the nearest is '", Nearest(name, names),
                                                 "'. See 'tbforge --help'."));
}

absl::StatusOr<ExitCode> Dispatch(absl::Span<const std::string> words) {
  const std::vector<Command> commands = AllCommands();
  if (words.empty()) {
    std::cerr << ProgramHelp(commands);
    return ExitCode::kUsage;
  }
  if (words[0] == "internal") return RunInternal(words.subspan(1));
  const bool wants_help = words[0] == "help" || words[0] == "--help" || words[0] == "-h";
  if (words[0] == "--version") {
    std::cout << "tbforge " TBFORGE_VERSION "\n";
  } else if (wants_help && words.size() == 1) {
    std::cout << ProgramHelp(commands);
  } else {
    ASSIGN_OR_RETURN(const Command* command, FindCommand(commands, words[wants_help ? 1 : 0]));
    if (!wants_help) {
      ASSIGN_OR_RETURN(const Arguments arguments, ParseArguments(*command, words.subspan(1)));
      if (!arguments.Has("help")) return command->run(arguments);
    }
    std::cout << CommandHelp(*command);
  }
  return ExitCode::kDone;
}

}  // namespace

ExitCode Worse(ExitCode a, ExitCode b) {
  for (const ExitCode code :
       {ExitCode::kUsage, ExitCode::kNothingFound, ExitCode::kFailed, ExitCode::kCheckFailed}) {
    if (a == code || b == code) return code;
  }
  return ExitCode::kDone;
}

ExitCode Complain(const absl::Status& status) {
  if (status.ok()) return ExitCode::kDone;
  std::string text = "tbforge: ";
  for (const absl::string_view line : absl::StrSplit(status.message(), '\n')) {
    absl::StrAppend(&text, Printable(line), "\n");
  }
  std::cerr << text;
  if (absl::IsInvalidArgument(status)) return ExitCode::kUsage;
  return absl::IsNotFound(status) ? ExitCode::kNothingFound : ExitCode::kFailed;
}

ExitCode RunCommandLine(absl::Span<const std::string> words) {
  const absl::StatusOr<ExitCode> result =
      WithinMemory(words.empty() ? "" : words[0], [&] { return Dispatch(words); });
  const ExitCode code = result.ok() ? *result : Complain(result.status());
  if (std::cout.flush()) return code;
  return Worse(code, Complain(absl::UnavailableError("cannot write to standard output")));
}

}  // namespace tbforge
