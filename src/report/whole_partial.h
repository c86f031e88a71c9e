#pragma once

#include <climits>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "report/partial.h"

namespace tbforge {

// The Partial of a format whose source is read in one part and kept as one message. Overlapping
// PATHs can still lead to a source twice, through more or fewer of its files, so a merge keeps the
// fuller reading.
template <typename Message, void (*kDerive)(const Message&, Report&)>
class WholePartial final : public Partial {
 public:
  explicit WholePartial(Message measured) : measured_(std::move(measured)) {}

  static absl::StatusOr<std::unique_ptr<Partial>> Load(absl::string_view serialized,
                                                       bool (*is_sound)(const Message&) = nullptr) {
    Message measured;
    if (serialized.size() > INT_MAX ||
        !measured.ParseFromArray(serialized.data(), static_cast<int>(serialized.size())) ||
        (is_sound != nullptr && !is_sound(measured))) {
      return absl::DataLossError("the stored measurements are damaged");
    }
    return std::make_unique<WholePartial>(std::move(measured));
  }

  std::string Serialize() const override { return measured_.SerializeAsString(); }

 private:
  void MergeMeasurements(Partial& other) override {
    const std::string mine = Serialize();
    const std::string theirs = other.Serialize();
    if (mine != theirs) diagnostics.Note("of two readings of this source, the fuller is kept");
    if (theirs.size() == mine.size() ? theirs > mine : theirs.size() > mine.size()) {
      measured_ = std::move(static_cast<WholePartial&>(other).measured_);
    }
  }

  void Derive(const Options& /*options*/, WorkerPool& /*pool*/, Report& report) const override {
    kDerive(measured_, report);
  }

  Message measured_;
};

}  // namespace tbforge
