#include "base/wire.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace tbforge {
namespace {

using std::string_literals::operator""s;  // NOLINT(misc-unused-using-decls)

WireError ErrorOf(const std::string& message) {
  WireCursor cursor(message);
  for (WireField field; cursor.Next(field);) {
  }
  return cursor.error();
}

TEST(WireCursor, ReadsEveryWireType) {
  const std::string message =
      "\x08\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"
      "\x11\x02\0\0\0\0\0\0\0"
      "\x1a\x02hi"
      "\x23\x08\x01\x24"
      "\x2d\x05\0\0\0"s;
  WireCursor cursor(message);
  std::vector<WireField> fields;
  for (WireField field; cursor.Next(field);) fields.push_back(field);
  ASSERT_TRUE(cursor.ok());
  ASSERT_EQ(fields.size(), 5);
  EXPECT_EQ(fields[0].int64(), -1);
  EXPECT_EQ(fields[1].tag, Fixed64Tag(2));
  EXPECT_EQ(fields[1].value, 2);
  EXPECT_EQ(fields[2].bytes(), "hi");
  EXPECT_EQ(fields[3].tag, WireTag(4, WireType::kStartGroup));
  EXPECT_EQ(fields[4].value, 5);
}

TEST(WireCursor, TellsFaultsApart) {
  EXPECT_EQ(ErrorOf("\x08\x80"), WireError::kCutShort);
  EXPECT_EQ(ErrorOf("\x0a\x05hi"), WireError::kCutShort);
  EXPECT_EQ(ErrorOf("\x0a\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"), WireError::kCutShort);
  EXPECT_EQ(ErrorOf("\x08" + std::string(11, '\x80')), WireError::kBadVarint);
  EXPECT_EQ(ErrorOf("\0\0"s), WireError::kBadTag);
  EXPECT_EQ(ErrorOf("\x0f"), WireError::kBadTag);
  EXPECT_EQ(ErrorOf("\x0c"), WireError::kBadTag);
}

TEST(WireCursor, StopsAtTheFieldThatFailed) {
  const std::string message = "\x08\x01\x12\x09short";
  WireCursor cursor(message);
  WireField field;
  ASSERT_TRUE(cursor.Next(field));
  ASSERT_FALSE(cursor.Next(field));
  EXPECT_EQ(cursor.position() - message.data(), 2);
}

}  // namespace
}  // namespace tbforge
