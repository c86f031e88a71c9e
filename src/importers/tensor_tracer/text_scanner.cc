#include "importers/tensor_tracer/text_scanner.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/text_file.h"
#include "base/units.h"
#include "importers/tensor_tracer/lines.h"

namespace tbforge::tensor_tracer {
namespace {

constexpr absl::string_view kCutShort = "a record is cut short or damaged";

// The lines under a TensorHeader, one per innermost row.
class TensorBody {
 public:
  TensorBody(TensorHeader header, uint64_t size) : header_(std::move(header)), size_(size) {}

  // True after the last line. Blank lines, "..." and other output in between are passed over.
  bool Add(absl::string_view line, bool has_line_end) {
    const size_t before = elements_.size();
    if (header_.shape.empty()) {
      line = absl::StripTrailingAsciiWhitespace(line);
      if (has_line_end && ParseNumbers(line.substr(line.rfind(' ') + 1), elements_)) {
        return !elements_.empty();
      }
    } else if (const std::optional<ListEnd> end = FindListEnd(line)) {
      is_complex_ = absl::StartsWith(end->numbers, "(");
      const bool is_last = end->closing_brackets == header_.shape.size();
      if (size_ == 0 || is_complex_) return size_ == 0 || is_last;
      bool is_elided = false;
      if (ParseNumbers(end->numbers, elements_, &is_elided) &&
          std::cmp_equal(elements_.size() - before, is_elided ? kShown : header_.shape.back())) {
        return is_last;
      }
    }
    elements_.resize(before);
    return false;
  }

  bool is_complex() const { return is_complex_; }
  bool is_elided() const { return elements_.size() < size_; }

  // Nothing if rows are missing.
  std::optional<ElementRecord> Finish() const {
    uint64_t shown = 1;
    for (const int64_t size : header_.shape) shown *= std::min(size, kShown);
    if (elements_.size() != size_ && elements_.size() != shown) return std::nullopt;
    return ElementRecord{.name = std::string(header_.name),
                         .cache_index = header_.cache_index,
                         .core = header_.core,
                         .summary = Summarize(elements_, size_)};
  }

 private:
  static constexpr int64_t kShown = 6;  // part-tensor keeps three entries at each end of an axis.

  TensorHeader header_;
  uint64_t size_;
  std::vector<double> elements_;
  bool is_complex_ = false;
};

class Scanner {
 public:
  Scanner(const InputFile& file, const Reading& reading, TextRecords& records)
      : file_(file),
        reading_(reading),
        records_(records),
        lines_(file.bytes),
        is_trace_file_(IsTraceFileName(std::filesystem::path(file.path).filename().string())) {}

  void Run() {
    while (lines_.Next(line_)) {
      std::visit([this](auto&& parsed) { Add(std::forward<decltype(parsed)>(parsed)); },
                 ParseLine(line_));
      if (file_.bytes.size() - lines_.rest().size() > released_ + kReleaseBytes) Flush();
    }
    BeginRecord();
    for (auto& [core, inspect] : inspects_) Close(inspect);
    Flush();
    if (faults_ == 0) return;
    reading_.diagnostics.Fail(
        absl::StrCat(file_.path, ": line ", first_fault_.first, ": ", first_fault_.second,
                     faults_ > 1 ? absl::StrCat(" (", Counted(faults_, "fault"), " in all)") : "",
                     "; the result is partial, from the whole records"));
  }

 private:
  // Compact records are the bulk of large traces, so their numbers are parsed in parallel batches.
  struct Unparsed {
    size_t row = 0;
    int64_t line = 0;
    absl::string_view numbers;
  };

  // The inspect record of one core that is being read.
  struct Inspect {
    std::optional<size_t> row;
    int64_t line = 0;
    bool is_damaged = false;
    std::vector<absl::string_view> names;
    std::shared_ptr<const std::vector<std::string>> previous_names;
    float previous_last_value = 0;
  };

  void Fault(int64_t line, absl::string_view cause) {
    if (faults_++ == 0 || line < first_fault_.first) first_fault_ = {line, std::string(cause)};
  }

  void Flush() {
    reading_.pool.ForEach(unparsed_.size(), [this](size_t i) {
      std::vector<float>& values = records_.rows[unparsed_[i].row].values;
      values.reserve(std::min(last_width_, unparsed_[i].numbers.size()));
      if (!ParseNumbers(unparsed_[i].numbers, values)) values.clear();
      values.shrink_to_fit();
    });
    for (const Unparsed& record : unparsed_) {
      last_width_ = records_.rows[record.row].values.size();
      if (last_width_ == 0) Fault(record.line, kCutShort);
    }
    unparsed_.clear();
    const size_t read = file_.bytes.size() - lines_.rest().size();
    file_.release(file_.bytes.substr(released_, read - released_));
    released_ = read;
  }

  void FinishReport() {
    if (!report_parser_) return;
    absl::StatusOr<TracerReport> report = report_parser_->Finish();
    report_parser_.reset();
    report_ = nullptr;
    if (!report.ok()) return Fault(report_line_, report.status().message());
    report->path = file_.path;
    report_ = &records_.reports.emplace_back(*std::move(report));
  }

  // Ends whatever was waiting for more lines.
  void BeginRecord() {
    if (awaits_numbers_ || body_) Fault(header_line_, kCutShort);
    awaits_numbers_ = false;
    body_.reset();
    header_line_ = lines_.number();
    // Another process may print records in the middle of a report.
    if (is_report_whole_ || lines_.rest().empty()) FinishReport();
  }

