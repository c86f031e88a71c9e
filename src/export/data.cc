// The writers for programs: JSON and CSV.
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/text.h"
#include "export/wording.h"
#include "export/writers.h"

namespace tbforge {
namespace {

constexpr size_t kFlushBytes = 64 << 10;

class JsonWriter {
 public:
  JsonWriter(const WriteOptions& options, std::ostream& out) : options_(options), out_(out) {}

  void Write(absl::Span<const Report> reports) {
    json_.StartObject();
    Member("schema_version", kJsonSchemaVersion);
    List("sources", reports, [&](const Report& report) { Source(report); });
    json_.EndObject();
    buffer_.Put('\n');
    Flush();
  }

 private:
  void Flush() {
    out_.write(buffer_.GetString(), static_cast<std::streamsize>(buffer_.GetSize()));
    buffer_.Clear();
  }

  void Text(absl::string_view text) {
    const std::string valid = RepairUtf8(text);
    json_.String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
  }

  void Value(const Cell& cell) {
    if (!cell.known()) {
      json_.Null();
    } else if (std::holds_alternative<absl::string_view>(cell.value())) {
      Text(cell.text());
    } else if (const std::string exact = ExactValue(cell);
               std::isfinite(cell.number().value_or(0))) {
      json_.RawValue(exact.data(), exact.size(), rapidjson::kNumberType);
    } else {
      Text(exact);
    }
  }

  void Member(absl::string_view key, const Cell& cell) {
    Text(key);
    Value(cell);
  }

  // A list with one object per item.
  void List(absl::string_view key, const auto& items, const auto& write_members) {
    Text(key);
    json_.StartArray();
    for (const auto& item : items) Object([&] { write_members(item); });
    json_.EndArray();
  }

  void Object(const auto& write_members) {
    json_.StartObject();
    write_members();
    json_.EndObject();
    if (buffer_.GetSize() > kFlushBytes) Flush();
  }

  void Rows(const Table& table) {
    const std::vector<Column>& columns = table.heading().columns;
    Text(table.name());
    json_.StartArray();
    table.ForEachRow([&](Row row) {
      Object([&] {
        for (size_t i = 0; i < row.size(); ++i) Member(columns[i].name, row[i]);
      });
    });
    json_.EndArray();
  }

  void Nodes(const Tree& tree) {
    List(tree.name, tree.nodes, [&](const Tree::Node& node) {
      Member("label", node.label);
      Member("depth", node.depth);
      Member("self", node.self);
      Member("total", node.total);
    });
  }

  void Source(const Report& report) {
    Member("kind", report.kind);
    Member("name", report.name);
    Text("inputs");
    json_.StartArray();
    for (const std::string& input : report.inputs) Text(input);
    json_.EndArray();
    Member("subtitle", report.subtitle);
    List("findings", report.findings, [&](const Finding& finding) {
      Member("code", finding.code);
      Member("severity", SeverityName(finding.severity));
      Member("message", finding.message);
      Member("advice", TextOrUnknown(finding.advice));
      Member("subject", TextOrUnknown(finding.subject));
      Member("step", finding.step);
      Member("core", finding.core);
    });
    Text("figures");
    Object([&] {
      for (const Figure& figure : report.figures) Member(figure.name, figure.value);
    });
    Text("tables");
    Object([&] {
      for (const Table& table : report.tables) {
        if (options_.Selects(table)) Rows(table);
      }
    });
    Text("trees");
    Object([&] {
      for (const Tree& tree : report.trees) {
        if (options_.Selects(tree)) Nodes(tree);
      }
    });
    List("diagnostics", report.diagnostics.entries(), [&](const Diagnostic& diagnostic) {
      Member("message", diagnostic.message);
      Member("count", diagnostic.count);
      Member("is_failure", diagnostic.is_failure);
    });
  }

  const WriteOptions& options_;
  std::ostream& out_;
  rapidjson::StringBuffer buffer_;
  rapidjson::Writer<rapidjson::StringBuffer> json_{buffer_};
};

void AppendCsvField(const Cell& cell, std::string& line) {
  if (cell.text().empty()) {
    line += ExactValue(cell);
    return;
  }
  std::string text = Printable(cell.text());
  // A spreadsheet would run these as formulas.
  if (text[0] == '=' || text[0] == '+' || text[0] == '-' || text[0] == '@') text.insert(0, "'");
  if (text.find_first_of(",\"") == std::string::npos) {
    line += text;
  } else {
    absl::StrAppend(&line, "\"", absl::StrReplaceAll(text, {{"\"", "\"\""}}), "\"");
  }
}

void WriteCsvLine(Row cells, std::ostream& out) {
  std::string line;
  for (const Cell& cell : cells) {
    AppendCsvField(cell, line);
    line += ',';
  }
  line.back() = '\n';
  out << line;
}

void WriteCsvCells(absl::Span<const Report> reports, const WriteOptions& options,
                   std::ostream& out) {
  WriteCsvLine({"source", "input", "table", "row", "column", "value"}, out);
  for (const Report& report : reports) {
    const std::string input = Location(report);
    for (const Table& table : report.tables) {
      if (!options.Selects(table)) continue;
      size_t number = 0;
      table.ForEachRow([&](Row row) {
        for (size_t i = 0; i < row.size(); ++i) {
          const std::string& column = table.heading().columns[i].name;
          WriteCsvLine({report.name, input, table.name(), number, column, row[i]}, out);
        }
        ++number;
      });
    }
  }
}

// Sources of different kinds may give a table of one name different columns.
std::vector<std::string> AllColumns(absl::Span<const Report> reports, absl::string_view name) {
  std::vector<std::string> names;
  for (const Report& report : reports) {
    const Table* table = report.FindTable(name);
    if (table == nullptr) continue;
    for (const Column& column : table->heading().columns) {
      if (std::ranges::count(names, column.name) == 0) names.push_back(column.name);
    }
  }
  return names;
}

void WriteCsvTable(absl::Span<const Report> reports, absl::string_view name, std::ostream& out) {
  const std::vector<std::string> columns = AllColumns(reports, name);
  if (columns.empty()) return;
  const size_t first = reports.size() > 1 ? 0 : 2;
  std::vector<Cell> cells = {"source", "input"};
  cells.insert(cells.end(), columns.begin(), columns.end());
  WriteCsvLine(Row(cells).subspan(first), out);
  for (const Report& report : reports) {
    const Table* table = report.FindTable(name);
    if (table == nullptr) continue;
    const std::string input = Location(report);
    cells = {report.name, input};
    cells.resize(2 + columns.size());
    std::vector<size_t> places;
    for (const Column& column : table->heading().columns) {
      places.push_back(2 + std::ranges::find(columns, column.name) - columns.begin());
    }
    table->ForEachRow([&](Row row) {
      for (size_t i = 0; i < row.size(); ++i) cells[places[i]] = row[i];
      WriteCsvLine(Row(cells).subspan(first), out);
    });
  }
}

}  // namespace

bool WriteOptions::Names(absl::string_view name) const {
  return std::ranges::find(tables, name) != tables.end();
}

bool WriteOptions::Selects(const Table& table) const {
  return tables.empty() ? !table.is_on_demand() : Names(table.name());
}

void WriteJson(absl::Span<const Report> reports, const WriteOptions& options, std::ostream& out) {
  JsonWriter(options, out).Write(reports);
}

void WriteCsv(absl::Span<const Report> reports, const WriteOptions& options, std::ostream& out) {
  if (options.tables.size() == 1) return WriteCsvTable(reports, options.tables[0], out);
  WriteCsvCells(reports, options, out);
}

}  // namespace tbforge
