// How a format takes part in `tbforge query`.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "cost_graph/cost_graph.h"
#include "report/format.h"
#include "report/options.h"
#include "report/report.h"

namespace tbforge::cost_graph {

struct LoadRequest {
  const Options& options;
  int jobs = 1;
  std::filesystem::path path;  // The PATH that the user gave, if any.
  // Gives the findings of the source's Report. That takes the whole analysis, so a graph keeps the
  // function and only `advise` calls it.
  std::function<std::vector<Finding>()> find_problems;
};

class Loader {
 public:
  virtual ~Loader() = default;

  // The flags that `tbforge query` takes for this format.
  virtual OptionSpecs query_options() const { return {}; }
  // Objects if those flags name input of this format, while `other_source` is of another.
  virtual absl::Status CheckUnused(const Options& /*options*/,
                                   absl::string_view /*other_source*/) const {
    return absl::OkStatus();
  }

  virtual absl::StatusOr<CostGraph> LoadGraph(const Source& source,
                                              const LoadRequest& request) const = 0;
  // Loads what the flags name, or files under PATH that are too few to make a source. It gives
  // nothing if there are no such files.
  virtual std::optional<absl::StatusOr<CostGraph>> LoadGraphWithoutSource(
      const LoadRequest& /*request*/) const {
    return std::nullopt;
  }
};

}  // namespace tbforge::cost_graph
