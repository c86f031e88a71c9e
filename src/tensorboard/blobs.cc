#include "tensorboard/blobs.h"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/gzip.h"
#include "base/text.h"
#include "export/wording.h"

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

// One JSON object.
class Document {
 public:
  Document() { json_.StartObject(); }

  void Add(const Cell& cell) {
    if (!cell.known()) {
      json_.Null();
      return;
    }
    const bool is_text = std::holds_alternative<absl::string_view>(cell.value());
    if (is_text && IsPlainAscii(cell.text())) return AddString(cell.text());
    const std::string text = is_text ? RepairUtf8(cell.text()) : ExactValue(cell);
    if (is_text || !std::isfinite(cell.number().value_or(0))) return AddString(text);
    json_.RawValue(text.data(), text.size(), rapidjson::kNumberType);
  }

  void Set(const char* key, const Cell& cell) {
    json_.Key(key);
    Add(cell);
  }

  void SetList(const char* key, absl::FunctionRef<void()> add_items) {
    json_.Key(key);
    json_.StartArray();
    add_items();
    json_.EndArray();
  }

  void SetValues(const char* key, const auto& values) {
    SetList(key, [&] {
      for (const auto& value : values) Add(value);
    });
  }

  void SetObjects(const char* key, const auto& items, const auto& set_members) {
    SetList(key, [&] {
      for (const auto& item : items) {
        json_.StartObject();
        set_members(item);
        json_.EndObject();
      }
    });
  }

  absl::string_view Finish() {
    json_.EndObject();
    return {buffer_.GetString(), buffer_.GetSize()};
  }

  std::string FinishPacked() { return Gzip(Finish(), kBlobGzipLevel); }

 private:
  void AddString(absl::string_view text) {
    json_.String(text.empty() ? "" : text.data(), static_cast<rapidjson::SizeType>(text.size()));
  }

  rapidjson::StringBuffer buffer_;
  rapidjson::Writer<rapidjson::StringBuffer> json_{buffer_};
};

// Tables go by column, which packs better than by row and is how the browser sorts.
void SetColumn(const Table& table, size_t place, size_t max_rows, Document& document) {
  const Column& column = table.heading().columns[place];
  document.Set("name", column.name);
  document.Set("label", ColumnLabel(column));
  document.Set("unit", UnitName(column.unit));
  document.Set("is_detail", column.is_detail);
  bool is_text = false;
  document.SetList("values", [&] {
    for (size_t row = 0; row < std::min(table.size(), max_rows); ++row) {
      const Cell cell = table.At(row, place);
      is_text = is_text || (cell.known() && !cell.number());
      document.Add(cell);
    }
  });
  document.Set("is_text", is_text);
}

void SetColumns(const Table& table, size_t max_rows, Document& document) {
  std::vector<size_t> places(table.heading().columns.size());
  std::iota(places.begin(), places.end(), 0);
  document.SetObjects("columns", places,
                      [&](size_t place) { SetColumn(table, place, max_rows, document); });
}

// The largest blobs, so their columns are made side by side.
std::string TableBlob(const Table& table, WorkerPool& pool) {
  const size_t count = table.heading().columns.size();
  const std::string opening = absl::StrCat(R"({"version":)", kBlobVersion, R"(,"columns":[)");
  const auto make = [&](size_t place) {
    Document column;
    SetColumn(table, place, kMaxBlobRows, column);
    return absl::StrCat(place == 0 ? opening : ",", column.Finish(),
                        place + 1 == count ? "]}" : "");
  };
  return GzipParts(count, make, kBlobGzipLevel, pool);
}

std::string TreeBlob(const Tree& tree) {
  Document document;
  document.Set("version", kBlobVersion);
  document.Set("unit", UnitName(tree.unit));
  document.SetObjects("nodes", tree.nodes, [&](const Tree::Node& node) {
    document.Set("label", node.label);
    document.Set("depth", node.depth);
    document.Set("self", node.self);
    document.Set("total", node.total);
  });
  return document.FinishPacked();
}

