#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "base/text_file.h"
#include "cli/command.h"
#include "cli/option_flags.h"
#include "cli/query_input.h"
#include "cli/query_prompt.h"
#include "cli/shared.h"
#include "query/session.h"

namespace tbforge {
namespace {

std::vector<Flag> StartUpFlags() {
  std::vector<Flag> flags;
  for (const OptionSpec* option : QueryInputOptions()) flags.push_back(FlagOf(*option));
  flags.insert(
      flags.end(),
      {
          {"source", "TEXT", "Of several sources under PATH, use the one whose path contains TEXT"},

          {"jobs", "N", "How many threads read a dump; the default is one per core"},
          {.name = "format",
           .value_name = "FORMAT",
           .help = "text, or json for the result tree",
           .choices = {"text", "json"}},
      });
  return flags;
}

struct Request {
  Arguments arguments;  // The PATHs and start-up flags.
  std::string command;  // Empty for a prompt.
  query::Settings settings;
};

// A word that is no file but comes where a command could is most likely a misspelt one.
absl::Status TakeOperand(const std::string& word, Request& request) {
  absl::Status as_command = query::CheckCommand(word);
  if (as_command.ok() && request.command.empty()) {
    request.command = word;
    return absl::OkStatus();
  }
  std::error_code error;
  const bool has_input = !request.arguments.operands.empty() ||
                         request.arguments.Has("profile_path") ||
                         request.arguments.Has("graph_path");
  if (has_input && !absl::StrContains(word, '/') && !std::filesystem::exists(word, error)) {
    if (request.command.empty()) return as_command;
    return absl::InvalidArgumentError(absl::StrCat("'", word, "' is neither an option nor a file"));
  }
  request.arguments.operands.push_back(word);
  return absl::OkStatus();
}

// tfprof takes its flags, options and command in any order, so all that follows the first operand
// is sorted out here.
absl::StatusOr<Request> ParseRequest(const Arguments& arguments) {
  Request request = {.arguments = {.flags = arguments.flags}};
  for (const query::OptionHelp& option : query::AllOptions()) {
    if (const auto value = arguments.Text(option.name)) {
      const std::vector<std::string> words = {absl::StrCat("--", option.name, "=", *value)};
      absl::Span<const std::string> rest = words;
      RETURN_IF_ERROR(TakeOption(rest, request.settings));
    }
  }
  const Command start_up = {.name = "query", .flags = StartUpFlags()};
  for (absl::Span<const std::string> rest = arguments.raw; !rest.empty();) {
    const std::string& word = rest.front();
    const std::string name = word.substr(0, word.find('='));
    const auto known =
        std::ranges::find_if(start_up.flags, [&](auto& f) { return "--" + f.name == name; });
    if (!absl::StartsWith(word, "-")) {
      RETURN_IF_ERROR(TakeOperand(word, request));
      rest.remove_prefix(1);
    } else if (known != start_up.flags.end()) {
      const auto words = rest.subspan(0, name == word && !known->value_name.empty() ? 2 : 1);
      ASSIGN_OR_RETURN(const Arguments flag, ParseArguments(start_up, words));
      request.arguments.flags[known->name].push_back(*flag.Text(known->name));
      rest.remove_prefix(words.size());
    } else {
      RETURN_IF_ERROR(TakeOption(rest, request.settings));
    }
  }
  return request;
}

ExitCode PrintDiagnostics(const Diagnostics& diagnostics) {
  std::cout.flush();
  for (const Diagnostic& note : diagnostics.entries()) {
    if (note.is_failure) continue;
    std::cerr << "tbforge: " << Printable(note.message)
              << (note.count > 1 ? absl::StrCat(" (", note.count, ")\n") : "\n");
  }
  return ComplainOfFailures(diagnostics);
}

// A person at the prompt has seen each error, so only a script's errors reach the exit code.
ExitCode RunLines(const cost_graph::CostGraph& graph, query::Session& session) {
  ExitCode code = ExitCode::kDone;
  const auto run_line = [&](const std::string& line) {
    const absl::string_view command = absl::StripAsciiWhitespace(line);
    if (command == "quit" || command == "exit") return false;
    if (absl::StartsWith(command, "#")) return true;
    Diagnostics diagnostics;
    const absl::Status status = session.RunLine(line, diagnostics);
    code = Worse(code, PrintDiagnostics(diagnostics));
    if (!status.ok()) {
      for (const absl::string_view part : absl::StrSplit(status.ToString(), '\n')) {
        std::cerr << "E: " << Printable(part) << "\n";
      }
      code = Worse(code, absl::IsInvalidArgument(status) ? ExitCode::kUsage : ExitCode::kFailed);
    }
    return std::cout.good();
  };
  if (isatty(STDIN_FILENO) != 0) {
    std::cerr << "Type help for the commands, Tab to complete, Ctrl-D to leave.\n";
    RunPrompt(graph, run_line);
    return ExitCode::kDone;
  }
  for (std::string text, storage; std::getline(std::cin, text);) {
    text += '\n';
    LineReader lines(DecodeText(text, storage));  // There may be a byte-order mark, or lone CRs.
    for (absl::string_view line; lines.Next(line);) {
      if (!run_line(std::string(line))) return code;
    }
  }
  return code;
}

absl::StatusOr<ExitCode> Run(const Arguments& arguments) {
  if (std::ranges::any_of(arguments.raw, [](auto& w) { return w == "--help" || w == "-h"; })) {
    return RunCommandLine({"query", "--help"});
  }
  ASSIGN_OR_RETURN(const Request request, ParseRequest(arguments));
  if (request.command == "help") {
    std::cout << query::HelpText();
    return ExitCode::kDone;
  }
  ASSIGN_OR_RETURN(const cost_graph::CostGraph graph, LoadQueryInput(request.arguments));
  const ExitCode loaded = PrintDiagnostics(graph.diagnostics);
  query::Session session(graph, request.settings, request.arguments.Text("format") == "json",
                         std::cout);
  if (request.command.empty() || request.command == "set") {
    return Worse(loaded, RunLines(graph, session));
  }
  Diagnostics diagnostics;
  const absl::Status status = session.Run(request.command, request.settings, diagnostics);
  const ExitCode remarks = PrintDiagnostics(diagnostics);
  return Worse(Worse(loaded, remarks), Complain(status));
}

}  // namespace

Command QueryCommand() {
  std::vector<Flag> flags = StartUpFlags();
  for (const query::OptionHelp& option : query::AllOptions()) {
    flags.push_back({option.name, option.value_name, option.meaning});
  }
  return {
      .name = "query",
      .summary = "Ask for time, memory, parameters and FLOPs by scope, op or line of code",
      .operands = "[PATH...] [COMMAND -option value ...]",
      .description =
          "PATH is an XPlane dump, tfprof's files, an HLO profile log, or a folder with one of "
          "those. COMMAND is scope, graph, code, op, advise or help, in tfprof's query language. "
          "Without one, commands are read from a prompt or from standard input. After PATH or "
          "COMMAND, an option may have one dash or two.",
      .flags = std::move(flags),
      .examples = {{"tbforge query logs scope -order_by micros -max_depth 4",
                    "See which layers take the time."},
                   {"tbforge query --profile_path profile_100 op -select micros,occurrence",
                    "Add up a tfprof profile by op type."},
                   {"tbforge query logs", "Explore at a prompt."}},
      .starts_raw = [](absl::string_view /*operand*/) { return true; },
      .run = Run,
  };
}

}  // namespace tbforge
