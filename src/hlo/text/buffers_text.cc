#include "hlo/text/buffers_text.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "base/text_file.h"
#include "hlo/config.h"
#include "hlo/saturating.h"
#include "re2/re2.h"

namespace tbforge::hlo {
namespace {

using Assignment = xla::BufferAssignment;

bool ParseAllocation(absl::string_view line, Assignment& assignment) {
  static constexpr LazyRE2 kAllocation = {R"(allocation (\d+): (?:0x\w+, )?size (\d+)(.*):)",
                                          RE2::Latin1};
  int64_t index = 0;
  int64_t size = 0;
  std::string flags;
  if (!RE2::FullMatch({line.data(), line.size()}, *kAllocation, &index, &size, &flags))
    return false;
  Assignment::Allocation& allocation = *assignment.add_allocations();
  allocation.set_index(index);
  allocation.set_size(size);
  for (absl::string_view flag : SplitOutsideBrackets(flags, ",")) {
    if (absl::StartsWith(flag, "parameter ")) allocation.set_is_argument(true);
    if (flag == "maybe-live-out") allocation.set_is_output(true);
    if (flag == "constant") allocation.set_is_constant(true);
    if (flag == "thread-local") allocation.set_is_thread_local(true);
    if (absl::ConsumePrefix(&flag, "color ")) allocation.set_colour(ConfigNumber(flag).value_or(0));
  }
  return index + 1 == assignment.allocations_size();
}

bool ParseValue(absl::string_view line, Assignment& assignment) {
  static constexpr LazyRE2 kValue = {
      R"(value: <(\d+) ([^ {]+)(\{[\d,]*\})?[^>]*> \(size=(\d+),offset=(\d+)\):.*)", RE2::Latin1};
  int64_t id = 0;
  int64_t size = 0;
  int64_t offset = 0;
  std::string name;
  std::string path;
  if (assignment.allocations().empty() ||
      !RE2::FullMatch({line.data(), line.size()}, *kValue, &id, &name, &path, &size, &offset))
    return false;
  Assignment::Buffer& buffer = *assignment.add_buffers();
  buffer.set_id(id);
  buffer.set_size(size);
  buffer.mutable_origin()->set_instruction_name(name);
  for (const int64_t index : ConfigNumbers(path).value_or(std::vector<int64_t>()))
    buffer.mutable_origin()->add_tuple_path(index);
  Assignment::Allocation::Content& content =
      *assignment.mutable_allocations()->rbegin()->add_contents();
  content.set_buffer_id(id);
  content.set_offset(offset);
  content.set_size(size);
  return true;
}

// A value in a temporary allocation, and the positions in the schedule at which it is live.
struct Tenant {
  int64_t id = 0;
  uint64_t start = 0;  // Its bytes, with the allocations laid end to end.
  uint64_t end = 0;
  int64_t first = 0;
  int64_t last = 0;
};

// By "name{path}".
absl::flat_hash_map<std::string, Tenant> FindTenants(const Assignment& assignment) {
  absl::flat_hash_map<int64_t, const Assignment::Buffer::Origin*> origins;
  for (const Assignment::Buffer& buffer : assignment.buffers())
    origins[buffer.id()] = &buffer.origin();
  absl::flat_hash_map<std::string, Tenant> tenants;
  uint64_t base = 0;
  for (const Assignment::Allocation& allocation : assignment.allocations()) {
    if (allocation.is_argument() || allocation.is_output() || allocation.is_constant() ||
        allocation.is_thread_local())
      continue;
    for (const Assignment::Allocation::Content& content : allocation.contents()) {
      const Assignment::Buffer::Origin& origin = *origins[content.buffer_id()];
      const uint64_t start = Plus(base, content.offset());
      tenants[absl::StrCat(origin.instruction_name(), "{", absl::StrJoin(origin.tuple_path(), ","),
                           "}")] = {content.buffer_id(), start, Plus(start, content.size())};
    }
    base = Plus(base, allocation.size());
  }
  return tenants;
}

std::vector<Tenant> ReadLiveRanges(absl::string_view text, const Assignment& assignment) {
  static constexpr LazyRE2 kRange = {R"(\s+([^ {]+\{[\d,]*\}):(\d+)-(\d+))", RE2::Latin1};
  absl::flat_hash_map<std::string, Tenant> tenants = FindTenants(assignment);
  std::vector<Tenant> live;
  LineReader lines(text.substr(std::min(text.find("BufferLiveRange:"), text.size())));
  std::string name;
  for (absl::string_view line; lines.Next(line);) {
    int64_t first = 0;
    int64_t last = 0;
    if (!RE2::FullMatch({line.data(), line.size()}, *kRange, &name, &first, &last)) continue;
    const auto found = tenants.find(name);
    if (found == tenants.end() || found->second.start == found->second.end) continue;
    live.push_back({found->second.id, found->second.start, found->second.end, first, last});
    tenants.erase(found);
  }
  std::ranges::stable_sort(live, {}, &Tenant::first);
  return live;
}

// The live ranges count values that share storage twice. Here a value takes the place of all that
// it overlaps, and lives as long as any that had exactly its bytes.
class TraceWriter {
 public:
  explicit TraceWriter(Assignment::HeapTrace& trace) : trace_(trace) {}

