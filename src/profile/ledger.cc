// The table `ledger`.
#include "capture/ledger.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "base/units.h"
#include "capture/capture.h"
#include "model/cause.h"
#include "profile/views.h"
#include "proto/profile_partial.pb.h"
#include "report/report.h"
#include "report/table.h"
#include "report/view.h"

namespace tbforge::profile {
namespace {

// The stored rows tell a step's duration from its pause, and one subject's lines apart. Here the
// rows of a cause and subject are one, at its costliest line, unless they are functions of one
// name.
class LedgerRows {
 public:
  struct Entry {
    HostStep step;
    const pb::LedgerCause* cause;
    int64_t ps;
  };

  explicit LedgerRows(const Capture& capture) : capture(capture) {
    size_t most = 0;
    for (const Host& host : capture.hosts) most += host.profile->steps().row_ps_size();
    entries.reserve(most);
    for (uint32_t host = 0; host < capture.hosts.size(); ++host) {
      RankCauses(*capture.hosts[host].profile);
      for (uint32_t step = 0; step < capture.hosts[host].ledger.size(); ++step)
        AddStep({host, step});
    }
  }

  size_t size() const { return entries.size(); }
  uint32_t operator[](size_t row) const { return static_cast<uint32_t>(row); }

  const Capture& capture;
  std::vector<Entry> entries;

 private:
  struct Part {
    uint32_t rank;
    const pb::LedgerCause* cause;
    int64_t ps;
  };

  // Causes that share a row get one rank.
  void RankCauses(const pb::HostProfile& host) {
    const auto key = [&](int index) {
      const pb::LedgerCause& cause = host.causes(index);
      return std::tuple<uint32_t, absl::string_view, absl::string_view>(
          cause.kind(), cause.subject(),
          KindOf(cause) == Cause::kCode ? absl::string_view(cause.location()) : "");
    };
    std::vector<int> order(host.causes_size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, key);
    ranks_.assign(order.size(), 0);
    for (size_t i = 1; i < order.size(); ++i)
      ranks_[order[i]] = ranks_[order[i - 1]] + (key(order[i]) == key(order[i - 1]) ? 0 : 1);
  }

  void AddStep(HostStep step) {
    parts_.clear();
    const pb::HostProfile& host = *capture.HostOf(step).profile;
    capture[step].ForEachRow([&](uint32_t cause, bool /*is_pause*/, int64_t ps) {
      parts_.push_back({ranks_[cause], &host.causes(static_cast<int>(cause)), ps});
    });
    std::ranges::sort(parts_, [](const Part& a, const Part& b) {
      return std::tie(a.rank, b.ps, a.cause->location()) <
             std::tie(b.rank, a.ps, b.cause->location());
    });
    size_t count = 0;
    for (const Part& part : parts_) {
      if (count > 0 && parts_[count - 1].rank == part.rank) {
        parts_[count - 1].ps += part.ps;
      } else {
        parts_[count++] = part;
      }
    }
    parts_.resize(count);
    std::ranges::sort(parts_, {}, [](const Part& part) { return std::pair(-part.ps, part.rank); });
    for (const Part& part : parts_) entries.push_back({step, part.cause, part.ps});
  }

  std::vector<uint32_t> ranks_;  // By cause of the current host.
  std::vector<Part> parts_;
};

}  // namespace

void PresentLedger(const SharedCapture& capture, Report& report) {
  using Rows = const LedgerRows&;
  report.tables.push_back(MakeView<LedgerRows>(
      {.name = "ledger",
       .title = "Ledger",
       .description = "Every instant of every step, booked to one cause. The rows of a step add up "
                      "to its wall time. The devices' work is a mean over those of the host.",
       .keys = {"host", "step", "cause", "subject", "location"}},
      capture,
      {{{"host"},
        [](Rows rows, uint32_t i) -> Cell {
          return rows.capture.HostOf(rows.entries[i].step).name;
        }},
       {{"step", Unit::kIdentifier},
        [](Rows rows, uint32_t i) -> Cell { return rows.capture[rows.entries[i].step].number(); }},
       {{"cause"},
        [](Rows rows, uint32_t i) -> Cell {
          return WordingOf(KindOf(*rows.entries[i].cause)).name;
        }},
       {{"subject"},
        [](Rows rows, uint32_t i) { return TextOrUnknown(rows.entries[i].cause->subject()); }},
       {{"location"},
        [](Rows rows, uint32_t i) { return TextOrUnknown(rows.entries[i].cause->location()); }},
       {{"time_us", Unit::kMicros},
        [](Rows rows, uint32_t i) -> Cell { return PsToUs(rows.entries[i].ps); }},
       {{"step_name", Unit::kNone, true},
        [](Rows rows, uint32_t i) -> Cell { return rows.capture[rows.entries[i].step].name(); }}}));
}

}  // namespace tbforge::profile
