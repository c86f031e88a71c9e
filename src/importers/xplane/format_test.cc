#include "importers/xplane/format.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "proto/timeline_extract.pb.h"
#include "testing/files.h"

namespace tbforge::xplane {
namespace {

// Each recorded dump twice, so that some keys meet and some do not.
std::vector<std::string> SerializedPartials() {
  WorkerPool pool(2);
  const Options options;
  std::vector<std::string> partials;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(FixturePath(""))) {
    if (entry.path().filename() != "trainer.xplane.pb") continue;
    partials.insert(partials.end(), 2,
                    (*GetFormat().Read({entry.path()}, {options, pool}))->Serialize());
  }
  return partials;
}

TEST(CapturePartial, MergesToOneReportInAnyOrderAndGrouping) {
  const std::vector<std::string> serialized = SerializedPartials();
  ASSERT_GE(serialized.size(), 6);
  WorkerPool pool(2);
  std::unique_ptr<Partial> first;
  for (uint32_t seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    std::vector<std::unique_ptr<Partial>> partials;
    partials.reserve(serialized.size());
    for (const std::string& bytes : serialized) partials.push_back(*GetFormat().Load(bytes, pool));
    while (partials.size() > 1) {
      std::ranges::shuffle(partials, random);
      partials.front()->Merge(std::move(partials.back()));
      partials.pop_back();
    }
    if (first == nullptr) {
      first = std::move(partials[0]);
      EXPECT_EQ(first->Finalize({}).FindTable("hosts")->size(), serialized.size());
      continue;
    }
    EXPECT_TRUE(partials[0]->Serialize() == first->Serialize()) << seed;
    Report report = partials[0]->Finalize({});
    const Report expected = first->Finalize({});
    EXPECT_TRUE(report.timeline->SerializeAsString() == expected.timeline->SerializeAsString())
        << seed;
    report.timeline = expected.timeline;  // Reports compare it by its address.
    EXPECT_TRUE(report == expected) << seed;
  }
}

}  // namespace
}  // namespace tbforge::xplane
