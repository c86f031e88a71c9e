#include "hlo/print.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

namespace tbforge::hlo {
namespace {

constexpr size_t kOperandsShown = 16;
constexpr size_t kLinesShown = 100;
constexpr size_t kLevelsShown = 4;

// A program has a million short pieces, and a string takes longer to grow by one than to copy it.
class Printer {
 public:
  explicit Printer(std::string& text) : text_(text), size_(text.size()) {}
  Printer(const Printer&) = delete;
  Printer& operator=(const Printer&) = delete;
  ~Printer() { text_.resize(size_); }

  void AddLines(const Instruction& instruction, size_t level) {
    StartLine(level);
    AddLine(instruction);
    if (level == kLevelsShown || instruction.first_callee() == nullptr ||
        (instruction.opcode != "fusion" && instruction.opcode != "async-start"))
      return;
    size_t left_out = 0;
    for (const Instruction& member : instruction.first_callee()->instructions) {
      if (member.opcode == "parameter") continue;
      if (lines_ < kLinesShown) {
        AddLines(member, level + 1);
      } else {
        ++left_out;
      }
    }
    if (left_out == 0) return;
    StartLine(level + 1);
    Add(absl::StrCat("and ", left_out, " more"));
  }

 private:
  [[gnu::flatten]] void Add(const auto&... pieces) {
    const size_t end = (size_ + ... + absl::string_view(pieces).size());
    if (end > text_.size()) text_.resize(2 * end + 128);
    char* out = &text_[std::exchange(size_, end)];
    ((out = std::ranges::copy(absl::string_view(pieces), out).out), ...);
  }

  void StartLine(size_t level) {
    if (lines_++ == 0) return;
    Add("\n");
    for (size_t i = 0; i < level; ++i) Add("  ");
  }

  void AddLine(const Instruction& instruction) {
    Add(instruction.name, " = ", instruction.shared_shape->text, " ", instruction.opcode, "(");
    const auto operands = instruction.operands;
    for (size_t i = 0; i < std::min(operands.size(), kOperandsShown); ++i) {
      if (i > 0) Add(", ");
      operands[i] == nullptr ? Add("?")
                             : Add(operands[i]->shared_shape->text, " ", operands[i]->name);
    }
    if (operands.size() > kOperandsShown)
      Add(absl::StrCat(", and ", operands.size() - kOperandsShown, " more"));
    if (instruction.opcode == "parameter")
      Add(absl::StrCat(operands.empty() ? "" : ", ", instruction.parameter_number));
    Add(")");
    if (!instruction.fusion_kind.empty()) Add(", kind=", instruction.fusion_kind);
    if (!instruction.call_target.empty()) Add(", target=", instruction.call_target);
  }

  std::string& text_;  // It may be longer than `size_`.
  size_t size_;
  size_t lines_ = 0;
};

}  // namespace

void AppendDescription(const Instruction& instruction, std::string& text) {
  Printer(text).AddLines(instruction, 0);
}

}  // namespace tbforge::hlo
