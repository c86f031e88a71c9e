// What an instant of a step can be spent on. These are the causes of the ledger.

#pragma once

#include <cstdint>

#include "absl/strings/string_view.h"

namespace tbforge::profile {

// The numbers are stored, so new causes go at the end.
enum class Cause : uint8_t {
  kUnknown,  // No device worked, and the profile does not say why.

  // A device works.
  kCompute,
  kUnknownOp,  // It computes, but the profile does not say for which op.
  kCollective,
  kPipeline,  // It sends to or receives from one other device.
  kCopy,
  kPageableCopy,
  kOtherDevices,  // It rests while another device of the same host works.

  // No device works.
  kBarrier,
  kInput,
  kLoaderStart,
  kFirstCompilation,
  kRecompilation,
  kRetracing,
  kHostOps,  // Ops compute on the host, in a job that has accelerators.
  kLaunch,
  kCall,       // The host is in the call of a compiled function.
  kKernelGap,  // The pause between two pieces of work that were both queued.
  kWait,       // The host waits for the devices.
  kRead,       // It waits for them because it reads a result.
  kAllocator,
  kGarbageCollection,
  kModelWalk,  // A library takes the model apart, or puts it together, around a call.
  kEagerOps,   // The host compiles and runs each op as a program of its own.
  kGraphBreak,
  kProfiler,
  kCode,      // The user's function or annotation.
  kStartUp,   // The driver and its libraries set themselves up.
  kUntraced,  // The profile does not show whether the devices worked.

  kProducer,  // The loop waits for another thread or process to make its input.

  kNone,  // Of a span that explains nothing.
};

inline constexpr size_t kCauseCount = static_cast<size_t>(Cause::kNone);

class CauseSet {
 public:
  constexpr CauseSet(std::initializer_list<Cause> causes) {
    for (const Cause cause : causes) bits_ |= uint64_t{1} << static_cast<int>(cause);
  }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool Has(Cause cause) const { return (bits_ >> static_cast<int>(cause) & 1) != 0; }
  constexpr CauseSet operator|(CauseSet other) const {
    other.bits_ |= bits_;
    return other;
  }
  constexpr CauseSet operator~() const {
    CauseSet others = *this;
    others.bits_ = ~bits_;
    return others;
  }

 private:
  uint64_t bits_ = 0;
};

inline constexpr CauseSet kAllCauses = ~CauseSet{};
inline constexpr CauseSet kComputing = {Cause::kCompute, Cause::kUnknownOp};
inline constexpr CauseSet kExchanging = {Cause::kCollective, Cause::kPipeline};
inline constexpr CauseSet kCopying = {Cause::kCopy, Cause::kPageableCopy};
inline constexpr CauseSet kDeviceWork = kComputing | kExchanging | kCopying;
inline constexpr CauseSet kStalling = ~(kDeviceWork | CauseSet{Cause::kOtherDevices});
inline constexpr CauseSet kLoading = {Cause::kInput, Cause::kLoaderStart, Cause::kProducer};
inline constexpr CauseSet kCompiling = {Cause::kFirstCompilation, Cause::kRecompilation,
                                        Cause::kRetracing};
inline constexpr CauseSet kWaitingForDevices = {Cause::kWait, Cause::kRead};
// The time of a host in these depends on the other hosts.
inline constexpr CauseSet kWaitingForHosts = kExchanging | CauseSet{Cause::kBarrier};

struct CauseWording {
  absl::string_view name;    // As in the table `ledger`: "input".
  absl::string_view phrase;  // It follows "time was spent": "waiting for input".
};
const CauseWording& WordingOf(Cause cause);

}  // namespace tbforge::profile