template <typename Number>
absl::string_view BytesOf(absl::Span<const Number> numbers) {
  static_assert(std::endian::native == std::endian::little);
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

// The values follow as they are: measured floats hardly shrink, and there may be five million.
std::string HeatMapLead(const HeatMap& map) {
  Document document;
  document.Set("version", kBlobVersion);
  document.SetValues("rows", map.rows);
  document.SetValues("steps", map.steps);
  std::string labels(document.Finish());
  labels.append(-labels.size() % sizeof(float), ' ');  // So that the floats can be used in place.
  const std::array<uint32_t, 2> lead = {kBlobVersion, static_cast<uint32_t>(labels.size())};
  return absl::StrCat("TBFH", BytesOf<uint32_t>(lead), labels);
}

void SetSummary(const Report& report, Document& document) {
  document.Set("kind", report.kind);
  document.Set("name", report.name);
  document.Set("subtitle", report.subtitle);
  document.SetObjects("findings", report.findings, [&](const Finding& one) {
    document.Set("severity", SeverityName(one.severity));
    document.Set("code", one.code);
    document.Set("message", one.message);
    document.Set("advice", one.advice);
    document.Set("subject", one.subject);
    document.Set("step", one.step);
  });
  document.SetObjects("figures", report.figures, [&](const Figure& figure) {
    document.Set("name", figure.name);
    document.Set("label", figure.label);
    document.Set("unit", UnitName(figure.unit));
    document.Set("value", figure.value);
  });
  document.SetObjects("notes", report.diagnostics.entries(), [&](const Diagnostic& diagnostic) {
    document.Set("message", Describe(diagnostic));
    document.Set("is_failure", diagnostic.is_failure);
  });
}

void SetCharts(const Report& report, Document& document) {
  document.SetObjects("charts", report.charts, [&](const StackedChart& chart) {
    document.Set("title", chart.title);
    document.Set("x_label", chart.x_label);
    document.Set("x_unit", UnitName(chart.x_unit));
    document.Set("y_unit", UnitName(chart.y_unit));
    document.SetValues("x", chart.x);
    document.SetObjects("layers", chart.layers, [&](const StackedChart::Layer& layer) {
      document.Set("label", layer.label);
      document.SetValues("values", layer.values);
    });
  });
}

// A blob that the overview lists, and that is yet to be made.
struct PlannedBlob {
  std::string tag;
  std::function<std::string()> make;
  absl::string_view tail;
};

std::vector<PlannedBlob> SetContents(const Report& report, WorkerPool& pool, Document& document) {
  std::vector<PlannedBlob> planned;
  const auto plan = [&](const char* group, const std::string& name, const std::string& title,
                        std::function<std::string()> make) {
    planned.push_back({absl::StrCat("tbforge/", group, "/", name), std::move(make)});
    document.Set("tag", planned.back().tag);
    document.Set("name", name);
    document.Set("title", title);
  };
  std::vector<const Table*> tables;
  for (const Table& table : report.tables) {
    if (!table.is_on_demand() && table.size() > 0) tables.push_back(&table);
  }
  document.SetObjects("tables", tables, [&](const Table* table) {
    plan("tables", table->name(), table->heading().title,
         [table, &pool] { return TableBlob(*table, pool); });
    document.Set("description", table->heading().description);
    document.Set("row_count", table->size());
    SetColumns(*table, table->heading().overview_rows, document);
  });
  document.SetObjects("trees", report.trees, [&](const Tree& tree) {
    plan("trees", tree.name, tree.title, [&tree] { return TreeBlob(tree); });
  });
  document.SetObjects("heat_maps", report.heat_maps, [&](const HeatMap& map) {
    plan("heat_maps", map.tag, map.title, [&map] { return HeatMapLead(map); });
    planned.back().tail = BytesOf<float>(map.values);
  });
  return planned;
}

}  // namespace

std::vector<Blob> MakeBlobs(const Report& report, WorkerPool& pool) {
  if (report.kind.empty()) return {};
  Document overview;
  overview.Set("version", kBlobVersion);
  SetSummary(report, overview);
  SetCharts(report, overview);
  std::vector<PlannedBlob> planned = SetContents(report, pool, overview);
  planned.push_back({"tbforge/overview", [&] { return overview.FinishPacked(); }});
  std::vector<Blob> blobs(planned.size());
  pool.ForEach(blobs.size(),
               [&](size_t i) { blobs[i] = {planned[i].tag, planned[i].make(), planned[i].tail}; });
  return blobs;
}

}  // namespace tbforge::tensorboard
