// The manual page and shell completions, both made from the commands' descriptions.
#include <iostream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "cli/command.h"

namespace tbforge {
namespace {

// A line that starts with a dot or an apostrophe would be a request.
std::string Roff(absl::string_view text) {
  return "\\&" +
         absl::StrReplaceAll(text, {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"~", "\\(ti"}});
}

std::string ManualEntry(const Flag& flag) {
  std::string names = "--" + flag.name;
  if (flag.letter != 0) names = absl::StrFormat("-%c, %s", flag.letter, names);
  std::string text = absl::StrFormat(".TP\n\\fB%s\\fR \\fI%s\\fR\n%s\n", Roff(names),
                                     Roff(flag.value_name), Roff(flag.help));
  if (flag.choices.empty()) return text;
  return absl::StrCat(text, "One of: ", Roff(absl::StrJoin(flag.choices, ", ")), ".\n");
}

std::string ManualSection(const Command& command) {
  std::string text = absl::StrFormat(".SS tbforge %s [FLAGS] %s\n%s.\n", Roff(command.name),
                                     Roff(command.operands), Roff(command.summary));
  for (const absl::string_view paragraph :
       absl::StrSplit(command.description, '\n', absl::SkipEmpty())) {
    const bool is_verbatim = paragraph[0] == ' ';
    absl::StrAppend(&text, is_verbatim ? ".nf\n" : ".PP\n", Roff(paragraph),
                    is_verbatim ? "\n.fi\n" : "\n");
  }
  for (const Flag& flag : command.flags) text += ManualEntry(flag);
  if (!command.examples.empty()) text += ".PP\nExamples:\n";
  for (const Example& example : command.examples) {
    absl::StrAppend(&text, ".TP\n\\fB", Roff(example.command_line), "\\fR\n", Roff(example.purpose),
                    "\n");
  }
  return text;
}

std::string ManualPage(absl::Span<const Command> commands) {
  std::string text = ".TH TBFORGE 1 \"\" \"tbforge " TBFORGE_VERSION R"(" "User Commands"
.nh
.ad l
.SH NAME
tbforge \- turn machine learning profiles and traces into TensorBoard runs and reports
.SH SYNOPSIS
.B tbforge
.I COMMAND
[\fIFLAGS\fR] ...
.SH DESCRIPTION
tbforge reads TensorFlow and JAX profiler dumps, Tensor Tracer output, tfprof files and XLA HLO
profile logs. It tells where the time went, which function retraced and which tensor went NaN first.
Results go to standard output, and progress and errors to standard error.
Every command takes \fB\-\-help\fR.
.SH COMMANDS
)";
  for (const Command& command : commands) text += ManualSection(command);
  return text + R"(.SH EXIT STATUS
The first of these that applies:
.IP 2
Wrong usage.
.IP 4
Nothing was recognised under a PATH.
.IP 3
Some input or output failed, or a limit could not be answered. All the rest was done.
.IP 1
A check failed.
.IP 0
Done.
.SH ENVIRONMENT
.TP
.B TENSOR_TRACER_FLAGS
The default of \fB\-\-tracer\-flags\fR.
.TP
.B NO_COLOR
Turns colour off.
)";
}

bool TakesFile(const Flag& flag) {
  return flag.value_name == "FILE" || flag.value_name == "DIR" || flag.value_name == "PATH";
}

std::string BashCase(const Command& command) {
  std::string names = "--help";
  std::string values;
  for (const Flag& flag : command.flags) {
    absl::StrAppend(&names, " --", flag.name);
    if (flag.value_name.empty()) continue;
    const std::string letter = flag.letter != 0 ? absl::StrFormat("|-%c", flag.letter) : "";
    const std::string action = TakesFile(flag)
                                   ? "return"
                                   : absl::StrCat("compopt +o default 2>/dev/null; words='",
                                                  absl::StrJoin(flag.choices, " "), "'");
    absl::StrAppend(&values, "        --", flag.name, letter, ") ", action, " ;;\n");
  }
  return absl::StrFormat(R"(    *:%s)
      case $previous in
%s        *) [[ $current == -* ]] && words='%s' ;;
      esac ;;
)",
                         command.name, values, names);
}

std::string BashCompletion(absl::Span<const Command> commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    absl::StrAppend(&names, command.name, " ");
    cases += BashCase(command);
  }
  return absl::StrFormat(R"sh(_tbforge() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} words=
  # Bash splits --flag=value into three words.
  if [[ $current == = ]]; then
    current=
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD-2]}
  fi
  case $COMP_CWORD:${COMP_WORDS[1]} in
    1:* | 2:help) words='%s--help --version' ;;
