#include "base/json_writer.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"

namespace tbforge {
namespace {

TEST(JsonWriter, EscapesAByteWhereverItLies) {
  for (size_t place = 0; place < 20; ++place) {
    const std::string before(place, 'a');
    const std::string after(19 - place, '!');
    for (const auto& [raw, written] : {std::pair("\"", "\\\""),
                                       {"\\", "\\\\"},
                                       {"\x1f", "\\u001F"},
                                       {"\xff", "\ufffd"},
                                       {" ", " "}}) {
      EXPECT_EQ(QuoteJson(absl::StrCat(before, raw, after)),
                absl::StrCat("\"", before, written, after, "\""));
    }
  }
}

}  // namespace
}  // namespace tbforge
