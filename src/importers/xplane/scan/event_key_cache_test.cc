#include "importers/xplane/scan/event_key_cache.h"

#include <gtest/gtest.h>

#include <cstdint>

namespace tbforge::xplane {
namespace {

TEST(EventKeyCacheTest, NumbersEachKeyOnceWhateverTheOrder) {
  EventKeyCache cache;
  int numbered = 0;
  for (const int32_t op : {0, 1, 2, 0, 1, 2, 0, 2, 1, 1, 0, 3, 0, 1}) {
    const auto number = [&] {
      ++numbered;
      return static_cast<uint32_t>(10 + op);
    };
    EXPECT_EQ(cache.Find({.hlo_op = op, .tf_op = 0, .kernel_details = 0}, number), 10U + op);
  }
  EXPECT_EQ(numbered, 4);
}

}  // namespace
}  // namespace tbforge::xplane
