#include "sql/meanings.h"

#include <array>

#include "absl/algorithm/container.h"
#include "absl/strings/str_split.h"

namespace tbforge::sql {
namespace {

struct Meaning {
  absl::string_view column;
  absl::string_view text;
  absl::string_view tables;  // Between spaces. Empty for all that have no entry of their own.
};

constexpr auto kMeanings = std::to_array<Meaning>({
    {"run", "The training run's folder, as seen from PATH"},
    {"source", "The capture or trace within that run"},
    {"activity", "What the time was spent on"},
    {"advice", "What to try next"},
    {"alias_bytes", "Donated arguments, which outputs reuse"},
    {"allocations", "The number of allocations"},
    {"allocator", "The allocator, usually one for each device"},
    {"argument_bytes", "The program's arguments"},
    {"assumes", "What the saving takes for granted"},
    {"accelerator_us", "Time on an accelerator"},
    {"backward_us", "The part of the time in the backward pass"},
    {"block", "The threads of a block, in three dimensions"},
    {"bound", "Whether compute or memory limits it"},
    {"bus_bytes_per_s", "Bus bandwidth, as NCCL's tests define it"},
    {"busy_percent", "The share of its time in which it worked"},
    {"busy_us", "Time in which it worked"},
    {"bytes", "Its size in memory"},
    {"bytes", "Bytes read and written",
     "ops op_types programs hlo_instructions hlo_computations scopes"},
    {"bytes", "Estimated bytes read and written, given at an op's longest kernel", "events"},
    {"bytes", "One call's operands on one device", "collectives"},
    {"bytes", "The most in use in this slice", "memory_timeline program_memory"},
    {"bytes_per_cycle", "Bytes read and written in a clock cycle"},
    {"bytes_per_s", "The rate of reading and writing memory"},
    {"calls", "How often it ran"},
    {"capacity_bytes", "The most that the allocator could give"},
    {"cause",
     "What the time is booked to, such as compute, collective, copy, launch, input, read or code"},
    {"cause", "What costs the time", "opportunities"},
    {"code", "The finding's code"},
    {"collective_exposed_us", "Time in collectives that no compute hid"},
    {"collective_overlap_percent", "The share of collective time that compute hid"},
    {"collective_us", "Time in collectives"},
    {"column_name", "The column"},
    {"compile_us", "Time spent compiling"},
    {"compile_us", "Its time within a compiler, which no other column counts", "ops"},
    {"compiler", "What compiled it"},
    {"computation", "The HLO computation"},
    {"compute_us", "Time spent computing"},
    {"copy_us", "Time spent copying"},
    {"core", "The core, or NULL for all"},
    {"cpu_us", "Time on the CPU"},
    {"cumulative_percent", "The running total of percent, as printed"},
    {"cycles", "Clock cycles, with those of what it calls"},
    {"device", "The device"},
    {"device_busy_us", "Time in which the devices worked for the step"},
    {"duration_us", "From its start to its end"},
    {"duration_us", "The step without the gap before it", "steps"},
    {"duration_us", "The median step, without the gap before it", "hosts"},
    {"elements", "What its elements were"},
    {"end_us", "When it ended, since its host's profile began"},
    {"execution", "The run of the graph or module, counted from 0"},
    {"expensive_percent", "The share of the function's time in traced and eager calls"},
    {"exposed_us", "The part of its time that no compute hid"},
    {"file", "The file that the lines were read from"},
    {"first", "Its first finite magnitude"},
    {"first_line", "The number of the first of the lines"},
    {"flops", "Floating-point operations"},
    {"flops", "FLOPs, given at an op's longest kernel", "events"},
    {"flops_per_byte", "Arithmetic intensity"},
    {"flops_per_s", "The rate of floating-point operations"},
    {"forward_us", "The part of the time outside the backward pass"},
    {"function", "The compiled function"},
    {"gap_us", "The pause before the step"},
    {"grid", "The blocks of a launch, in three dimensions"},
    {"group_size", "The devices that take part"},
    {"headline", "The answer in a sentence or two"},
    {"host", "The process or rank"},
    {"host_us", "The length of the step's marker or calls on the host"},
    {"idle_us", "Time in which nothing worked"},
    {"index", "Its place in the order of the graph"},
    {"input", "A tensor that the op reads"},
    {"input", "Its file, or the folder of its files", "sources"},
    {"input_stall_us", "Time in which the devices waited for input"},
    {"input_wait_us", "The part of the duration spent waiting for input"},
    {"is_complete", "Whether the profile holds all of the step"},
    {"is_entry", "Whether it is the module's entry computation"},
    {"is_one_off", "Whether these steps bear a cost that does not come again"},
    {"is_recompilation", "Whether the function had run before"},
    {"is_slowest", "Whether this is the host that the others wait for"},
    {"is_steady", "Whether it is a whole main step without a one-off cost"},
    {"kind", "What sort of thing it is"},
    {"kind",
     "kernel, copy, op, launch (any call of the driver), annotation, function, or runtime for what "
     "has only a cause",
     "events"},
    {"kind", "Its format, such as xplane or kineto", "sources"},
    {"kind", "The operation, such as all-reduce", "collectives"},
    {"kind", "What the memory is for", "buffers memory_by_kind memory_by_scope memory_holders"},
    {"label", "Its name for people"},
    {"last", "Its last finite magnitude"},
    {"late_reason", "Why it came late"},
    {"late_steps", "The steps in which the others waited for it"},
    {"late_us", "How much less it waited for other hosts than the one that waited most"},
    {"launch_us", "Time spent in the driver, launching kernels"},
    {"launched_us", "When the host's call that launched it started"},
    {"least_saving_us", "The low end of the expected saving"},
    {"lifetime_peak_bytes", "The allocator's own peak since the process began"},
    {"location", "The line of code, as file:line"},
    {"main_cause", "What most of their stall is booked to"},
    {"matmul_flops", "FLOPs in matrix products and convolutions"},
    {"matmul_percent", "This type's share of all matmul FLOPs"},
    {"max_us", "The longest"},
    {"mean_us", "The mean time"},
    {"meaning", "What it holds"},
    {"measured", "What was measured"},
    {"median_us", "The median time"},
    {"message", "What happened, with the evidence"},
    {"min_us", "The shortest"},
    {"mode", "How it was called, such as traced or eager"},
    {"model", "The device's model"},
    {"module", "The compiled program; for PyTorch's eager ops, the layer"},
    {"name", "Its name"},
    {"name", "The kernel's name, or else the op's, function's or annotation's", "events"},
    {"name", "The name of the step's marker or function", "steps step_kinds"},
    {"nonfinite_since_step", "The first step with a NaN or an infinity"},
    {"occupancy_percent", "Theoretical occupancy"},
    {"op", "The op, as named in the table ops"},
    {"op_name", "The framework's name for the op, with its scopes"},
    {"op_type", "The type of the op"},
    {"opcode", "The HLO opcode"},
    {"operands", "The names of the instructions that it reads"},
    {"optimal_usec", "XLA's estimate of the least possible time"},
    {"origin", "How the step was found: marker, device or inferred"},
    {"output_bytes", "Its outputs"},
    {"own_stall_us", "The stall, without that in what it calls"},
    {"own_us", "Its time without the stages that feed it"},
    {"p90_us", "The 90th percentile of the time"},
    {"params", "The number of parameters"},
    {"pass", "backward, or else forward"},
    {"path", "The stage with those that it feeds"},
    {"peak", "Its largest finite magnitude"},
    {"peak_bandwidth_percent", "Its share of the device's memory bandwidth"},
    {"peak_bytes", "The most memory in use"},
    {"peak_flops_percent", "Its share of the device's peak FLOP/s"},
    {"peak_percent", "The peak as a share of the capacity"},
    {"peak_reserved_bytes", "The most that the allocator took from its device"},
    {"peak_time_us", "When the peak was reached"},
    {"percent", "Its share of the whole"},
    {"period_us", "From the end of the step before to its own end"},
    {"placement", "device or host"},
    {"position_percent", "How far through the program's schedule"},
    {"recompute_us", "Time that repeats the forward pass to save memory"},
    {"registers", "Registers for each thread"},
    {"retraces", "How often it was traced again"},
    {"ridge_flops_per_byte", "The intensity below which memory limits an op"},
    {"role", "origin, input or first_nan"},
    {"roofline_percent", "Its least possible time as a share of its real time"},
    {"row_cycles", "The sum of its rows' cycles"},
    {"runs", "How often the program ran"},
    {"saving_percent", "The saving as a share of the mean step"},
    {"saving_us", "The expected saving in a step, once the rows above are repaired"},
    {"scope", "The layer, as a path such as encoder/attention"},
    {"self_cycles", "Cycles without those of what it calls"},
    {"self_percent", "Its share of all self time with the same placement"},
    {"self_us", "Its time without what runs inside it"},
    {"self_us", "An op's or kernel's time without the ops inside it; add it up within one kind",
     "events"},
    {"severity", "info, warning or error"},
    {"shape", "Its dimensions"},
    {"shapes", "The shapes and types of its arguments"},
    {"shared_bytes", "Shared memory for each block"},
    {"signature", "The statistic, such as norm"},
    {"since_step", "The step from which it has that status"},
    {"stage", "The stage of the input pipeline"},
    {"stall_percent", "The share of their time in which no device worked"},
    {"stall_us", "The part of its time in which no device worked"},
    {"start_us", "When it started, since its host's profile began"},
    {"state", "value, sample or sentinel"},
    {"status", "ok, or what is wrong with it"},
    {"step", "The step's number, which may come again in each epoch"},
    {"step_mean_us", "Its mean self time in a steady step"},
    {"step_name", "The name of the step's marker or function"},
    {"step_stddev_us", "The standard deviation of its self time over steady steps"},
    {"steps", "The number of steps"},
    {"subject", "The op, function, tensor or host that it is about"},
    {"table_name", "The table"},
    {"temp_bytes", "Temporaries"},
    {"tensor", "The tensor"},
    {"text", "The HLO text, or the lines of code"},
    {"time_us", "The time that it took"},
    {"time_us", "Its time on the path, in the mean step", "critical_path"},
    {"time_us", "When, since the profile began", "memory_timeline"},
    {"total_us", "Its time with what runs inside it, over the whole profile"},
    {"trace_point", "The name that the user gave this point"},
    {"traced_tensor", "The input, or the nearest traced tensor upstream"},
    {"tracing_count", "How often the process traced it"},
    {"track", "The thread or stream"},
    {"trainable", "Whether training changes it"},
    {"trops_per_s", "The rate of transcendental operations"},
    {"turn", "The turn of the loop"},
    {"type", "The type of the op"},
    {"type",
     "An op's type; for others step, call, program, compilation, tracing, input, user or library",
     "events"},
    {"type", "The data type of the products", "device_peaks"},
    {"unit", "The unit of its values"},
    {"usec", "Its time in microseconds, as printed"},
    {"value", "The number"},
    {"variants", "How many rows of the table kernels it sums"},
    {"wait_us", "Its time waiting for other hosts"},
    {"wall_us", "What the step added to the run: its duration and the gap before it"},
});

}  // namespace

absl::string_view NameOf(Unit unit) {
  switch (unit) {
    case Unit::kMicros:
      return "us";
    case Unit::kBytes:
      return "bytes";
    case Unit::kPercent:
      return "percent";
    case Unit::kFlops:
      return "FLOP";
    case Unit::kFlopsPerSecond:
      return "FLOP/s";
    case Unit::kBytesPerSecond:
      return "bytes/s";
    case Unit::kNone:
    case Unit::kIdentifier:
      break;
  }
  return "";
}

absl::string_view MeaningOf(absl::string_view table, absl::string_view column) {
  absl::string_view general;
  for (const Meaning& meaning : kMeanings) {
    if (meaning.column != column) continue;
    if (absl::c_linear_search(absl::StrSplit(meaning.tables, ' '), table)) return meaning.text;
    if (meaning.tables.empty()) general = meaning.text;
  }
  return general;
}

}  // namespace tbforge::sql
