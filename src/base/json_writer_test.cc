#include "base/json_writer.h"

#include <random>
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

TEST(JsonWriter, WritesTimesWithTheDigitsOfToChars) {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): it must repeat.
  for (int i = 0; i < 100'000; ++i) {
    const double rounded = std::pow(10, random() % 12);
    const double ps =
        std::floor(static_cast<double>(random() >> random() % 64) / rounded) * rounded;
    JsonWriter json;
    json.Value(ps / 1e6);
    std::array<char, 32> digits = {};
    std::to_chars(digits.begin(), digits.end(), ps / 1e6);
    ASSERT_EQ(json.text(), digits.data());
  }
}

}  // namespace
}  // namespace tbforge
