#include "compare/limits.h"

#include <array>
#include <cmath>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/charconv.h"
#include "absl/strings/strip.h"

namespace tbforge::compare {
namespace {

constexpr absl::string_view kNeedsSteps = "a profile with at least one whole step";

constexpr auto kLimitKinds = std::to_array<LimitKind>({
    {"max-step-time", "step_time_us", Unit::kMicros, "The longest median step, such as 250ms.",
     kNeedsSteps},
    {"min-step-time", "step_time_us", Unit::kMicros,
     "The shortest median step. It catches a job that skips its work.", kNeedsSteps, true},
    {"max-step-period", "step_period_us", Unit::kMicros,
     "The longest median time from one step's start to the next, which includes pauses.",
     "a profile with at least two steps in a row"},
    {"max-device-time", "device_time_us", Unit::kMicros,
     "The longest that the accelerators are busy in the median step.",
     "a profile with steps on a GPU or TPU"},
    {"max-input-wait", "input_wait_percent", Unit::kPercent,
     "The largest share of time lost waiting for input, such as 5%.",
     "a profiler dump with steps and tf.data events; other loaders leave none, so hold them with "
     "--max-step-period"},
    {"max-peak-memory", "peak_memory_bytes", Unit::kBytes,
     "The highest peak of any allocator, such as 14GiB.",
     "a profiler dump with allocation events, as GPUs and TPUs give"},
    {"max-retraces", "retraces", Unit::kNone, "The most tf.function retraces.",
     "a profiler dump with tf.function calls; for JAX, use --max-recompilations"},
    {"max-recompilations", "recompilations", Unit::kNone, "The most XLA recompilations.",
     "a profiler dump with events"},
    {"max-nonfinite", "nonfinite_values", Unit::kNone,
     "The most records of a tensor with NaN or infinity.",
     "Tensor Tracer output in a mode that shows NaN and infinity"},
});

std::optional<double> MicrosPer(absl::string_view suffix) {
  if (suffix == "ns") return 1e-3;
  if (suffix == "us" || suffix == "µs" || suffix == "μs") return 1;
  if (suffix == "ms") return 1e3;
  if (suffix == "s") return 1e6;
  return suffix == "min" ? std::optional(6e7) : std::nullopt;
}

std::optional<double> BytesPer(absl::string_view suffix) {
  absl::ConsumeSuffix(&suffix, "b");
  if (suffix.empty()) return 1;
  const double base = absl::ConsumeSuffix(&suffix, "i") ? 1024 : 1000;
  const size_t power = absl::string_view("kmgt").find(suffix);
  if (suffix.size() != 1 || power == absl::string_view::npos) return std::nullopt;
  return std::pow(base, power + 1);
}

}  // namespace

absl::Span<const LimitKind> AllLimitKinds() { return kLimitKinds; }

std::optional<double> ParseQuantity(absl::string_view text, Unit unit) {
  text = absl::StripAsciiWhitespace(text);
  double number = 0;
  const auto [end, error] = absl::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || number < 0) return std::nullopt;
  const std::string suffix =
      absl::AsciiStrToLower(absl::StripAsciiWhitespace(text.substr(end - text.data())));
  std::optional<double> scale;
  if (unit == Unit::kMicros) {
    scale = number == 0 && suffix.empty() ? 1 : MicrosPer(suffix);
  } else if (unit == Unit::kBytes) {
    scale = BytesPer(suffix);
  } else if (unit == Unit::kPercent ? suffix.empty() || suffix == "%"
                                    : suffix.empty() && number == std::trunc(number)) {
    scale = 1;
  }
  return scale && std::isfinite(number * *scale) ? std::optional(number * *scale) : std::nullopt;
}

absl::string_view DescribeQuantity(Unit unit) {
  if (unit == Unit::kMicros)
    return "a duration with its unit (ns, us, ms, s or min), such as 250ms";
  if (unit == Unit::kBytes) return "a size, such as 14GiB or 500MB";
  return unit == Unit::kPercent ? "a percentage, such as 10%" : "a whole number from 0 up";
}

}  // namespace tbforge::compare