  void Add(ReportLine line) {
    if (report_parser_ && report_parser_->StartsAnother(line.text)) FinishReport();
    if (!report_parser_) {
      if (report_ != nullptr && !absl::EndsWith(line.text, "section-begin: configuration")) return;
      report_parser_.emplace();
      report_line_ = lines_.number();
      is_report_whole_ = false;
    }
    report_parser_->AddLine(line.text);
    is_report_whole_ = is_report_whole_ || absl::EndsWith(line.text, "section-end: reason");
  }

  void Add(CompactHeader header) {
    BeginRecord();
    records_.rows.push_back({.core = header.core, .report = report_});
    awaits_numbers_ = true;
  }

  void Add(TensorHeader header) {
    BeginRecord();
    if (header.is_run_on) return Fault(lines_.number(), "other output runs into a tensor's index");
    const absl::StatusOr<uint64_t> size = CountElements(header.shape);
    if (!size.ok()) return Fault(lines_.number(), size.status().message());
    body_.emplace(std::move(header), *size);
  }

  void Add(const InspectLine& line) {
    BeginRecord();
    Inspect& inspect = inspects_[line.core.value_or(0)];
    if (line.tensor.empty() || !inspect.row ||
        records_.rows[*inspect.row].printed_step != line.step) {
      Close(inspect);
      inspect.row = records_.rows.size();
      inspect.line = lines_.number();
      records_.rows.push_back({.core = line.core.value_or(0),
                               .is_inspect = true,
                               .names_core = line.core.has_value(),
                               .printed_step = line.step,
                               .report = report_});
    }
    CoreRecord& row = records_.rows[*inspect.row];
    if (row.mode.empty()) row.mode = std::string(line.mode);
    if (line.tensor.empty()) return;
    // Without a line end, "12" may be the start of "12.5e+30". History has a number after it.
    const bool is_whole = lines_.ended() || !line.mode.empty() ||
                          !std::isfinite(line.value.value_or(0)) || line.value == -1 ||
                          line.value == inspect.previous_last_value;
    inspect.is_damaged = inspect.is_damaged || !line.value || !is_whole;
    inspect.names.push_back(line.tensor);
    row.values.push_back(line.value.value_or(0));
  }

  void Close(Inspect& inspect) {
    if (!inspect.row) return;
    CoreRecord& row = records_.rows[*std::exchange(inspect.row, std::nullopt)];
    const std::vector<absl::string_view> names = std::exchange(inspect.names, {});
    const auto& previous = inspect.previous_names;
    const bool continues = previous != nullptr && names.size() <= previous->size() &&
                           std::equal(names.begin(), names.end(), previous->begin());
    if (std::exchange(inspect.is_damaged, false) || names.empty() ||
        (continues && names.size() < previous->size())) {
      row.values = {};
      return Fault(inspect.line, kCutShort);
    }
    if (!continues) {
      inspect.previous_names =
          std::make_shared<const std::vector<std::string>>(names.begin(), names.end());
    }
    row.names = inspect.previous_names;
    row.values.shrink_to_fit();
    inspect.previous_last_value = row.values.back();
  }

  void Add(std::monostate /*other*/) {
    if (body_) {
      if (body_->Add(line_, lines_.ended())) FinishBody();
      return;
    }
    if (!awaits_numbers_ && !is_trace_file_) return;
    const std::optional<ListEnd> end = FindListEnd(line_);
    std::vector<float> first;
    const bool is_list = end &&
                         ParseNumbers(end->numbers.substr(0, end->numbers.find(' ')), first) &&
                         !first.empty();
    if (is_list && awaits_numbers_) {
      unparsed_.push_back({records_.rows.size() - 1, lines_.number(), end->numbers});
      awaits_numbers_ = false;
    } else if (!awaits_numbers_ && !absl::StripAsciiWhitespace(line_).empty()) {
      AddStrayLine(is_list);
    }
  }

  // In a file that only the tracer writes, such a line is damage or somebody's remark.
  void AddStrayLine(bool is_list) {
    if (!is_list && lines_.ended()) {
      if (absl::StrContains(line_, "-->")) Fault(lines_.number(), kCutShort);
      return;
    }
    Fault(lines_.number(), kCutShort);
    if (is_list && !records_.rows.empty() && !records_.rows.back().is_inspect) {
      records_.rows.push_back({.core = records_.rows.back().core});
    }
  }

  void FinishBody() {
    if (body_->is_complex()) {
      reading_.diagnostics.Note("records of tensors that are not real numbers, left out");
    } else if (std::optional<ElementRecord> record = body_->Finish()) {
      record->report = report_;
      records_.elements.push_back(*std::move(record));
      records_.is_elided = records_.is_elided || body_->is_elided();
    } else {
      Fault(header_line_, "a tensor's elements do not fit its shape");
    }
    body_.reset();
  }

  const InputFile& file_;
  const Reading& reading_;
  TextRecords& records_;
  LineReader lines_;
  absl::string_view line_;
  const bool is_trace_file_;
  size_t released_ = 0;

  std::optional<TextReportParser> report_parser_;
  bool is_report_whole_ = false;
  int64_t report_line_ = 0;
  const TracerReport* report_ = nullptr;

  int64_t header_line_ = 0;
  bool awaits_numbers_ = false;
  std::vector<Unparsed> unparsed_;
  size_t last_width_ = 0;
  std::optional<TensorBody> body_;
  std::map<int64_t, Inspect> inspects_;

  int64_t faults_ = 0;
  std::pair<int64_t, std::string> first_fault_;
};

}  // namespace

bool IsTraceFileName(absl::string_view name) {
  return name == "trace.all" || (absl::StartsWith(name, "compact_trace.") &&
                                 name.find_last_not_of("0123456789") == name.find('.'));
}

void ScanText(const InputFile& file, const Reading& reading, TextRecords& records) {
  if (records.origin.empty()) records.origin = file.path;
  Scanner(file, reading, records).Run();
}

}  // namespace tbforge::tensor_tracer
