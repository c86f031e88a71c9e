#include "export/writers.h"

#include <algorithm>

namespace tbforge {

bool WriteOptions::Names(absl::string_view name) const {
  return std::ranges::find(tables, name) != tables.end();
}

bool WriteOptions::Selects(const Table& table) const {
  return tables.empty() ? !table.is_on_demand() : Names(table.name());
}

}  // namespace tbforge
