#include "sql/database.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/out_of_memory.h"
#include "base/status.h"
#include "base/text.h"
#include "sql/functions.h"
#include "sql/mistakes.h"
#include "sql/virtual_table.h"

namespace tbforge::sql {
namespace {

constexpr absl::string_view kOnlyReads =
    "sql only reads, so the query must be a SELECT; --schema lists the tables";

int Authorize(void* /*client*/, int action, const char* first, const char* second,
              const char* /*database*/, const char* /*trigger*/) {
  switch (action) {
    case SQLITE_SELECT:
    case SQLITE_READ:
    case SQLITE_RECURSIVE:
      return SQLITE_OK;
    case SQLITE_FUNCTION:  // These two could make SQLite run foreign code.
      return absl::EqualsIgnoreCase(second, "load_extension") ||
                     absl::EqualsIgnoreCase(second, "fts3_tokenizer")
                 ? SQLITE_DENY
                 : SQLITE_OK;
    case SQLITE_UPDATE:  // Setting up a virtual table asks for this, and then changes nothing.
      return absl::string_view(first) == "sqlite_master" ? SQLITE_OK : SQLITE_DENY;
    default:
      return SQLITE_DENY;
  }
}

}  // namespace

absl::Status Query::ErrorOf(int code) const {
  if (code == SQLITE_NOMEM) return absl::ResourceExhaustedError(kOutOfMemory);
  const std::string message = Printable(sqlite3_errmsg(database_.get()));
  if (code == SQLITE_FULL || code == SQLITE_CANTOPEN)
    return absl::UnavailableError(message + "; a large sort needs room in $TMPDIR");
  return code == SQLITE_IOERR ? absl::DataLossError(message) : absl::InvalidArgumentError(message);
}

absl::Status Query::Open(const Schema& schema) {
  sqlite3* database = nullptr;
  const int code =
      sqlite3_open_v2(":memory:", &database, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, nullptr);
  database_.reset(database);
  if (code != SQLITE_OK) return ErrorOf(code);
  sqlite3_limit(database, SQLITE_LIMIT_ATTACHED, 0);
  sqlite3_db_config(database, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  // Or a wrong name in double quotes would pass for text.
  sqlite3_db_config(database, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
  sqlite3_drop_modules(database, nullptr);
  if (!AddFunctions(database)) return ErrorOf(SQLITE_NOMEM);
  for (const auto& table : schema.tables()) RETURN_IF_ERROR(AddTable(*table, database));
  sqlite3_set_authorizer(database, Authorize, nullptr);
  return absl::OkStatus();
}

absl::StatusOr<Query> Query::Prepare(absl::string_view text, const Schema& schema) {
  if (absl::StrContains(text, '\0')) return absl::InvalidArgumentError("the query has a zero byte");
  Query query;
  RETURN_IF_ERROR(query.Open(schema));
  sqlite3* database = query.database_.get();
  const std::string whole(text);
  for (const char* rest = whole.c_str(); *rest != '\0';) {
    const auto done = static_cast<int>(rest - whole.c_str());
    sqlite3_stmt* prepared = nullptr;
    const int code = sqlite3_prepare_v2(database, rest, -1, &prepared, &rest);
    std::unique_ptr<sqlite3_stmt, Close> statement(prepared);
    const absl::string_view message = sqlite3_errmsg(database);
    if (code == SQLITE_AUTH || absl::EndsWith(message, "may not be modified"))
      return absl::InvalidArgumentError(kOnlyReads);
    if (code == SQLITE_ERROR) {
      const int offset = sqlite3_error_offset(database);
      return absl::InvalidArgumentError(
          ExplainMistake(message, text, offset < 0 ? offset : done + offset, schema));
    }
    if (code != SQLITE_OK) return query.ErrorOf(code);
    if (statement == nullptr) continue;  // A comment.
    // The authorizer does not hear of VACUUM.
    if (sqlite3_stmt_readonly(prepared) == 0 || sqlite3_column_count(prepared) == 0)
      return absl::InvalidArgumentError(kOnlyReads);
    if (query.statement_ != nullptr)
      return absl::InvalidArgumentError("give one query at a time; WITH can name its parts");
    query.statement_ = std::move(statement);
  }
  if (query.statement_ == nullptr)
    return absl::InvalidArgumentError("the query is empty; --schema lists what it can ask for");
  return query;
}

std::vector<std::string> Query::ColumnNames() const {
  std::vector<std::string> names;
  for (int i = 0; i < sqlite3_column_count(statement_.get()); ++i) {
    const std::string plain =
        RepairUtf8(absl::NullSafeStringView(sqlite3_column_name(statement_.get(), i)));
    std::string name = plain;
    for (int use = 2; std::ranges::count(names, name) > 0; ++use)
      name = absl::StrCat(plain, ":", use);
    names.push_back(std::move(name));
  }
  return names;
}

absl::Status Query::ForEachRow(RowSink sink) {
  std::vector<Cell> cells(sqlite3_column_count(statement_.get()));
  while (true) {
    const int code = sqlite3_step(statement_.get());
    if (code != SQLITE_ROW) return code == SQLITE_DONE ? absl::OkStatus() : ErrorOf(code);
    // These values are "unprotected", which matters only if threads share the database.
    for (int i = 0; i < std::ssize(cells); ++i)
      cells[i] = CellOf(sqlite3_column_value(statement_.get(), i));
    sink(cells);
  }
}

}  // namespace tbforge::sql
