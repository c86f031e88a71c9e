#include "importers/tensor_tracer/format.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "importers/tensor_tracer/in_memory.h"
#include "testing/files.h"

namespace tbforge::tensor_tracer {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;
using ::testing::SizeIs;

std::string Fixture(const std::string& folder, absl::string_view name_start) {
  for (const auto& file :
       std::filesystem::directory_iterator(FixturePath("tensor_tracer/" + folder))) {
    if (absl::StartsWith(file.path().filename().string(), name_start)) return ReadFile(file.path());
  }
  ADD_FAILURE() << "no " << name_start << " in " << folder;
  return "";
}

// One record for each of `executions`, with `value(execution, tensor)` for each of `tensors`.
std::string Compact(int core, int executions, int tensors,
                    absl::FunctionRef<std::string(int, int)> value) {
  std::string text;
  for (int execution = 0; execution < executions; ++execution) {
    absl::StrAppend(&text, "#replica-id: ", core, " \n [");
    for (int i = 0; i < tensors; ++i) absl::StrAppend(&text, i > 0 ? " " : "", value(execution, i));
    text += "] \n\n";
  }
  return text;
}

Report ReportOf(absl::string_view text, const Options& options = {}) {
  return (*ReadTextInMemory(text))->Finalize(options);
}

std::vector<std::string> Tags(const Report& report) {
  std::vector<std::string> tags;
  tags.reserve(report.series.size());
  for (const Series& series : report.series) tags.push_back(series.tag);
  return tags;
}

const Series& SeriesOf(const Report& report, absl::string_view tag) {
  return report.series.at(std::ranges::find(report.series, tag, &Series::tag) -
                          report.series.begin());
}

TEST(TracerPartial, CoresReadApartMergeInAnyOrder) {
  const auto read = [](int core) {
    return *ReadTextInMemory(Compact(core, 3, 2, [&](int execution, int tensor) {
      return execution == 2 && core == 1 ? "nan" : absl::StrCat(2 + core + tensor);
    }));
  };
  std::vector<std::string> serialized;
  std::array order = {0, 1, 2};
  do {
    std::unique_ptr<Partial> partial = read(order[0]);
    std::unique_ptr<Partial> others = read(order[1]);
    others->Merge(read(order[2]));
    partial->Merge(std::move(others));
    serialized.push_back(partial->Serialize());
    const Report report = partial->Finalize({});
    EXPECT_EQ(report.findings.at(0).core, 1);
    EXPECT_FLOAT_EQ(SeriesOf(report, "norm/0").values[0], std::sqrt(4.0F + 9 + 16));
  } while (std::ranges::next_permutation(order).found);
  EXPECT_EQ(std::ranges::count(serialized, serialized[0]), 6);
}

TEST(TracerPartial, LoadsWhatItStored) {
  const auto partial =
      *ReadTextInMemory(Fixture("full_tensor", "report") + Fixture("full_tensor", "trace"));
  std::string pieces;
  partial->SerializeInPieces([&](absl::string_view piece) { absl::StrAppend(&pieces, piece); });
  ASSERT_EQ(pieces, partial->Serialize());
  WorkerPool this_thread(1);
  const auto loaded = *GetFormat().Load(pieces, this_thread);
  EXPECT_EQ(loaded->Serialize(), pieces);
  EXPECT_EQ(loaded->Finalize({}).findings, partial->Finalize({}).findings);
  EXPECT_EQ(loaded->Finalize({}).histograms, partial->Finalize({}).histograms);
  EXPECT_FALSE(GetFormat().Load(pieces.substr(0, pieces.size() - 1), this_thread).ok());
}

TEST(TracerCharts, SuspectsSurviveTheTagBudget) {
  Options options;
  options.Set(kMaxTags, int64_t{20});
  const Report report = ReportOf(Compact(0, 4, 300,
                                         [](int execution, int tensor) {
                                           return execution == 3 && tensor == 280 ? "nan" : "2.5";
                                         }),
                                 options);
  EXPECT_LE(report.series.size(), 20);
  EXPECT_THAT(Tags(report), IsSupersetOf({"norm/280", "health/log10_suspect/280"}));
  EXPECT_THAT(SeriesOf(report, "health/nonfinite_tensors").values, ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(report.diagnostics.entries(),
              Contains(Field(&Diagnostic::message, HasSubstr("of 300 tensors"))));
}

TEST(TracerCharts, ScopesAreRolledUpAndSentinelsLeftOut) {
  const Report report =
      (*ReadEventsInMemory(Fixture("summary", "events"), Fixture("summary", "tensor_tracer")))
          ->Finalize({});
  EXPECT_THAT(SeriesOf(report, "scopes/forward/features/nonfinite_tensors").values,
              ElementsAre(0, 0, 0, 1, 0, 0));
  EXPECT_THAT(Tags(report),
              IsSupersetOf({"scopes/gradients/model/log10_largest_norm", "var/counts:0"}));
  EXPECT_THAT(Tags(report), Not(Contains("norm/gradients/model/MatMul_grad/MatMul:0")));
  EXPECT_THAT(report.graph.graph_def, HasSubstr("features/Log"));
}

TEST(TracerCharts, HistogramsCountTheFiniteElements) {
  const Report report = ReportOf("\"a:0\" [4] @ 0 \n [1 2 nan 2] \n\n");
  ASSERT_THAT(report.histograms, SizeIs(1));
  EXPECT_EQ(report.histograms[0].tag, "values/a:0");
  EXPECT_EQ(report.histograms[0].buckets.front().count, 1);
  EXPECT_EQ(report.histograms[0].buckets.back().count, 2);
  EXPECT_THAT(SeriesOf(report, "health/nonfinite_elements").values, ElementsAre(1));
}

TEST(TracerCharts, AReducedHeatMapKeepsOneBadValue) {
  const auto is_nan = [](float value) { return std::isnan(value); };
  const Report long_run = ReportOf(Compact(0, 2500, 2, [](int execution, int tensor) {
    return execution == 1234 && tensor == 1 ? "nan" : "3";
  }));
  const HeatMap& by_step = long_run.heat_maps.at(0);
  // Columns have three steps each, but the blamed step is split from its two neighbours.
  ASSERT_THAT(by_step.steps, SizeIs(836));
  EXPECT_EQ(std::ranges::count_if(by_step.values, is_nan), 1);
  EXPECT_TRUE(is_nan(by_step.values[836 + 412]));
  EXPECT_THAT(absl::MakeConstSpan(by_step.steps).subspan(411, 4),
              ElementsAre(1233, 1234, 1235, 1236));

  const Report wide_run = ReportOf(
      Compact(0, 1, 5001, [](int /*execution*/, int tensor) { return tensor == 7 ? "nan" : "3"; }));
  const HeatMap& by_tensor = wide_run.heat_maps.at(0);
  EXPECT_LE(by_tensor.rows.size(), 5000);
  EXPECT_EQ(by_tensor.rows[2], "4 and 1 more");
  EXPECT_EQ(by_tensor.rows[4], "7");
  EXPECT_TRUE(is_nan(by_tensor.values[4]));
}

using Reader = absl::FunctionRef<absl::StatusOr<std::unique_ptr<Partial>>(absl::string_view)>;

// A cut never adds values, and no flipped bit does worse than an error.
void Damage(const std::string& bytes, Reader read) {
  const size_t whole = CountValues(**read(bytes));
  ASSERT_GT(whole, 0);
  std::seed_seq seed = {bytes.size()};
  std::mt19937 random(seed);
  for (int round = 0; round < 40; ++round) {
    if (const auto cut = read(bytes.substr(0, random() % bytes.size())); cut.ok()) {
      EXPECT_LE(CountValues(**cut), whole);
    }
    std::string flipped = bytes;
    for (int flip = 0; flip <= round % 4; ++flip) {
      char& byte = flipped[random() % bytes.size()];
      byte = static_cast<char>(byte ^ (1 << random() % 8));
    }
    if (const auto partial = read(flipped); partial.ok()) CountValues(**partial);
  }
}

TEST(TracerDamage, Text) {
  Damage(Fixture("norm_log", "train"), ReadTextInMemory);
  Damage(Fixture("history_log", "train"), ReadTextInMemory);
  Damage(Fixture("max_abs_inspect", "compact"), ReadTextInMemory);
  Damage(Fixture("part_tensor_brief", "trace"), ReadTextInMemory);
}

TEST(TracerDamage, EventsReportAndStoredForm) {
  const std::string events = Fixture("summary", "events");
  const std::string proto = Fixture("summary", "tensor_tracer");
  Damage(events, [&](absl::string_view bytes) { return ReadEventsInMemory(bytes, proto); });
  Damage(proto, [&](absl::string_view bytes) { return ReadEventsInMemory(events, bytes); });
  Damage((*ReadEventsInMemory(events, proto))->Serialize(), [](absl::string_view bytes) {
    WorkerPool this_thread(1);
    return GetFormat().Load(bytes, this_thread);
  });
}

}  // namespace
}  // namespace tbforge::tensor_tracer
