#include "base/zstd.h"

#include <string>

#include "gtest/gtest.h"

namespace tbforge {
namespace {

TEST(Zstd, GivesBackThePiecesAndRefusesAnyOtherSize) {
  WorkerPool pool(2);
  const std::string large(3 << 20, 'x');
  const Packed packed = PackZstd([&](PieceSink sink) {
    for (const absl::string_view piece : {absl::string_view("a"), {}, {large}}) sink(piece);
  });
  EXPECT_LT(packed.frames.size(), 1000);
  EXPECT_TRUE(std::string(UnpackZstd(packed.frames, packed.unpacked_size, pool).get(),
                          packed.unpacked_size) == "a" + large);
  for (const uint64_t size : {packed.unpacked_size - 1, packed.unpacked_size + 1})
    EXPECT_FALSE(UnpackZstd(packed.frames, size, pool));
  EXPECT_FALSE(UnpackZstd(packed.frames.substr(0, 20), packed.unpacked_size, pool));
}

TEST(Zstd, PutsEachFrameInItsPlace) {
  WorkerPool pool(4);
  std::string plain;
  for (int i = 0; plain.size() < 5 << 20; ++i) plain += std::to_string(i);
  const Packed packed = PackZstd([&](PieceSink sink) { sink(plain); });
  EXPECT_TRUE(std::string(UnpackZstd(packed.frames, plain.size(), pool).get(), plain.size()) ==
              plain);
  EXPECT_FALSE(UnpackZstd(packed.frames + packed.frames, plain.size(), pool));
  EXPECT_FALSE(UnpackZstd(packed.frames + "x", plain.size(), pool));
}

}  // namespace
}  // namespace tbforge
