#include "base/mapped_file.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <cstdint>
#include <filesystem>
#include <string>

#include "base/gzip.h"
#include "base/limits.h"
#include "testing/files.h"

namespace tbforge {
namespace {

using ::testing::HasSubstr;

std::string ErrorOfInflating(const std::filesystem::path& path) {
  return std::string(MappedFile::OpenInflated(path).status().message());
}

TEST(MappedFile, StaysReadableAfterRelease) {
  const ScratchFolder folder;
  const auto file = MappedFile::Open(folder.Write("a", "content"));
  ASSERT_TRUE(file.ok());
  file->Release(file->bytes());
  EXPECT_EQ(file->bytes(), "content");
  EXPECT_TRUE(file->CheckIntact().ok());
}

TEST(MappedFile, SurvivesAFileThatShrinks) {
  const ScratchFolder folder;
  const auto path = folder.Write("a", std::string(1 << 20, 'x'));
  const auto file = MappedFile::Open(path);
  ASSERT_TRUE(file.ok());
  std::filesystem::resize_file(path, 10);
  EXPECT_EQ(file->bytes().back(), 0);
  EXPECT_TRUE(absl::IsUnavailable(file->CheckIntact()));
}

TEST(MappedFile, RefusesAPipeWithoutBlocking) {
  const ScratchFolder folder;
  ASSERT_EQ(mkfifo((folder.path() / "pipe").c_str(), 0600), 0);
  EXPECT_THAT(ErrorOfInflating(folder.path() / "pipe"), HasSubstr("pipe: not a regular file"));
}

TEST(MappedFile, InflatesEveryMember) {
  const ScratchFolder folder;
  const std::string large(3 << 20, 'b');
  const auto file = MappedFile::OpenInflated(folder.Write("a.gz", Gzip("a") + Gzip(large)));
  ASSERT_TRUE(file.ok());
  EXPECT_TRUE(file->bytes() == "a" + large);
}

TEST(MappedFile, RefusesCutAndOversizedGzip) {
  const ScratchFolder folder;
  EXPECT_THAT(ErrorOfInflating(folder.Write("cut.gz", Gzip("some text").substr(0, 14))),
              HasSubstr("cut.gz: at offset 14: the gzip stream is cut short"));
  const std::string member = Gzip(std::string(1 << 20, '\0'));
  std::string bomb;
  for (uint64_t size = 0; size <= kInflateRatioGraceBytes; size += 1 << 20) bomb += member;
  EXPECT_THAT(ErrorOfInflating(folder.Write("bomb.gz", bomb)), HasSubstr("200 times its size"));
}

}  // namespace
}  // namespace tbforge
