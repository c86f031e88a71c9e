// `tbforge internal` answers the Python package, which moves objects and schedules tasks but
// decides nothing. It is no public interface, and changes together with the package.
//
//   parse COMMAND WORD...   prints the flags and operands of a command line as JSON
//   facts                   prints what is looked for, and the analysis flags, as JSON
//   findings                prints docs/findings.md
//   plan [FLAGS] PATH...    reads a listing, and prints the units of work as JSON
//   look start|whole FILE...  prints what the plan needs to know of each copy of an object
//   compare BASE NEW        prints the diff of two stored reports as a blob for the tab
//   outcomes, totals DIR    read a conversion's JSON, and print its summary in words

#include <algorithm>
#include <iostream>
#include <iterator>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/build_id.h"
#include "base/content.h"
#include "base/json_writer.h"
#include "base/status.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/conversion_json.h"
#include "cli/reference.h"
#include "cli/shared.h"
#include "cli/summary.h"
#include "compare/diff.h"
#include "importers/formats.h"
#include "logdir/convert.h"
#include "logdir/look.h"
#include "logdir/names.h"
#include "logdir/plan.h"
#include "logdir/store.h"
#include "logdir/stored_options.h"
#include "tensorboard/blobs.h"

namespace tbforge {
namespace {

std::string ReadStandardInput() { return {std::istreambuf_iterator<char>(std::cin), {}}; }

// Names go back byte for byte, since the package must open them.
void NameMember(absl::string_view key, absl::string_view name, JsonWriter& json) {
  json.Key(key);
  json.Bytes(name);
}

void NamesMember(absl::string_view key, const auto& names, JsonWriter& json) {
  json.ArrayMember(key, [&] {
    for (const std::string& name : names) json.Bytes(name);
  });
}

absl::StatusOr<Command> CommandNamed(absl::string_view name) {
  for (Command& command : AllCommands()) {
    if (command.name == name) return std::move(command);
  }
  return absl::InvalidArgumentError(absl::StrCat("there is no command '", Printable(name), "'"));
}

absl::Status PrintParsed(absl::Span<const std::string> words) {
  ASSIGN_OR_RETURN(const Command command, CommandNamed(words.empty() ? "" : words[0]));
  ASSIGN_OR_RETURN(const Arguments arguments, ParseArguments(command, words.subspan(1)));
  RETURN_IF_ERROR(ParseOptions(arguments).status());
  RETURN_IF_ERROR(ParseJobs(arguments).status());
  JsonWriter json(&std::cout);
  json.Object([&] {
    NamesMember("operands", arguments.operands, json);
    json.ObjectMember("flags", [&] {
      for (const Flag& flag : command.flags) {
        if (!arguments.Has(flag.name)) continue;
        if (flag.value_name.empty()) {
          json.Member(flag.name, true);
        } else if (flag.is_repeated) {
          NamesMember(flag.name, arguments.All(flag.name), json);
        } else {
          NameMember(flag.name, *arguments.Text(flag.name), json);
        }
      }
    });
  });
  return absl::OkStatus();
}

void PrintFacts() {
  JsonWriter json(&std::cout);
  json.Object([&] {
    json.Member("looked_for", WhatIsLookedFor());
    json.ArrayMember("analysis_flags", [&] {
      for (const OptionSpec* option : AllOptions()) json.Value(option->name);
    });
    json.ArrayMember("file_flags", [&] {
      for (const OptionSpec* option : AllOptions()) {
        if (option->type == OptionSpec::kFile) json.Value(option->name);
      }
    });
  });
}

absl::Status PrintComparison(absl::Span<const std::string> files) {
  if (files.size() != 2) return absl::InvalidArgumentError("give two stored reports");
  WorkerPool pool(WorkerPool::AvailableCores());
  std::vector<Report> sides;
  for (const std::string& file : files) {
    ASSIGN_OR_RETURN(const Stored stored, LoadReportFile(file, pool));
    sides.push_back(stored.measured.Finalize(stored.options, pool));
  }
  if (sides[0].kind != sides[1].kind) {
    return absl::FailedPreconditionError(
        absl::StrCat("sources of different kinds cannot be compared: ", Printable(sides[0].kind),
                     " and ", Printable(sides[1].kind)));
  }
  std::cout << tensorboard::MakeWholeBlob(compare::Diff(sides[0], sides[1], pool));
  return absl::OkStatus();
}

// Everything but the input that a unit's output depends on.
std::string SettingsOf(const PlannedUnit& unit, const Options& options) {
  std::string settings = BuildId();
  for (const Format* format : AllFormats()) {
    if (unit.format == nullptr || unit.format == format)
      settings += StoreOptions(OptionsFor(format->kind(), options)).SerializeAsString();
  }
  return absl::StrCat(absl::Hex(DigestOf(settings).xxh3));
}

// The options of other formats could lead `map` to a second source, so these flags take them back.
void WriteMapOverrides(const PlannedUnit& unit, JsonWriter& json) {
  const Format& format = *unit.format;
  // A tree of merges sees only some of the files at a time, and might group those otherwise.
  if (format.groups_by_outline()) NameMember("source", unit.source_name, json);
  const OptionSpecs own = format.options();
  for (const OptionSpec* option : AllOptions()) {
    if (option == &kMaxTags || std::ranges::count(own, option) > 0) continue;
    json.Member(option->name,
                option->environment_variable != nullptr ? std::optional("") : std::nullopt);
  }
}

void PrintLooks(Reach reach, absl::Span<const std::string> copies) {
  for (const std::string& copy : copies)
    std::cout << absl::Base64Escape(LookAt(copy, reach).SerializeAsString()) << "\n";
}

absl::Status PrintPlan(absl::Span<const std::string> words) {
  const Command command = {.name = "plan", .flags = WithAnalysisFlags({{"out", "DIR"}})};
  ASSIGN_OR_RETURN(const Arguments arguments, ParseArguments(command, words));
  ASSIGN_OR_RETURN(const Options options, ParseOptions(arguments));
  // Each object has two fields: its location, and its look or else a dash.
  const std::vector<std::string> fields = absl::StrSplit(ReadStandardInput(), '\0');
  std::set<std::string> listing;
  Looks looks;
  for (size_t i = 0; i + 1 < fields.size(); i += 2) {
    listing.insert(fields[i]);
    if (fields[i + 1] == "-") continue;
    std::string bytes;
    absl::Base64Unescape(fields[i + 1], &bytes);
    looks[fields[i]].ParseFromString(bytes);
  }
  ASSIGN_OR_RETURN(
      const ListingPlan plan,
      PlanListing(arguments.operands, listing, looks, arguments.Text("out").value_or(""), options));
  JsonWriter json(&std::cout);
  json.Object([&] {
    json.Member("build", absl::BytesToHexString(BuildId()));
    json.ObjectsMember("wanted", plan.wanted, [&](const WantedLook& look) {
      NameMember("location", look.location, json);
      NameMember("home", look.home, json);
      json.Member("size", look.reach == Reach::kWhole
                              ? 0
                              : static_cast<int64_t>(BytesToLookAt(look.location)));
    });
    json.ObjectsMember("units", plan.units, [&](const PlannedUnit& unit) {
      json.Member("kind", unit.format != nullptr ? "capture" : "folder");
      NameMember("name", unit.format != nullptr ? FolderName(unit.source_name) : "", json);
      NameMember("path", unit.path, json);
      NameMember("home", unit.home, json);
      NameMember("run", unit.run, json);
      NameMember("folder", unit.folder, json);
      NameMember("operand", unit.operand, json);
      NamesMember("inputs", unit.inputs, json);
      json.Member("settings", SettingsOf(unit, options));
      json.ObjectMember("map_overrides", [&] {
        if (unit.format != nullptr) WriteMapOverrides(unit, json);
      });
    });
    NamesMember("output_folders", plan.output_folders, json);
    NamesMember("passed_over", plan.passed_over, json);
    NamesMember("near_misses", plan.near_misses, json);
    NamesMember("unsupported", plan.unsupported, json);
  });
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<ExitCode> RunInternal(absl::Span<const std::string> words) {
  const std::string question = words.empty() ? "" : words[0];
  if (question == "parse") {
    RETURN_IF_ERROR(PrintParsed(words.subspan(1)));
  } else if (question == "plan") {
    RETURN_IF_ERROR(PrintPlan(words.subspan(1)));
  } else if (question == "look" && words.size() > 1) {
    PrintLooks(words[1] == "whole" ? Reach::kWhole : Reach::kStart, words.subspan(2));
  } else if (question == "compare") {
    RETURN_IF_ERROR(PrintComparison(words.subspan(1)));
  } else if (question == "findings") {
    std::cout << ReferencePage();
  } else if (question == "facts") {
    PrintFacts();
  } else if (question == "outcomes" || question == "totals") {
    ASSIGN_OR_RETURN(const Conversion conversion, ParseConversionJson(ReadStandardInput()));
    question == "outcomes" ? PrintOutcomes(conversion.outcomes)
                           : PrintTotals(conversion.outcomes, words.subspan(1));
  } else {
    return absl::InvalidArgumentError("'internal' serves the Python package; see 'tbforge --help'");
  }
  return ExitCode::kDone;
}

}  // namespace tbforge
