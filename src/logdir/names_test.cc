#include "logdir/names.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace tbforge {
namespace {

TEST(MirrorNames, TakesAsManyPartsAsTellPathsApart) {
  EXPECT_THAT(MirrorNames({"/a/logs"}), ::testing::ElementsAre(""));
  EXPECT_THAT(MirrorNames({"/a/logs", "/b/logs", "/c/run"}),
              ::testing::ElementsAre("a/logs", "b/logs", "run"));
}

TEST(FolderName, KeepsPlainNamesAndKeepsOthersApart) {
  EXPECT_EQ(FolderName("xplane-2026_01_01"), "xplane-2026_01_01");
  EXPECT_THAT(FolderName("../x"), ::testing::MatchesRegex("___x-[0-9a-f]{8}"));
  EXPECT_NE(FolderName("a/b"), FolderName("a\nb"));
}

}  // namespace

}  // namespace tbforge
