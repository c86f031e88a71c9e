#include "base/packed_input.h"

#include <gtest/gtest.h>

#include <random>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "base/gzip.h"
#include "base/zstd.h"

namespace tbforge {
namespace {

std::string AsGzip(const std::string& text) { return Gzip(text); }
std::string AsZstd(const std::string& text) {
  return PackZstd([&](PieceSink sink) { sink(text); }).frames;
}

absl::StatusOr<std::string> Unpacked(const std::string& packed) {
  std::string text;
  absl::Status status = Unpack(packed, [&](absl::string_view piece) {
    absl::StrAppend(&text, piece);
    return absl::OkStatus();
  });
  if (!status.ok()) return status;
  return text;
}

TEST(Unpack, JoinsMembersAndIgnoresPaddingButNoHole) {
  std::string text;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): every run tests the same text.
  for (std::minstd_rand random(1); text.size() < 3'000'000;) absl::StrAppend(&text, random(), "\n");
  const std::string zeros(512, '\0');
  for (const auto pack : {AsGzip, AsZstd}) {
    const std::string packed = pack(text);
    EXPECT_TRUE(Unpacked(absl::StrCat(packed, pack("end"), zeros)).value_or("") ==
                absl::StrCat(text, "end"));
    EXPECT_EQ(UnpackedStart(packed, 4096), text.substr(0, 4096));
    EXPECT_TRUE(absl::IsDataLoss(Unpacked(packed + zeros + pack("end")).status()));
    EXPECT_TRUE(absl::IsDataLoss(Unpacked(packed.substr(0, packed.size() - 1)).status()));
  }
}

TEST(Unpack, RefusesWhatGrowsPastTheLimit) {
  for (const auto pack : {AsGzip, AsZstd}) {
    const std::string member = pack(std::string(1 << 20, 'a'));
    std::string packed;
    for (int i = 0; i < 100; ++i) packed += member;
    EXPECT_TRUE(absl::IsResourceExhausted(
        Unpack(packed, [](absl::string_view /*piece*/) { return absl::OkStatus(); })));
  }
}

}  // namespace
}  // namespace tbforge
