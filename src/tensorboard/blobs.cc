#include "tensorboard/blobs.h"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "base/gzip.h"
#include "base/heap.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "base/text_pool.h"
#include "export/json.h"
#include "export/wording.h"
#include "tensorboard/timeline_blob.h"

namespace tbforge::tensorboard {
namespace {

// Members may be added within a version. The plugin refuses a later one.
constexpr uint32_t kBlobVersion = 1;

// The browser holds a table whole, and TensorBoard holds every blob of every run.
constexpr size_t kMaxBlobRows = 200'000;

absl::string_view UnitName(Unit unit) {
  switch (unit) {
    case Unit::kIdentifier:
      return "identifier";
    case Unit::kMicros:
      return "us";
    case Unit::kBytes:
      return "bytes";
    case Unit::kPercent:
      return "percent";
    case Unit::kFlops:
      return "flops";
    case Unit::kFlopsPerSecond:
      return "flops_per_s";
    case Unit::kBytesPerSecond:
      return "bytes_per_s";
    case Unit::kNone:
      break;
  }
  return "none";
}

// Higher levels take several times as long to save a fifth.
constexpr int kBlobGzipLevel = 1;

// A blob's JSON object, which opens with the version.
void WriteDocument(absl::FunctionRef<void(JsonWriter&)> write_members, JsonWriter& json) {
  json.Object([&] {
    json.Member("version", kBlobVersion);
    write_members(json);
  });
}

std::string Document(absl::FunctionRef<void(JsonWriter&)> write_members) {
  JsonWriter json;
  WriteDocument(write_members, json);
  return std::string(json.text());
}

std::string PackedDocument(absl::FunctionRef<void(JsonWriter&)> write_members) {
  JsonWriter json;
  WriteDocument(write_members, json);
  return Gzip(json.text(), kBlobGzipLevel);
}

void WriteHeading(const Column& column, JsonWriter& json) {
  json.Member("name", column.name);
  json.Member("label", ColumnLabel(column));
  json.Member("unit", UnitName(column.unit));
  json.Member("is_detail", column.is_detail);
}

// Equal texts mostly come from one pool, and comparing their bytes would cost more than it spares.
bool IsSame(const Cell& a, const Cell& b) {
  if (!a.known()) return !b.known();
  const absl::string_view text = a.text();
  return text.empty() ? a == b : text.data() == b.text().data() && text.size() == b.text().size();
}

// A quotient has 17 digits that do not pack, and the tab shows three. So a time keeps its
// picoseconds, and any other number at least the seven digits of a float.
Cell WithoutSpareDigits(double number, Unit unit) {
  if (unit == Unit::kMicros) return std::rint(number * 1e6) / 1e6;
  if (number == std::trunc(number) || !(std::abs(number) > 1e-30)) return number;
  return std::abs(number) > 1e7 ? Cell(static_cast<int64_t>(std::rint(number)))
                                : Cell(static_cast<float>(number));
}

// Tables go by column, which packs better than by row and is how the browser sorts.
void WriteColumn(const Table& table, size_t place, size_t max_rows, JsonWriter& json) {
  WriteHeading(table.heading().columns[place], json);
  const Unit unit = table.heading().columns[place].unit;
  bool is_text = false;
  const size_t rows = std::min(table.size(), max_rows);
  std::array<Cell, 256> buffer;
  json.ArrayMember("values", [&] {
    for (size_t row = 0; row < rows; row += buffer.size()) {
      const absl::Span<Cell> cells = absl::MakeSpan(buffer).subspan(0, rows - row);
      table.Read(row, place, cells);
      for (Cell& cell : cells) {
        if (const double* number = std::get_if<double>(&cell.value()))
          cell = WithoutSpareDigits(*number, unit);
        if (!cell.known() || cell.number()) continue;
        is_text = true;
        // Rows are ranked, so their texts lie all over the pool.
        constexpr size_t kCacheLineBytes = 64;
        for (size_t at = 0; at < cell.text().size() + kCacheLineBytes; at += kCacheLineBytes)
          __builtin_prefetch(cell.text().data() + std::min(at, cell.text().size()));
      }

      json.Values(cells, std::mem_fn(&Cell::value), IsSame);
    }
  });
  json.Member("is_text", is_text);
}

void WriteColumns(const Table& table, size_t max_rows, JsonWriter& json) {
  std::vector<size_t> places(table.heading().columns.size());
  std::iota(places.begin(), places.end(), 0);
  json.ObjectsMember("columns", places,
                     [&](size_t place) { WriteColumn(table, place, max_rows, json); });
}

// A generous guess, from a few rows. Room that is never written costs no memory.
size_t JsonBytesOf(const Table& table) {
  constexpr size_t kSampledRows = 32;
  constexpr size_t kNumberBytes = 12;
  const size_t rows = std::min(table.size(), kMaxBlobRows);
  const size_t stride = rows / kSampledRows + 1;
  size_t bytes = 0;
  for (size_t row = 0; row < rows; row += stride) {
    for (size_t column = 0; column < table.heading().columns.size(); ++column)
      bytes += table.At(row, column).text().size() + kNumberBytes;
  }
  return bytes * stride;
}

std::string TableBlob(const Table& table) {
  return PackedDocument([&](JsonWriter& json) {
    json.Reserve(JsonBytesOf(table));
    WriteColumns(table, kMaxBlobRows, json);
  });
}

std::string TreeBlob(const Tree& tree) {
  return PackedDocument([&](JsonWriter& json) {
    json.Member("unit", UnitName(tree.unit));
    json.ObjectsMember("nodes", *tree.nodes, [&](const Tree::Node& node) {
      json.Member("label", node.label);
      json.Member("depth", node.depth);
      json.Member("self", node.self);
      json.Member("total", node.total);
    });
  });
}

template <typename Number>
absl::string_view BytesOf(absl::Span<const Number> numbers) {
  static_assert(std::endian::native == std::endian::little);
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

// The values follow as they are: measured floats hardly shrink, and there may be five million.
std::string HeatMapLead(const HeatMap& map) {
  std::string labels = Document([&](JsonWriter& json) {
    json.ValuesMember("rows", map.rows);
    json.ValuesMember("steps", map.steps);
    if (!map.mark) return;
    json.ObjectMember("mark", [&] {
      json.Member("row", map.mark->row);
      json.Member("column", map.mark->column);
    });
  });
  labels.append(-labels.size() % sizeof(float), ' ');  // So that the floats can be used in place.
  const std::array<uint32_t, 2> lead = {kBlobVersion, static_cast<uint32_t>(labels.size())};
  return absl::StrCat("TBFH", BytesOf<uint32_t>(lead), labels);
}

void WriteSummary(const Report& report, JsonWriter& json) {
  json.Member("kind", report.kind);
  json.Member("name", report.name);
  json.Member("subtitle", report.Summary());
  json.Member("measured", report.subtitle);
  json.Member("headline", report.headline);
  json.Member("location", Location(report));
  json.ObjectsMember("findings", report.findings, [&](const Finding& one) {
    json.Member("severity", SeverityName(one.severity));
    json.Member("code", one.code);
    json.Member("message", one.message);
    json.Member("advice", one.advice);
    json.Member("subject", one.subject);
    json.Member("step", one.step);
    json.Member("core", one.core);
    json.Member("location", one.location);
    WriteEvidence(one.evidence, json);
  });
  json.ObjectsMember("figures", report.figures, [&](const Figure& figure) {
    json.Member("name", figure.name);
    json.Member("label", figure.label);
    json.Member("unit", UnitName(figure.unit));
    json.Member("value", figure.value);
  });
  json.ObjectsMember("notes", report.diagnostics.entries(), [&](const Diagnostic& diagnostic) {
    json.Member("message", Describe(diagnostic));
    json.Member("is_failure", diagnostic.is_failure);
  });
}

void WriteCharts(const Report& report, JsonWriter& json) {
  json.ObjectsMember("charts", report.charts, [&](const StackedChart& chart) {
    json.Member("tag", chart.tag);
    json.Member("title", chart.title);
    json.Member("x_label", chart.x_label);
    json.Member("x_unit", UnitName(chart.x_unit));
    json.Member("y_unit", UnitName(chart.y_unit));
    json.ValuesMember("x", chart.x);
    const auto write_layer = [&](const StackedChart::Layer& layer) {
      json.Member("label", layer.label);
      json.ValuesMember("values", layer.values);
    };
    json.ObjectsMember("layers", chart.layers, write_layer);
    if (!chart.lines.empty()) json.ObjectsMember("lines", chart.lines, write_layer);
  });
}

void WriteRooflines(const Report& report, JsonWriter& json) {
  json.ObjectsMember("rooflines", report.rooflines, [&](const RooflineChart& chart) {
    json.Member("title", chart.title);
    json.Member("bytes_per_s", chart.bytes_per_s);
    json.ObjectsMember("roofs", chart.roofs, [&](const RooflineChart::Roof& roof) {
      json.Member("label", roof.label);
      json.Member("flops_per_s", roof.flops_per_s);
    });
  });
}

std::vector<const Table*> TablesWithRows(const Report& report) {
  std::vector<const Table*> tables;
  for (const Table& table : report.tables) {
    if (!table.is_on_demand() && table.size() > 0) tables.push_back(&table);
  }
  return tables;
}

// The tables on demand that the tab's Details look things up in.
std::vector<const Table*> LookupTables(const Report& report) {
  std::vector<const Table*> tables;
  for (const absl::string_view name : {"instructions", "source_lines"}) {
    if (const Table* table = report.FindTable(name)) tables.push_back(table);
  }
  return tables;
}

// The layers of a model repeat each other's instructions, so each value is listed once.
class DistinctColumn {
 public:
  void Add(const Cell& cell) {
    if (!cell.known()) {
      if (!unknown_) unknown_ = Keep(cell);
      places_.push_back(*unknown_);
    } else if (const std::optional<double> number = cell.number()) {
      const auto [place, is_new] = by_number_.try_emplace(*number);
      if (is_new) place->second = Keep(cell);
      places_.push_back(place->second);
    } else {
      auto place = by_text_.find(cell.text());
      if (place == by_text_.end()) {
        const absl::string_view text = texts_.Keep(cell.text());
        place = by_text_.emplace(text, Keep(text)).first;
      }
      places_.push_back(place->second);
    }
  }

  void Write(JsonWriter& json) const {
    json.Member("is_text", by_number_.empty());
    json.ArrayMember("values", [&] {
      for (const Cell& cell : values_) json.Value(cell.value());
    });
    json.ValuesMember("places", places_);
  }

 private:
  uint32_t Keep(const Cell& value) {
    values_.push_back(value);
    return static_cast<uint32_t>(values_.size() - 1);
  }

  TextPool texts_;
  std::optional<uint32_t> unknown_;
  absl::flat_hash_map<absl::string_view, uint32_t> by_text_;
  absl::flat_hash_map<double, uint32_t> by_number_;
  std::vector<Cell> values_;
  std::vector<uint32_t> places_;  // By row.
};

std::string LookupBlob(const Table& table) {
  const std::vector<Column>& columns = table.heading().columns;
  std::vector<DistinctColumn> distinct(columns.size());
  size_t rows = 0;
  table.ForEachRow([&](Row row) {
    if (++rows > kMaxBlobRows) return;
    for (size_t i = 0; i < row.size(); ++i) distinct[i].Add(row[i]);
  });
  return PackedDocument([&](JsonWriter& json) {
    json.ObjectsMember("columns", columns, [&](const Column& column) {
      WriteHeading(column, json);
      distinct[&column - columns.data()].Write(json);
    });
  });
}

void WriteTableEntry(const Table& table, size_t max_rows, JsonWriter& json) {
  json.Member("name", table.name());
  json.Member("title", table.heading().title);
  json.Member("description", table.heading().description);
  json.Member("row_count", table.size());
  json.Member("leads", table.heading().leads);
  json.ValuesMember("keys", table.heading().keys);
  WriteColumns(table, max_rows, json);
}

// All blobs but the overview, in the order in which it lists them.
std::vector<Blob> MakeListedBlobs(const Report& report, WorkerPool& pool) {
  struct Task {
    size_t blob;
    size_t cells;  // About how many it writes.
    std::function<std::string()> make;
  };
  constexpr size_t kManyCells = 1'000'000;
  std::vector<Blob> blobs;
  std::vector<Task> tasks;
  const auto plan = [&](const char* group, const std::string& name, size_t cells,
                        std::function<std::string()> make) {
    tasks.push_back({blobs.size(), cells, std::move(make)});
    blobs.push_back({absl::StrCat("tbforge/", group, name)});
  };
  for (const Table* table : TablesWithRows(report))
    plan("tables/", table->name(), table->size() * table->heading().columns.size(),
         [table] { return TableBlob(*table); });
  for (const Table* table : LookupTables(report))
    plan("tables/", table->name(), kManyCells, [table] { return LookupBlob(*table); });
  for (const Tree& tree : report.trees)
    plan("trees/", tree.name, 4 * tree.nodes->size(), [&tree] { return TreeBlob(tree); });
  for (const HeatMap& map : report.heat_maps) {
    plan("heat_maps/", map.tag, map.rows.size(), [&map] { return HeatMapLead(map); });
    blobs.back().tail = BytesOf<float>(map.values);
  }
  if (report.timeline != nullptr) {
    plan("timeline", "", kManyCells / 10, [&] {
      return PackedDocument([&](JsonWriter& json) { WriteTimeline(*report.timeline, json); });
    });
  }
  // The longest come first, so that the threads end together.
  std::ranges::stable_sort(tasks, std::greater(), &Task::cells);
  // The JSON of a large table makes the peak of memory.
  if (std::ranges::any_of(tasks, [](const Task& task) { return task.cells > kManyCells; }))
    ReturnFreeHeap();
  pool.ForEach(tasks.size(), [&](size_t i) { blobs[tasks[i].blob].bytes = tasks[i].make(); });
  return blobs;
}

// The plugin's server checks it, with Python's zlib, so that two conversions never mix.
uLong Crc32Of(const Blob& blob) {
  uLong crc = 0;
  for (const absl::string_view part : {absl::string_view(blob.bytes), blob.tail}) {
    if (!part.empty()) crc = crc32_z(crc, reinterpret_cast<const Bytef*>(part.data()), part.size());
  }
  return crc;
}

void WriteContents(const Report& report, absl::Span<const Blob> listed, JsonWriter& json) {
  const auto list_next = [&] {
    json.Member("tag", listed.front().tag);
    json.Member("crc32", Crc32Of(listed.front()));
    listed.remove_prefix(1);
  };
  json.ObjectsMember("tables", TablesWithRows(report), [&](const Table* table) {
    list_next();
    WriteTableEntry(*table, table->heading().overview_rows, json);
  });
  json.ObjectsMember("lookups", LookupTables(report), [&](const Table* table) {
    list_next();
    json.Member("name", table->name());
    json.Member("title", table->heading().title);
  });
  json.ObjectsMember("trees", report.trees, [&](const Tree& tree) {
    list_next();
    json.Member("name", tree.name);
    json.Member("title", tree.title);
    json.Member("node_count", tree.nodes->size());
  });
  json.ObjectsMember("heat_maps", report.heat_maps, [&](const HeatMap& map) {
    list_next();
    json.Member("name", map.tag);
    json.Member("title", map.title);
  });
  if (report.timeline == nullptr) return;
  json.ObjectMember("timeline", [&] {
    list_next();
    WriteStoredSteps(*report.timeline, json);
  });
}

}  // namespace

std::vector<Blob> MakeBlobs(const Report& report, WorkerPool& pool) {
  if (report.kind.empty()) return {};
  std::vector<Blob> blobs = MakeListedBlobs(report, pool);
  std::string overview = PackedDocument([&](JsonWriter& json) {
    WriteSummary(report, json);
    WriteCharts(report, json);
    WriteRooflines(report, json);
    WriteContents(report, blobs, json);
  });
  blobs.push_back({"tbforge/overview", std::move(overview)});
  return blobs;
}

std::string MakeWholeBlob(const Report& report) {
  return PackedDocument([&](JsonWriter& json) {
    WriteSummary(report, json);
    json.ObjectsMember("tables", TablesWithRows(report),
                       [&](const Table* table) { WriteTableEntry(*table, kMaxBlobRows, json); });
  });
}

}  // namespace tbforge::tensorboard