  void Add(Tenant tenant) {
    while (!by_last_.empty() && by_last_.begin()->first < tenant.first)
      Free(by_start_.find(by_last_.begin()->second), tenant.first);
    auto other = by_start_.lower_bound(tenant.start);
    if (other != by_start_.begin() && std::prev(other)->second.end > tenant.start) --other;
    while (other != by_start_.end() && other->first < tenant.end) {
      if (other->first == tenant.start && other->second.end == tenant.end)
        tenant.last = std::max(tenant.last, other->second.last);
      Free(other++, tenant.first);
    }
    by_start_[tenant.start] = tenant;
    by_last_.emplace(tenant.last, tenant.start);
    Write(Assignment::HeapTrace::Event::ALLOCATE, tenant.id, tenant.first);
  }

 private:
  using ByStart = std::map<uint64_t, Tenant>;

  void Free(ByStart::iterator entry, int64_t now) {
    const Tenant& tenant = entry->second;
    Write(Assignment::HeapTrace::Event::FREE, tenant.id, now);
    by_last_.erase({tenant.last, tenant.start});
    by_start_.erase(entry);
  }

  void Write(Assignment::HeapTrace::Event::Kind kind, int64_t id, int64_t position) {
    Assignment::HeapTrace::Event& event = *trace_.add_events();
    event.set_kind(kind);
    event.set_buffer_id(id);
    event.set_instruction_name(absl::StrCat(position));
  }

  Assignment::HeapTrace& trace_;
  ByStart by_start_;
  std::set<std::pair<int64_t, uint64_t>> by_last_;
};

}  // namespace

absl::Status ParseBufferAssignmentText(absl::string_view text, xla::BufferAssignment& assignment) {
  LineReader lines(text);
  for (absl::string_view line; lines.Next(line);) {
    line = absl::StripAsciiWhitespace(line);
    if (absl::StartsWith(line, "Total bytes used")) return absl::OkStatus();
    if (line.empty() || line == "BufferAssignment:") continue;
    if (!(absl::StartsWith(line, "value:") ? ParseValue(line, assignment)
                                           : ParseAllocation(line, assignment)))
      return absl::DataLossError(
          absl::StrCat("line ", lines.number(), ": this is not the next allocation or value"));
  }
  if (lines.ended() && !assignment.allocations().empty()) return absl::OkStatus();
  return absl::DataLossError(
      absl::StrCat("line ", lines.number(), ": the list of allocations is cut short"));
}

void AddHeapTraceFromLiveRanges(absl::string_view text, xla::BufferAssignment& assignment) {
  const std::vector<Tenant> tenants = ReadLiveRanges(text, assignment);
  if (tenants.empty()) return;
  TraceWriter writer(*assignment.add_heap_traces());
  for (const Tenant& tenant : tenants) writer.Add(tenant);
}

}  // namespace tbforge::hlo
