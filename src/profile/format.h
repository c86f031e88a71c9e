// What all formats that hold profiles have in common.
#pragma once

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/diagnostics.h"
#include "cost_graph/cost_graph.h"
#include "cost_graph/loader.h"
#include "model/timeline.h"
#include "report/format.h"
#include "report/options.h"
#include "report/partial.h"

namespace tbforge::profile {

// Each part of a source is the profile of one host, or seldom of several. An importer only has to
// find those parts and read one into a Timeline for each host.
class ProfileFormat : public Format, private cost_graph::Loader {
 public:
  // Fails if nothing could be read. Lesser damage goes into `diagnostics`.
  virtual absl::StatusOr<std::vector<Timeline>> ReadTimelines(const Part& part,
                                                              const ReadContext& context,
                                                              Diagnostics& diagnostics) const = 0;

  OptionSpecs options() const override;
  bool JoinsRuns(const Options& options) const final;
  absl::StatusOr<std::unique_ptr<Partial>> Read(const Part& part,
                                                const ReadContext& context) const final;
  absl::StatusOr<std::unique_ptr<Partial>> Load(absl::string_view serialized,
                                                WorkerPool& pool) const final;
  const cost_graph::Loader* cost_graph_loader() const final { return this; }

 private:
  OptionSpecs query_options() const final;
  absl::StatusOr<cost_graph::CostGraph> LoadGraph(
      const Source& source, const cost_graph::LoadRequest& request) const final;
};

}  // namespace tbforge::profile
