#include "hlo/text/module_text.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "base/text_file.h"
#include "base/units.h"
#include "hlo/config.h"
#include "hlo/module.h"
#include "hlo/text/attributes.h"

namespace tbforge::hlo {
namespace {

// Removes the text up to the first of `stops` outside brackets, and that stop.
absl::string_view TakeUntil(absl::string_view& text, absl::string_view stops) {
  const absl::string_view taken = text.substr(0, FindOutsideBrackets(text, stops));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

// The name at the end of "f32[8]{0} %x" or "/*index=5*/%x".
absl::string_view LastName(absl::string_view text) {
  return text.substr(text.find_last_of(" %/") + 1);
}

// The entries of ", key=value, key=value". The value of a mesh's groups holds a comma of its own.
std::vector<std::pair<absl::string_view, absl::string_view>> SplitAttributes(
    absl::string_view text) {
  std::vector<std::pair<absl::string_view, absl::string_view>> attributes;
  for (const absl::string_view entry : SplitOutsideBrackets(text, ",")) {
    if (absl::StartsWith(entry, "device_ids=") && !attributes.empty()) {
      absl::string_view& value = attributes.back().second;
      if (!value.empty()) value = {value.data(), static_cast<size_t>(entry.end() - value.begin())};
    } else {
      attributes.push_back(absl::StrSplit(entry, absl::MaxSplits('=', 1)));
    }
  }
  return attributes;
}

// Where the computations that an attribute names come among an instruction's callees.
std::optional<int> CalleeRank(absl::string_view key) {
  if (key == "condition" || key == "scatter" || key == "false_computation") return 1;
  constexpr auto kFirst =
      std::to_array<absl::string_view>({"calls", "to_apply", "body", "select", "true_computation",
                                        "branch_computations", "called_computations"});
  return absl::c_linear_search(kFirst, key) ? std::optional(0) : std::nullopt;
}

class ModuleParser {
 public:
  explicit ModuleParser(xla::Module& module) : module_(module) {}

  absl::Status Parse(absl::string_view text) {
    LineReader lines(text);
    absl::Status damage;
    for (absl::string_view line; lines.Next(line);) {
      line = absl::StripAsciiWhitespace(line);
      if (line.empty()) continue;
      if (id_count_ > static_cast<int64_t>(kMaxInstructions))
        return absl::DataLossError(absl::StrCat("line ", lines.number(), ": the program has over ",
                                                HumanInteger(kMaxInstructions), " instructions"));
      if (const absl::string_view fault = ParseLine(line); !fault.empty())
        damage.Update(absl::DataLossError(absl::StrCat("line ", lines.number(), ": ", fault)));
    }
    if (computation_ != nullptr || module_.entry_computation_id() == 0)
      damage.Update(
          absl::DataLossError(absl::StrCat("line ", lines.number(), ": the program is cut short")));
    return damage;
  }

 private:
  // These return what is wrong with the line, or nothing.
  absl::string_view ParseLine(absl::string_view line) {
    if (computation_ != nullptr) {
      if (!absl::StartsWith(line, "}")) return ParseInstruction(line);
      computation_ = nullptr;
    } else if (absl::ConsumePrefix(&line, "HloModule ")) {
      ParseHeader(line);
    } else if (absl::EndsWith(line, "{")) {
      OpenComputation(line);
    } else if (absl::ascii_isdigit(line.front())) {
      ParseFrameEntry(line);
    } else if (absl::c_all_of(line, absl::ascii_isalpha)) {
      frame_table_ = line;
    } else {
      return "this is no part of a compiled program";
    }
    return "";
  }

  void ParseHeader(absl::string_view line) {
    module_.set_name(std::string(TakeUntil(line, ",")));
    for (const auto& [key, value] : SplitAttributes(line)) {
      const auto count =
          static_cast<int32_t>(std::clamp<int64_t>(ConfigNumber(value).value_or(1), 1, INT32_MAX));
      if (key == "replica_count") module_.mutable_device_assignment()->set_replicas(count);
      if (key == "num_partitions") module_.mutable_device_assignment()->set_partitions(count);
    }
  }

  // The entries of the four tables are numbered from 1, in order.
  void ParseFrameEntry(absl::string_view line) {
    TakeUntil(line, " ");
    xla::FrameIndex& index = *module_.mutable_frame_index();
    const std::string settings = absl::StrReplaceAll(line, {{" ", ","}});
    const auto number = [&settings](absl::string_view key) {
      return ConfigNumber(ConfigValue(settings, {key})).value_or(0);
    };
    if (frame_table_ == "FileNames") index.add_files(Unquoted(line));
    if (frame_table_ == "FunctionNames") index.add_functions(Unquoted(line));
    if (frame_table_ == "FileLocations") {
      xla::FrameIndex::Location& location = *index.add_locations();
      location.set_file_id(number("file_name_id"));
      location.set_function_id(number("function_name_id"));
      location.set_line(number("line"));
    } else if (frame_table_ == "StackFrames") {
      xla::FrameIndex::Frame& frame = *index.add_frames();
      frame.set_location_id(number("file_location_id"));
      // XLA prints each parent one too high.
      frame.set_parent_id(std::max<int64_t>(number("parent_frame_id"), 1) - 1);
    }
  }

  void OpenComputation(absl::string_view line) {
    const bool is_entry = absl::ConsumePrefix(&line, "ENTRY ");
    computation_ = module_.add_computations();
    computation_->set_id(++id_count_);
    computation_ids_[LastName(TakeUntil(line, " "))] = id_count_;
    if (is_entry) module_.set_entry_computation_id(id_count_);
  }

  // "ROOT %name = shape opcode(operands), key=value"
  absl::string_view ParseInstruction(absl::string_view line) {
    const bool is_root = absl::ConsumePrefix(&line, "ROOT ");
    const absl::string_view name = LastName(TakeUntil(line, " "));
    if (!absl::ConsumePrefix(&line, "= ")) return "this is no instruction";
    xla::Instruction& instruction = *computation_->add_instructions();
    instruction.set_name(std::string(name));
    instruction.set_id(ids_[name] = ++id_count_);
    if (is_root) computation_->set_root_id(id_count_);
    if (!ParseShape(TakeUntil(line, " "), *instruction.mutable_shape()))
      return "the instruction's shape cannot be read";

    const absl::string_view call = TakeUntil(line, ",");
    const size_t open = call.find('(');
    if (open == absl::string_view::npos || !absl::EndsWith(call, ")"))
      return "the instruction's operands cannot be read";
    instruction.set_opcode(std::string(call.substr(0, open)));
    ParseOperands(Unwrapped(call.substr(open)), instruction);
    return ParseAttributes(line, instruction);
  }

  void ParseOperands(absl::string_view text, xla::Instruction& instruction) const {
    if (instruction.opcode() == "parameter") {
      instruction.set_parameter_number(ConfigNumber(text).value_or(0));
    } else if (instruction.opcode() != "constant") {
      for (const absl::string_view operand : SplitOutsideBrackets(text, ","))
        instruction.add_operand_ids(IdOf(operand, ids_));
    }
  }

  absl::string_view ParseAttributes(absl::string_view text, xla::Instruction& instruction) const {
    std::array<absl::string_view, 2> callees;
    for (const auto& [key, value] : SplitAttributes(text)) {
      if (const std::optional<int> rank = CalleeRank(key)) callees[*rank] = value;
      if (!ParseAttribute(key, value, instruction))
        return "an attribute of the instruction cannot be read";
    }
    for (const absl::string_view names : callees) {
      for (const absl::string_view name : SplitOutsideBrackets(Unwrapped(names), ","))
        instruction.add_called_computation_ids(IdOf(name, computation_ids_));
    }
    // The text form names an asynchronous op after the instruction that it wraps.
    if (instruction.opcode() == "fusion-start" || instruction.opcode() == "call-start")
      instruction.set_opcode("async-start");
    if (instruction.opcode() == "custom-call-start") {
      instruction.set_opcode("custom-call");
      instruction.clear_call_target();  // Its shape is not the call's, so its cost is unknown.
    }
    return "";
  }

  using Ids = absl::flat_hash_map<absl::string_view, int64_t>;

  // No instruction or computation has the id 0.
  static int64_t IdOf(absl::string_view reference, const Ids& ids) {
    const auto found = ids.find(LastName(reference));
    return found == ids.end() ? 0 : found->second;
  }

  xla::Module& module_;
  xla::Computation* computation_ = nullptr;  // The one that is open.
  absl::string_view frame_table_;
  int64_t id_count_ = 0;
  Ids ids_;
  Ids computation_ids_;
};

}  // namespace

absl::Status ParseModuleText(absl::string_view text, xla::Module& module) {
  return ModuleParser(module).Parse(text);
}

}  // namespace tbforge::hlo
