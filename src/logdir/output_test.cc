#include "logdir/output.h"

#include <filesystem>
#include <optional>
#include <string>

#include "base/mapped_file.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "importers/formats.h"
#include "logdir/discover.h"
#include "logdir/manifest.h"
#include "testing/files.h"

namespace tbforge {
namespace {

using State = FolderOutcome::State;

Measured Unread(const absl::Status& cause) {
  Measured measured = {"xplane", "xplane-one"};
  measured.unread.FailIfError(cause);
  return measured;
}

std::string SomeRecipe() {
  const FoundSource found = {FindFormat("xplane"), {"xplane-one", "logs", {{"logs/a.xplane.pb"}}}};
  return RecipeFor(found, {});
}

TEST(OutputFolder, RemembersDamagedInput) {
  const ScratchFolder scratch;
  WorkerPool pool(1);
  auto output = OutputFolder::Enter(scratch.path() / "tbforge/xplane-one");
  ASSERT_TRUE(output.ok());
  output->Write(Unread(absl::DataLossError("damaged")), {}, SomeRecipe(), pool);
  const std::optional<FolderOutcome> earlier = output->Unchanged(SomeRecipe());
  ASSERT_TRUE(earlier.has_value());
  EXPECT_EQ(earlier->state, State::kFailed);
}

TEST(OutputFolder, ForgetsAFailedReadOfAMappedFile) {
  const ScratchFolder scratch;
  const auto path = scratch.Write("a", std::string(1 << 20, 'x'));
  const auto file = MappedFile::Open(path);
  ASSERT_TRUE(file.ok());
  std::filesystem::resize_file(path, 10);
  ASSERT_EQ(file->bytes().back(), 0);

  WorkerPool pool(1);
  auto output = OutputFolder::Enter(scratch.path() / "tbforge/xplane-one");
  ASSERT_TRUE(output.ok());
  EXPECT_EQ(output->Write(Unread(file->CheckIntact()), {}, SomeRecipe(), pool).state,
            State::kFailed);
  EXPECT_FALSE(output->Unchanged(SomeRecipe()).has_value());
}

}  // namespace

}  // namespace tbforge
