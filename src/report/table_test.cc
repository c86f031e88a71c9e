#include "report/table.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <vector>

#include "report/report.h"

namespace tbforge {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;

TEST(Table, GivesBackEachCellWithItsType) {
  const std::vector<Cell> cells = {{}, true, -7, 0.1F, 0.1, "text", ""};
  Table table({.name = "t", .columns = {{"value"}}});
  for (const Cell& cell : cells) table.AddRow({cell});
  ASSERT_EQ(table.size(), cells.size());
  for (size_t row = 0; row < cells.size(); ++row) EXPECT_TRUE(table.At(row, "value") == cells[row]);
  EXPECT_FALSE(table.At(1, "absent").known());
}

TEST(Table, MakesRowsOnDemand) {
  const Table table({.name = "t", .columns = {{"n"}}}, [](RowSink sink) {
    for (int n = 1; n <= 3; ++n) sink({n});
  });
  double sum = 0;
  table.ForEachRow([&](Row row) { sum += *row[0].number(); });
  EXPECT_EQ(sum, 6);
  EXPECT_EQ(table.size(), 0);
}

TEST(NestPaths, SumsUpwardsAndPutsTheLargestFirst) {
  EXPECT_THAT(NestPaths({{"a", 1}, {"b/x", 2}, {"b/y", 3}}),
              ElementsAre(FieldsAre("b", 0, 0, 5), FieldsAre("y", 1, 3, 3), FieldsAre("x", 1, 2, 2),
                          FieldsAre("a", 0, 1, 1)));
}

TEST(MakeBuckets, CountsEveryFiniteValue) {
  EXPECT_THAT(MakeBuckets({0, 1, 4, NAN}, 2), ElementsAre(FieldsAre(0, 2, 2), FieldsAre(2, 4, 1)));
  EXPECT_THAT(MakeBuckets({3, 3}), ElementsAre(FieldsAre(3, 3, 2)));
  EXPECT_TRUE(MakeBuckets({INFINITY}).empty());
}

}  // namespace
}  // namespace tbforge
