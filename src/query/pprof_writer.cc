#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "base/gzip.h"
#include "base/text.h"
#include "proto/pprof.pb.h"
#include "query/writers.h"

namespace tbforge::query {
namespace {

class PprofBuilder {
 public:
  PprofBuilder(const Result& result, Field measure)
      : result_(result), items_(result.hierarchy.items), measure_(measure) {
    Text("");
  }

  std::string Build() {
    std::vector<int> path;  // The shown items above the line, without the root.
    std::vector<uint64_t> locations;
    for (size_t at = 1; at < result_.lines.size(); ++at) {
      const Line& line = result_.lines[at];
      path.resize(line.level - 1);
      locations.resize(path.size());
      // tfprof names a call by its callee and the caller's line, so the outermost frame has none.
      const bool is_call = !path.empty() || !result_.graph.has_tfprof_units;
      locations.push_back(is_call ? Location(path.empty() ? line.item : path.back(), line.item)
                                  : 0);
      path.push_back(line.item);
      const bool is_leaf =
          at + 1 == result_.lines.size() || result_.lines[at + 1].level <= line.level;
      int item = line.item;
      do {
        for (const NodeId id : result_.tallies[item].nodes) AddSample(id, locations);
        ++item;
      } while (is_leaf && item < std::ssize(items_) && items_[item].parent >= line.item);
    }
    for (auto& [name, sample] : samples_) *profile_.add_sample() = std::move(sample);
    AddSampleType("count", "count");
    AddSampleType(kFieldNames[measure_], Unit());
    return profile_.SerializeAsString();
  }

 private:
  absl::string_view Unit() const {
    if (IsTime(measure_)) return result_.graph.has_tfprof_units ? "microseconds" : "nanoseconds";
    return IsBytes(measure_) ? "bytes" : "count";
  }

  int64_t Text(absl::string_view text) {
    const auto [at, is_new] = texts_.try_emplace(text, profile_.string_table_size());
    if (is_new) profile_.add_string_table(RepairUtf8(text));
    return at->second;
  }

  void AddSampleType(absl::string_view type, absl::string_view unit) {
    pprof::ValueType& added = *profile_.add_sample_type();
    added.set_type(Text(type));
    added.set_unit(Text(unit));
  }

  uint64_t Function(const Item& item) {
    const Frame& frame = result_.graph.frame(item.stack);
    const absl::string_view file = BaseName(frame.file);
    const int64_t name = Text(absl::StrCat(file.substr(0, file.rfind('.')), ":", frame.function,
                                           item.is_gradient ? kGradientSuffix : ""));
    const int64_t path = Text(frame.file);
    const auto [at, is_new] =
        functions_.try_emplace({name, path, frame.function_line}, functions_.size() + 1);
    if (is_new) {
      pprof::Function& function = *profile_.add_function();
      function.set_id(at->second);
      function.set_name(name);
      function.set_filename(path);
      function.set_start_line(frame.function_line);
    }
    return at->second;
  }

  uint64_t Location(int caller, int callee) {
    const Frame& site = result_.graph.frame(items_[caller].stack);
    const uint64_t function = Function(items_[callee]);
    const auto [at, is_new] =
        locations_.try_emplace({site.file, site.line, function}, locations_.size() + 1);
    if (is_new) {
      pprof::Location& location = *profile_.add_location();
      location.set_id(at->second);
      pprof::Location::Line& line = *location.add_line();
      line.set_function_id(function);
      line.set_line(site.line);
    }
    return at->second;
  }

  void AddSample(NodeId id, const std::vector<uint64_t>& locations) {
    const Node& node = result_.graph.node(id);
    pprof::Sample& sample = samples_[node.name];
    for (size_t depth = locations.size(); depth-- > 0;) {
      if (locations[depth] != 0) sample.add_location_id(locations[depth]);
    }
    const int64_t value = node.CostOf(result_.settings.step)[measure_];
    sample.add_value(1);
    sample.add_value(IsTime(measure_) && !result_.graph.has_tfprof_units ? value / 1000 : value);
    pprof::Sample::Label& label = *sample.add_label();
    label.set_key(Text("graph node:"));
    label.set_str(Text(node.name));
  }

  const Result& result_;
  const std::vector<Item>& items_;
  const Field measure_;
  pprof::Profile profile_;
  std::map<absl::string_view, pprof::Sample> samples_;
  absl::flat_hash_map<std::string, int64_t> texts_;
  absl::flat_hash_map<std::tuple<int64_t, int64_t, int64_t>, uint64_t> functions_;
  absl::flat_hash_map<std::tuple<absl::string_view, int64_t, uint64_t>, uint64_t> locations_;
};

}  // namespace

void WritePprof(const Result& result, Field measure, std::ostream& out) {
  out << Gzip(PprofBuilder(result, measure).Build());
}

}  // namespace tbforge::query
