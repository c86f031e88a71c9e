#include "importers/xplane/scan/scan.h"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <iterator>
#include <optional>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "base/units.h"
#include "base/worker_pool.h"
#include "importers/xplane/dump/event.h"
#include "importers/xplane/dump/line_splitter.h"
#include "importers/xplane/dump/names.h"
#include "importers/xplane/dump/stat_key.h"
#include "importers/xplane/scan/op_tails.h"
#include "importers/xplane/scan/piece_reader.h"
#include "model/label.h"
#include "model/ops.h"
#include "model/spans.h"
#include "proto/profile_partial.pb.h"

namespace tbforge::xplane {
namespace {

struct LineJob {
  LineJob(const PlanePlan& plan, const Line& line, int device)
      : plan(plan),
        line(line),
        role(RoleOfLine(*plan.plane, line)),
        device(device),
        splitter(line.message),
        pieces(splitter.piece_count()) {}

  const PlanePlan& plan;
  const Line& line;
  const LineRole role;
  const int device;
  LineSplitter splitter;
  std::vector<PieceContent> pieces;
};

bool IsDevice(const Plane& plane) {
  return (plane.kind == PlaneKind::kGpu || plane.kind == PlaneKind::kTpu) && !plane.lines.empty();
}

// Events that matter only beside XLA's ops on a CPU cost nothing in other dumps.
void FitRolesToXlaOps(const Plane& plane, bool has_devices, std::vector<HostRole>& roles) {
  const bool has_op_ends = std::ranges::count(roles, HostRole::kOpEnd) > 0;
  const bool runs_xla = !has_devices && std::ranges::count(plane.stat_types.entries(),
                                                           StatKey::kHloOp, &StatType::key) > 0;
  if (!has_op_ends) std::ranges::replace(roles, HostRole::kPoolTask, HostRole::kIgnored);
  // TensorFlow's ops do not run without its runtime, so "Data:Load" in a job of JAX is an
  // annotation.
  const auto is_tensorflows = [](const EventType& type) {
    return absl::StartsWith(type.name, "Eager") || absl::StartsWith(type.name, "ExecutorState::") ||
           absl::StartsWith(type.name, "Iterator");
  };
  if (std::ranges::count(roles, HostRole::kJitCall) > 0 &&
      std::ranges::none_of(plane.event_types.entries(), is_tensorflows))
    std::ranges::replace(roles, HostRole::kOp, HostRole::kUserName);
  // The event of a compiled function would count the time of its ops again.
  std::ranges::replace(roles, HostRole::kXlaFunction, runs_xla ? HostRole::kPlain : HostRole::kOp);
}

bool LinksByGroup(const std::vector<PlanePlan>& plans) {
  const auto has_stat = [&plans](PlaneKind kind, StatKey key) {
    return std::ranges::any_of(plans, [&](const PlanePlan& plan) {
      return plan.plane->kind == kind && !plan.plane->lines.empty() &&
             std::ranges::count(plan.plane->stat_types.entries(), key, &StatType::key) > 0;
    });
  };
  const auto names_steps = [](const PlanePlan& plan) {
    return std::ranges::any_of(plan.roles, [](HostRole role) {
      return role == HostRole::kJitCall || role == HostRole::kSessionRun;
    });
  };
  return has_stat(PlaneKind::kGpu, StatKey::kGroupId) &&
         (!has_stat(PlaneKind::kHost, StatKey::kCorrelationId) ||
          !(has_stat(PlaneKind::kHost, StatKey::kStepNum) ||
            has_stat(PlaneKind::kHost, StatKey::kFunctionCall) ||
            std::ranges::any_of(plans, names_steps)));
}

std::vector<PlanePlan> PlanPlanes(const Space& space, WorkerPool& pool) {
  std::vector<PlanePlan> plans(space.planes.size());
  const bool has_devices = std::ranges::any_of(space.planes, IsDevice);

  pool.ForEach(plans.size(), [&](size_t i) {
    const Plane& plane = space.planes[i];
    plans[i] = {.plane = &plane,
                .index = static_cast<uint16_t>(i),
                .process_id = Stats::OfPlane(plane).Integer(StatKey::kProcessId).value_or(0),
                .has_type_stats = std::ranges::any_of(
                    plane.event_types.entries(),
                    [](const EventType& type) { return !type.message.empty(); }),
                .dump_has_devices = has_devices};
    if (plane.kind != PlaneKind::kHost) return;
    const std::vector<EventType>& types = plane.event_types.entries();
    plans[i].roles.resize(types.size());
    pool.ForEachBatch(types.size(), 512, [&](size_t begin, size_t end) {
      for (size_t type = begin; type < end; ++type)
        plans[i].roles[type] = RoleOfHostEvent(types[type].name);
    });
    FitRolesToXlaOps(plane, has_devices, plans[i].roles);
  });
  const bool links_by_group = LinksByGroup(plans);
  for (PlanePlan& plan : plans) plan.links_by_group = links_by_group;
  return plans;
}

// Each line has one turn, longest first. Threads that are free after that help with the long lines.
std::vector<LineJob*> ScheduleLines(std::deque<LineJob>& jobs, int threads) {
  std::vector<LineJob*> schedule;
  schedule.reserve(jobs.size());
  for (LineJob& job : jobs) schedule.push_back(&job);
  std::ranges::stable_sort(schedule, std::greater(), [](auto* job) { return job->pieces.size(); });
  for (size_t i = 0; i < jobs.size() && schedule[i]->pieces.size() > 1; ++i) {
    LineJob* job = schedule[i];
    schedule.insert(schedule.end(), threads - 1, job);
  }
  return schedule;
}

// The kernel maps up to 2 MiB around a page that is touched, so releasing only the piece would
// leave its neighbours behind.
void ReleaseAround(const Dump& dump, absl::string_view piece, bool is_last) {
  constexpr size_t kAroundBytes = 2 << 20;
  const absl::string_view file = dump.space().message;

  const auto offset = static_cast<size_t>(piece.data() - file.data());
  const size_t begin = offset / kAroundBytes * kAroundBytes;
  const size_t end =
      (offset + piece.size()) / kAroundBytes * kAroundBytes + (is_last ? kAroundBytes : 0);
  dump.Release(file.substr(begin, end - begin));
}

template <typename T>
void Append(std::vector<T>& part, std::vector<T>& all) {
  all.insert(all.end(), std::make_move_iterator(part.begin()), std::make_move_iterator(part.end()));
  part = std::vector<T>();
}

// `clock_lead_ps` moves the pieces that are on a TPU's clock to the host's.
Track MakeTrack(LineJob& job, int64_t clock_lead_ps, Unrelated& unrelated) {
  Track track = {.name = job.line.display_name.empty() ? job.line.name : job.line.display_name,
                 .role = job.role == LineRole::kGpuStream     ? Track::kQueue
                         : job.role == LineRole::kTpuAsyncOps ? Track::kBeside
                                                              : Track::kNested,
                 .device = job.device,
                 .works_ahead = absl::StartsWith(job.line.name, "tf_data")};
  for (size_t list = 0; list < kSpanLists.size(); ++list) {
    std::vector<SpanList> pieces;
    for (PieceContent& piece : job.pieces) {
      if (piece.clock_lead_ps) piece.lists[list].Shift(clock_lead_ps);
      pieces.push_back(std::move(piece.lists[list]));
    }
    track.*kSpanLists[list] = SpanList::Join(std::move(pieces));
  }
  size_t call_count = 0;
  for (const PieceContent& piece : job.pieces) call_count += piece.unrelated.function_calls.size();
  unrelated.function_calls.reserve(call_count);
  absl::flat_hash_map<uint32_t, size_t> place_by_label;
  for (PieceContent& piece : job.pieces) {
    for (const ShortCalls& calls : std::exchange(piece.short_calls, {})) {
      const auto [place, is_new] =
          place_by_label.try_emplace(calls.label, track.short_calls.size());
      if (is_new) track.short_calls.push_back({calls.label});
      track.short_calls[place->second].calls += calls.calls;
      track.short_calls[place->second].total_ps += calls.total_ps;
    }
    if (!piece.memory.empty()) track.memory.push_back(std::move(piece.memory));
    Append(piece.unrelated.op_totals, unrelated.op_totals);
    Append(piece.unrelated.function_calls, unrelated.function_calls);
    Append(piece.unrelated.run_parts, unrelated.run_parts);
    Append(piece.unrelated.long_chores, unrelated.long_chores);
    Append(piece.unrelated.handed_over, unrelated.handed_over);
    Append(piece.unrelated.op_ends, unrelated.op_ends);
    Append(piece.unrelated.task_starts, unrelated.task_starts);
    unrelated.profiler_cost.Add(std::move(piece.unrelated.profiler_cost));
  }
  for (const auto list : kListsOfWork) DropChoresWithWork(track.*list, unrelated.long_chores);
  track.code.Add(std::move(unrelated.long_chores));
  return track;
}

void JoinPieces(std::deque<LineJob>& jobs, ScanNumbers& numbers, WorkerPool& pool,
                ScannedEvents& events) {
  Timeline& timeline = events.timeline;
  // One shift for all of a TPU keeps its durations true. The least puts no op later than it ran.
  std::vector<int64_t> clock_leads_ps(events.devices.size() + 1, kMaxTimePs);
  for (const LineJob& job : jobs) {
    for (const PieceContent& piece : job.pieces)
      clock_leads_ps[job.device + 1] =
          std::min(clock_leads_ps[job.device + 1], piece.clock_lead_ps.value_or(kMaxTimePs));
  }
  timeline.tracks.resize(jobs.size());
  std::vector<Unrelated> unrelated(jobs.size());
  pool.ForEach(jobs.size(), [&](size_t i) {
    timeline.tracks[i] = MakeTrack(jobs[i], clock_leads_ps[jobs[i].device + 1], unrelated[i]);
  });
  events.op_tails = FindOpTails(unrelated, timeline.tracks);
  for (Unrelated& own : unrelated) {
    Append(own.op_totals, timeline.op_totals);
    events.profiler_costs.push_back(std::move(own.profiler_cost));
    events.function_calls.push_back(std::move(own.function_calls));
    events.run_parts.push_back(std::move(own.run_parts));
  }
  for (uint32_t label = 0; label < numbers.labels.size(); ++label)
    timeline.labels.push_back(numbers.labels[label]);
  for (uint32_t allocator = 0; allocator < numbers.allocators.size(); ++allocator) {
    const auto& [name, tpu_index] = numbers.allocators[allocator];
    timeline.allocators.push_back({name.empty() ? absl::StrCat(tpu_index) : std::string(name)});
  }
  events.keys = std::move(numbers.keys);
}

void CountFaults(const Dump& dump, const std::deque<LineJob>& jobs, Diagnostics& diagnostics) {
  absl::Status first_fault;
  int64_t damaged_events = 0;
  for (const LineJob& job : jobs) {
    for (const PieceContent& piece : job.pieces) {
      first_fault.Update(piece.first_fault);
      damaged_events += piece.damaged_events;
      diagnostics.Note("events of a type that their plane does not define", piece.unnamed_events);
      diagnostics.Note("markers skipped, as their step_num is no number; pass int(step)",
                       piece.unnumbered_markers);
      diagnostics.Note("negative durations read as zero", piece.negative_durations);
    }
  }
  if (first_fault.ok()) return;
  diagnostics.Fail(absl::StrCat(dump.Describe(first_fault), ". The result is partial: it lacks ",
                                damaged_events > 0
                                    ? "all or part of " + Counted(damaged_events, "damaged event")
                                    : "the rest of that line"));
}

std::deque<LineJob> ListJobs(const std::vector<PlanePlan>& plans,
                             std::vector<const Plane*>& devices, Diagnostics& diagnostics) {
  std::deque<LineJob> jobs;
  for (const PlanePlan& plan : plans) {
    const int device = IsDevice(*plan.plane) ? static_cast<int>(devices.size()) : kHost;
    if (device != kHost) devices.push_back(plan.plane);
    for (const Line& line : plan.plane->lines) {
      // A line without a name may yet get one.
      if (RoleOfLine(*plan.plane, line) != LineRole::kIgnored || line.name.empty()) {
        jobs.emplace_back(plan, line, device);
      } else if (plan.plane->kind == PlaneKind::kOther) {
        diagnostics.Note(absl::StrCat("lines skipped in the unknown plane ", plan.plane->name));
      }
    }
  }
  return jobs;
}

// Nothing if a line's header turned out to be incomplete, unless `headers_are_complete`.
std::optional<ScannedEvents> TryScan(const Dump& dump, bool headers_are_complete,
                                     const ReadContext& context, Diagnostics& diagnostics) {
  ScannedEvents events;
  const std::vector<PlanePlan> plans = PlanPlanes(dump.space(), context.pool);
  std::deque<LineJob> jobs = ListJobs(plans, events.devices, diagnostics);

  events.programs = std::make_unique<ProgramShelf>(dump.space());
  // Indexing touched the start of every line. The programs' pages are about to be read.
  for (const Plane& plane : dump.space().planes) {
    if (plane.kind != PlaneKind::kHloModules) dump.Release(plane.message);
  }
  const std::vector<LineJob*> schedule = ScheduleLines(jobs, context.pool.jobs());
  ScanNumbers numbers(dump.space());
  context.pool.Accumulate(
      schedule.size(), PieceReader(numbers), [&](PieceReader& reader, size_t turn) {
        LineJob& job = *schedule[turn];
        const auto read = [&](const LineSplitter::Piece& piece) {
          PieceContent& content = job.pieces[piece.index];
          content = reader.Read(dump.space().message, job.plan, job.line, job.role, piece);

          const absl::string_view done = piece.fields.substr(0, content.bytes_read);
          ReleaseAround(dump, done, done.end() == job.line.message.end());
          if (!headers_are_complete) context.on_progress(done.size());
          return done.size();
        };
        if (turn >= jobs.size()) job.splitter.Share();
        while (job.splitter.Read(read)) {
          for (const int64_t id : std::exchange(reader.new_programs, {}))
            events.programs->ReadAhead(id);
        }
      });
  for (const LineJob& job : jobs) {
    for (const PieceContent& piece : job.pieces) {
      if (piece.has_late_header && !headers_are_complete) return std::nullopt;
      pb::HostProfile& host = events.timeline.host;
      host.set_event_count(host.event_count() + piece.event_count);
      host.set_is_truncated(host.is_truncated() || piece.has_lost_events);
      if (piece.unprofiled_step_ns > 0)
        host.set_unprofiled_step_ps(std::min(piece.unprofiled_step_ns, kMaxTimePs / 1000) * 1000);
    }
  }

  CountFaults(dump, jobs, diagnostics);
  events.links_by_group = !plans.empty() && plans[0].links_by_group;
  context.pool.Run({[&] { dump.Release(dump.space().message); },
                    [&] { JoinPieces(jobs, numbers, context.pool, events); }});
  return events;
}

}  // namespace

ScannedEvents Scan(Dump& dump, const ReadContext& context, Diagnostics& diagnostics) {
  Diagnostics found;
  std::optional<ScannedEvents> events = TryScan(dump, false, context, found);
  if (!events) {
    found = {};
    dump.CompleteLineHeaders();
    events = TryScan(dump, true, context, found);
  }
  diagnostics.Merge(found);
  return *std::move(events);
}

}  // namespace tbforge::xplane
