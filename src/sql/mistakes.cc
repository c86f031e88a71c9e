#include "sql/mistakes.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/text.h"

namespace tbforge::sql {
namespace {

// What people call the columns that they ask for most.
constexpr auto kUsualWords =
    std::to_array<std::pair<absl::string_view, absl::string_view>>({{"layer", "scope"},
                                                                    {"line", "location"},
                                                                    {"file", "location"},
                                                                    {"rank", "host"},
                                                                    {"stream", "track"},
                                                                    {"thread", "track"},
                                                                    {"gpu", "device"},
                                                                    {"kernel", "name"}});

// Those that hold the wrong name go first, since a unit is easily forgotten.
std::string NearestNames(absl::string_view wrong, const std::set<absl::string_view>& names) {
  constexpr size_t kSuggestions = 3;
  const std::string word = absl::AsciiStrToLower(wrong.substr(wrong.rfind('.') + 1));
  std::vector<absl::string_view> holding;
  std::vector<absl::string_view> others;
  for (const absl::string_view name : names)
    (absl::StrContains(name, word) ? holding : others).push_back(name);
  std::vector<absl::string_view> nearest;
  for (const auto& [usual, name] : kUsualWords) {
    if (word == usual && std::erase(others, name) > 0) nearest.push_back(name);
  }
  for (std::vector<absl::string_view>* left : {&holding, &others}) {
    while (nearest.size() < kSuggestions && !left->empty())
      std::erase(*left, nearest.emplace_back(Nearest(word, *left)));
  }
  if (nearest.empty()) return "";
  return absl::StrCat("; the nearest are ", absl::StrJoin(nearest, ", "),
                      ". --schema lists all that this input has");
}

std::set<absl::string_view> ColumnsOfNamedTables(absl::string_view query, const Schema& schema) {
  const std::set<std::string> words =
      absl::StrSplit(absl::AsciiStrToLower(query), absl::ByAnyChar(" \t\r\n,;.()[]\"`"));
  std::set<absl::string_view> names;
  for (const auto& table : schema.tables()) {
    if (!words.contains(table->heading().name)) continue;
    for (const Column& column : table->heading().columns) names.insert(column.name);
  }
  return names;
}

}  // namespace

std::string ExplainMistake(absl::string_view message, absl::string_view query, int offset,
                           const Schema& schema) {
  std::string text = Printable(message);
  if (offset >= 0) {
    const absl::string_view before = query.substr(0, offset);
    const size_t column = CountCharacters(RepairUtf8(before.substr(before.rfind('\n') + 1))) + 1;
    text = absl::StrCat("line ", std::ranges::count(before, '\n') + 1, ", column ", column, ": ",
                        text);
  }
  if (absl::ConsumePrefix(&message, "no such column: ")) {
    const bool is_quoted = absl::StrContains(query, absl::StrCat("\"", message, "\""));
    return absl::StrCat(text, NearestNames(message, ColumnsOfNamedTables(query, schema)),
                        is_quoted ? ". Text takes single quotes" : "");
  }
  if (absl::StartsWith(absl::StripLeadingAsciiWhitespace(query), "."))
    return text + "; --schema lists the tables";
  if (!absl::ConsumePrefix(&message, "no such table: ")) return text;
  std::set<absl::string_view> names;
  for (const auto& table : schema.tables()) names.insert(table->heading().name);
  return text + NearestNames(message, names);
}

}  // namespace tbforge::sql
