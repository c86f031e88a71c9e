// The ops that ran, whichever producer recorded them.

#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/worker_pool.h"
#include "model/cause.h"
#include "model/op_cost.h"
#include "proto/op_store.pb.h"
#include "report/scope.h"
#include "store/columns.h"
#include "store/texts.h"

namespace tbforge::profile {

// What an importer knows of an op. Empty text is unknown.
struct OpNames {
  pb::OpColumns::Place place = pb::OpColumns::HOST;
  absl::string_view module;
  absl::string_view name;
  absl::string_view type;
  absl::string_view framework_name;  // With its scopes: "jit(step)/jvp(head)/dot_general".
  absl::string_view location;        // "file:line" in the user's code.
  absl::string_view shapes;          // Of its arguments, with their types.
  std::optional<LayerScope> scope;   // Without it, the scope is read from `framework_name`.

  // These are a kernel's. The parameters are text such as "grid:8,1,1 block:128,1,1".
  absl::string_view kernel;
  absl::string_view launch_parameters;
};

inline constexpr int16_t kHost = -1;

// One way in which an op ran: as one kernel with one set of launch parameters, say. Each span of an
// op names its variant, and an op has as many variants as its spans have forms.
struct OpVariant {
  // Where a run of the op begins among its kernels.
  enum Start : uint8_t {
    kAlways,
    kNever,
    kAtFirstKernel,  // Wherever that comes again. A library may launch one many times in a row.
    kAtEachRepeat,   // The same, but the op launches no kernel twice.
  };

  // Set by CatalogueBuilder.
  uint32_t op = 0;  // A row of the store's ops.
  store::TextId kernel = 0;
  store::TextId launch_parameters = 0;

  int32_t program = -1;          // An index into Timeline::programs, if the profile has the op's.
  const OpCost* cost = nullptr;  // Null if nothing is known of it.
  int16_t device = kHost;        // For an op on a thread of the host: the CPU device that ran it.
  Cause cause = Cause::kNone;
  Start start = kAlways;
  bool runs_once = false;       // In each run of its program, as it lies in no loop or branch.
  bool is_compiling = false;    // A compiler ran it, to trace or tune.
  bool is_input_stage = false;  // It is a stage of an input pipeline.
  bool is_driver_call = false;  // Each of its spans is one of Track::launches too.
  bool is_only_one = false;     // Its op has no other variant. CatalogueBuilder sets it.

  const OpCost& KnownCost() const {
    static const OpCost kUnknown;
    return cost != nullptr ? *cost : kUnknown;
  }
};

struct OpCatalogue {
  absl::string_view Text(const store::Column<uint32_t>& column, uint32_t op) const {
    return texts[store::At(column, op)];
  }
  const pb::OpColumns& ops() const { return store->ops(); }

  // The analysis adds its sums to the store, which then is the Partial's.
  std::unique_ptr<pb::OpStore> store = std::make_unique<pb::OpStore>();
  store::Texts texts;
  // Their order depends on how threads shared the reading, so no result may depend on it.
  std::vector<OpVariant> variants;
  std::deque<OpCost> costs;  // Those of the variants that no program holds.
};

inline std::string ScopeOfProduct(const FusedProduct& product) {
  return ScopeOf(product.framework_name).path;
}

// Lists each op and each text once. The names must last until Finish.
class CatalogueBuilder {
 public:
  // One thread's part. Threads that shared their texts would spend most time waiting for each
  // other.
  class Writer {
   public:
    Writer(CatalogueBuilder& builder, uint16_t number) : builder_(builder), number_(number) {}

    void Set(uint32_t index, const OpNames& names, const OpVariant& variant);

   private:
    friend class CatalogueBuilder;

    void AddTextsOf(const OpCost& cost, const OpNames& names);

    CatalogueBuilder& builder_;
    const uint16_t number_;
    store::TextCollector texts_;
    // Neighbouring ops share most of their names. These are the last of each kind.
    std::array<std::pair<absl::string_view, store::TextId>, 8> last_;
    std::pair<absl::string_view, store::TextId> last_scope_;  // By all but the op's own name.
    absl::Status status_;
  };

  explicit CatalogueBuilder(size_t variant_count);

  // Any thread may call these two.
  Writer& AddWriter();
  const OpCost* Keep(OpCost cost);

  // Fails for a name past the limits.
  absl::StatusOr<OpCatalogue> Finish(WorkerPool& pool) &&;

 private:
  OpCatalogue catalogue_;
  std::deque<Writer> writers_;
  std::vector<uint16_t> writer_of_variant_;
  std::mutex mutex_;
};

}  // namespace tbforge::profile
