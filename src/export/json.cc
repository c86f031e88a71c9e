#include "export/json.h"

#include <vector>

#include "absl/types/span.h"
#include "export/writers.h"

namespace tbforge {
namespace {

void WriteRows(const Table& table, JsonWriter& json) {
  const std::vector<Column>& columns = table.heading().columns;
  json.ArrayMember(table.name(), [&] {
    table.ForEachRow([&](Row row) {
      json.Object([&] {
        for (size_t i = 0; i < row.size(); ++i) json.Member(columns[i].name, row[i].value());
      });
    });
  });
}

void WriteNodes(const Tree& tree, JsonWriter& json) {
  json.ObjectsMember(tree.name, *tree.nodes, [&](const Tree::Node& node) {
    json.Member("label", node.label);
    json.Member("depth", node.depth);
    json.Member("self", node.self);
    json.Member("total", node.total);
  });
}

void WriteSourceMembers(const Report& report, const WriteOptions& options, JsonWriter& json) {
  json.Member("kind", report.kind);
  json.Member("name", report.name);
  json.ValuesMember("inputs", report.inputs);
  json.Member("subtitle", report.Summary());
  json.Member("headline", TextOrUnknown(report.headline).value());
  json.ObjectsMember("findings", report.findings,
                     [&](const Finding& finding) { WriteFindingMembers(finding, json); });
  json.ObjectMember("figures", [&] {
    for (const Figure& figure : report.figures) json.Member(figure.name, figure.value);
  });
  json.ObjectMember("tables", [&] {
    for (const Table& table : report.tables) {
      if (options.Selects(table)) WriteRows(table, json);
    }
  });
  json.ObjectMember("table_keys", [&] {
    for (const Table& table : report.tables) {
      if (options.Selects(table)) json.ValuesMember(table.name(), table.heading().keys);
    }
  });
  json.ObjectMember("trees", [&] {
    for (const Tree& tree : report.trees) {
      if (options.Selects(tree)) WriteNodes(tree, json);
    }
  });
  WriteDiagnostics(report.diagnostics, json);
}

}  // namespace

void WriteEvidence(const Evidence& evidence, JsonWriter& json) {
  if (evidence == Evidence()) return json.Member("evidence", std::monostate());
  json.ObjectMember("evidence", [&] {
    json.Member("table", TextOrUnknown(evidence.table).value());
    json.Member("row", evidence.row);
    json.Member("sort_by", TextOrUnknown(evidence.sort_by).value());
    json.Member("tensor", TextOrUnknown(evidence.tensor).value());
  });
}

void WriteFindingMembers(const Finding& finding, JsonWriter& json) {
  json.Member("code", finding.code);
  json.Member("severity", SeverityName(finding.severity));
  json.Member("message", finding.message);
  json.Member("advice", TextOrUnknown(finding.advice).value());
  json.Member("subject", TextOrUnknown(finding.subject).value());
  json.Member("step", finding.step);
  json.Member("core", finding.core);
  json.Member("location", TextOrUnknown(finding.location).value());
  json.Member("saving_us", finding.saving_us);
  WriteEvidence(finding.evidence, json);
}

void WriteDiagnostics(const Diagnostics& diagnostics, JsonWriter& json) {
  json.ObjectsMember("diagnostics", diagnostics.entries(), [&](const Diagnostic& diagnostic) {
    json.Member("message", diagnostic.message);
    json.Member("count", diagnostic.count);
    json.Member("is_failure", diagnostic.is_failure);
  });
}

void WriteJson(absl::Span<const Report> reports, const WriteOptions& options, std::ostream& out) {
  JsonWriter json(&out);
  json.Object([&] {
    json.Member("schema_version", kJsonSchemaVersion);
    json.ObjectsMember("sources", reports,
                       [&](const Report& report) { WriteSourceMembers(report, options, json); });
  });
  out << '\n';
}

}  // namespace tbforge
