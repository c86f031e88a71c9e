#include "base/records.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "absl/strings/escaping.h"
#include "base/crc32c.h"

namespace tbforge {
namespace {

using ::testing::ElementsAre;

std::string TwoRecords() {
  std::string file;
  AppendRecord("first", file);
  AppendRecord("second", file);
  return file;
}

std::vector<std::string> Drain(RecordReader& reader) {
  std::vector<std::string> payloads;
  for (absl::string_view payload; reader.Next(payload);) payloads.emplace_back(payload);
  return payloads;
}

TEST(Crc32c, BothPathsGiveTheKnownValueAndAgreeAtEveryLength) {
  EXPECT_EQ(MaskCrc(Crc32c("123456789")), 0xc78ab0e5);
  for (std::string text; text.size() < 100; text += static_cast<char>(text.size() * 37)) {
    EXPECT_EQ(Crc32c(text), PortableCrc32c(text));
    EXPECT_EQ(Crc32c(text, Crc32c("ab")), Crc32c("ab" + text));
    EXPECT_EQ(PortableCrc32c(text, PortableCrc32c("ab")), Crc32c("ab" + text));
  }
}

TEST(Records, FrameAVersionEventAsTensorFlowDoes) {
  const std::string event = "0900000040fc54d9411a0d627261696e2e4576656e743a32";
  std::string file;
  AppendRecord(absl::HexStringToBytes(event), file);
  EXPECT_EQ(absl::BytesToHexString(file), "1800000000000000a37f4b22" + event + "eced8f9d");
}

TEST(Records, ACutAtAnyByteKeepsTheWholeRecords) {
  const std::string file = TwoRecords();
  constexpr size_t kFirstEnd = 21;
  for (size_t size = 0; size < file.size(); ++size) {
    RecordReader reader({file.data(), size});
    EXPECT_EQ(Drain(reader).size(), size < kFirstEnd ? 0 : 1);
    EXPECT_EQ(absl::IsOutOfRange(reader.status()), size != 0 && size != kFirstEnd);
  }
}

TEST(Records, ADamagedPayloadIsPassedOver) {
  std::string file = TwoRecords();
  file[13] ^= 1;
  RecordReader reader(file);
  EXPECT_THAT(Drain(reader), ElementsAre("second"));
  EXPECT_EQ(reader.damaged_records(), 1);
  EXPECT_EQ(reader.status().message(), "at offset 0: a record fails its checksum");
}

TEST(Records, ADamagedLengthEndsTheFile) {
  std::string file = TwoRecords();
  file[21] ^= 1;
  RecordReader reader(file);
  EXPECT_THAT(Drain(reader), ElementsAre("first"));
  EXPECT_TRUE(absl::IsDataLoss(reader.status()));
}

}  // namespace
}  // namespace tbforge
