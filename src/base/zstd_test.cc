#include "base/zstd.h"

#include <string>

#include "gtest/gtest.h"

namespace tbforge {
namespace {

TEST(Zstd, GivesBackThePiecesAndRefusesAnyOtherSize) {
  const std::string large(3 << 20, 'x');
  const Packed packed = PackZstd([&](PieceSink sink) {
    for (const absl::string_view piece : {absl::string_view("a"), {}, {large}}) sink(piece);
  });
  EXPECT_LT(packed.frame.size(), 1000);
  EXPECT_TRUE(std::string(UnpackZstd(packed.frame, packed.unpacked_size).get(),
                          packed.unpacked_size) == "a" + large);
  for (const uint64_t size : {packed.unpacked_size - 1, packed.unpacked_size + 1})
    EXPECT_FALSE(UnpackZstd(packed.frame, size));
  EXPECT_FALSE(UnpackZstd(packed.frame.substr(0, 20), packed.unpacked_size));
}

}  // namespace
}  // namespace tbforge