%s  esac
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}
complete -o default -F _tbforge tbforge
)sh",
                         names, cases);
}

// The first sentence, between single quotes that a POSIX shell and fish read alike.
std::string QuotedHint(absl::string_view lead, absl::string_view help, absl::string_view tail) {
  const absl::string_view sentence = absl::StripSuffix(help.substr(0, help.find(". ")), ".");
  const std::string plain =
      absl::StrReplaceAll(sentence, {{"'", "'\\''"}, {"[", "("}, {"]", ")"}, {"\\", "/"}});
  return absl::StrCat("'", lead, plain, tail, "'");
}

std::string ZshFlag(const Flag& flag) {
  std::string value;
  if (!flag.value_name.empty()) {
    value = absl::StrCat(":", absl::StrReplaceAll(flag.value_name, {{":", "\\:"}}), ":");
    if (flag.choices.empty()) {
      value += TakesFile(flag) ? "_files" : " ";
    } else {
      absl::StrAppend(&value, "(", absl::StrJoin(flag.choices, " "), ")");
    }
  }
  const std::string lead = absl::StrCat("*--", flag.name, value.empty() ? "[" : "=[");
  return QuotedHint(lead, flag.help, "]" + value);
}

std::string ZshCompletion(absl::Span<const Command> commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    absl::StrAppend(&names, "    ", QuotedHint(command.name + ":", command.summary, ""), "\n");
    absl::StrAppend(&cases, "  ", command.name, ") _arguments \\\n");
    for (const Flag& flag : command.flags) absl::StrAppend(&cases, "    ", ZshFlag(flag), " \\\n");
    cases += "    '--help[Show the help]' '*:path:_files' ;;\n";
  }
  return absl::StrFormat(R"sh(#compdef tbforge
if (( CURRENT == 2 )); then
  local -a subcommands=(
%s  )
  _describe command subcommands
  return
fi
shift words
(( CURRENT-- ))
case $words[1] in
%sesac
)sh",
                         names, cases);
}

std::string FishCompletion(absl::Span<const Command> commands) {
  std::string text;
  for (const Command& command : commands) {
    absl::StrAppend(&text, "complete -c tbforge -n __fish_use_subcommand -f -a ", command.name,
                    " -d ", QuotedHint("", command.summary, ""), "\n");
    for (const Flag& flag : command.flags) {
      absl::StrAppend(&text, "complete -c tbforge -n '__fish_seen_subcommand_from ", command.name,
                      "' -l ", flag.name);
      if (flag.letter != 0) absl::StrAppendFormat(&text, " -s %c", flag.letter);
      if (!flag.value_name.empty()) text += TakesFile(flag) ? " -r" : " -x";
      if (!flag.choices.empty()) {
        absl::StrAppend(&text, " -a '", absl::StrJoin(flag.choices, " "), "'");
      }
      absl::StrAppend(&text, " -d ", QuotedHint("", flag.help, ""), "\n");
    }
  }
  return text;
}

absl::StatusOr<ExitCode> PrintCompletion(const Arguments& arguments) {
  const std::string& shell = arguments.operands[0];
  if (shell == "bash") {
    std::cout << BashCompletion(AllCommands());
  } else if (shell == "zsh") {
    std::cout << ZshCompletion(AllCommands());
  } else if (shell == "fish") {
    std::cout << FishCompletion(AllCommands());
  } else {
    return absl::InvalidArgumentError(
        absl::StrCat("SHELL is bash, zsh or fish, not '", Printable(shell), "'"));
  }
  return ExitCode::kDone;
}

}  // namespace

Command ManualCommand() {
  return {
      .name = "manual",
      .summary = "Print the manual page, as roff",
      .max_operands = 0,
      .examples = {{"tbforge manual | man -l -", "Read it without installing it."}},
      .run =
          [](const Arguments& /*arguments*/) {
            std::cout << ManualPage(AllCommands());
            return ExitCode::kDone;
          },
  };
}

Command CompletionCommand() {
  return {
      .name = "completion",
      .summary = "Print a shell's completion script",
      .operands = "SHELL",
      .description = "SHELL is bash, zsh or fish.",
      .min_operands = 1,
      .max_operands = 1,
      .examples = {{"tbforge completion bash >> ~/.bash_completion",
                    "Complete commands and flags."},
                   {"tbforge completion zsh > ~/.zfunc/_tbforge",
                    "The same for zsh, if that folder is in $fpath."}},
      .run = PrintCompletion,
  };
}

}  // namespace tbforge
