#include "importers/tensor_tracer/text_scanner.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <variant>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "base/text_file.h"
#include "base/units.h"
#include "importers/tensor_tracer/lines.h"
#include "report/format.h"

namespace tbforge::tensor_tracer {
namespace {

constexpr absl::string_view kCutShort = "a record is cut short or damaged";

// The tracer never writes "2." and never pads.
bool IsPrintedByNumpy(absl::string_view numbers) {
  const absl::string_view start = numbers.substr(0, 200);
  return absl::StrContains(start, ". ") || absl::StrContains(start, "  ") ||
         (absl::EndsWith(numbers, ".") && !absl::EndsWith(numbers, "..."));
}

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
        lines_(file.bytes, kTracerMarks),
        is_trace_file_(IsTraceFileName(PlainName(file.path))) {}

  void Run() {
    while (lines_.Next(line_)) {
      Line parsed = ParseLine(line_);
      if (parsed.index() != 0 || IsAnyWaiting()) EnterProcess();
      std::visit([this](auto&& line) { Add(std::forward<decltype(line)>(line)); },
                 std::move(parsed));
      if (file_.bytes.size() - lines_.rest().size() > released_ + kReleaseBytes) Flush();
    }
    for (auto& [label, process] : processes_) {
      process_ = &process;
      BeginRecord();
      FinishReport();
      for (auto& [core, inspect] : process_->inspects) Close(inspect);
    }
    Flush();
    NumberCoresOfProcesses();
    if (!lines_.status().ok())
      reading_.diagnostics.Fail(absl::StrCat(file_.path, ": ", lines_.status().message()));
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

  // What one process of a shared log is in the middle of printing.
  struct Process {
    std::optional<TextReportParser> report_parser;
    bool is_report_whole = false;
    int64_t report_line = 0;
    const TracerReport* report = nullptr;
    int64_t header_line = 0;
    bool awaits_numbers = false;
    size_t width = 0;  // Of its last compact record.
    std::optional<Unparsed> other_width;
    int64_t unsure_line = 0;  // That of its last line, if that is a list which no report confirms.
    std::optional<TensorBody> body;
    std::map<int64_t, Inspect> inspects;
    std::vector<size_t> rows;  // Its places in the TextRecords.
    std::vector<size_t> elements;
  };

  bool IsAnyWaiting() const {
    return processes_.size() > 1 || process_->awaits_numbers || process_->body;
  }

  void EnterProcess() {
    const absl::string_view label = is_trace_file_ ? "" : lines_.Label();
    const auto known = processes_.find(label);
    process_ = known != processes_.end() ? &known->second : &processes_[std::string(label)];
  }

  // Often only the first process logs the report.
  const TracerReport* CurrentReport() const {
    return process_->report != nullptr ? process_->report : last_report_;
  }

  void AddRow(CoreRecord row) {
    row.report = CurrentReport();
    process_->rows.push_back(records_.rows.size());
    records_.rows.push_back(std::move(row));
  }

  // Each process counts its cores from 0, so those of later processes are moved up.
  void NumberCoresOfProcesses() {
    std::vector<std::pair<absl::string_view, const Process*>> printers;
    for (const auto& [label, process] : processes_) {
      if (!process.rows.empty() || !process.elements.empty())
        printers.emplace_back(label, &process);
    }
    if (printers.size() < 2) return;
    std::ranges::sort(printers, NaturalLess, [](const auto& entry) { return entry.first; });
    int64_t first_core = 0;
    for (const auto& [label, process] : printers) {
      int64_t next_core = first_core;
      const auto move_up = [&](int64_t& core) {
        core = std::clamp<int64_t>(core, 0, INT32_MAX) + first_core;
        next_core = std::max(next_core, core + 1);
      };
      for (const size_t row : process->rows) move_up(records_.rows[row].core);
      for (const size_t element : process->elements) move_up(records_.elements[element].core);
      first_core = next_core;
    }
    reading_.diagnostics.Note(
        absl::StrCat("the log has the records of ", printers.size(),
                     " processes, which are shown as cores in the order of their labels, from '",
                     printers.front().first, "' to '", printers.back().first, "'"));
  }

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
    if (!process_->report_parser) return;
    absl::StatusOr<TracerReport> report = process_->report_parser->Finish();
    process_->report_parser.reset();
    process_->report = nullptr;
    if (!report.ok()) return Fault(process_->report_line, report.status().message());
    report->path = file_.path;
    last_report_ = process_->report = &records_.reports.emplace_back(*std::move(report));
  }

  // Ends whatever was waiting for more lines.
  void BeginRecord() {
    if (process_->awaits_numbers && process_->other_width) TakeNumbers(*process_->other_width);
    process_->other_width.reset();
    process_->unsure_line = 0;
    if (process_->awaits_numbers || process_->body) Fault(process_->header_line, kCutShort);
    process_->awaits_numbers = false;
    process_->body.reset();
    process_->header_line = lines_.number();
    // Another process may print records in the middle of a report.
    if (process_->is_report_whole || lines_.rest().empty()) FinishReport();
  }

  void Add(ReportLine line) {
    if (process_->report_parser && process_->report_parser->StartsAnother(line.text))
      FinishReport();
    if (!process_->report_parser) {
      if (process_->report != nullptr && !absl::EndsWith(line.text, "section-begin: configuration"))
        return;
      process_->report_parser.emplace();
      process_->report_line = lines_.number();
      process_->is_report_whole = false;
    }
    process_->report_parser->AddLine(line.text);
    process_->is_report_whole =
        process_->is_report_whole || absl::EndsWith(line.text, "section-end: reason");
  }

  void Add(CompactHeader header) {
    BeginRecord();
    AddRow({.core = header.core});
    process_->awaits_numbers = true;
  }

  void Add(TensorHeader header) {
    BeginRecord();
    if (header.is_run_on) return Fault(lines_.number(), "other output runs into a tensor's index");
    const absl::StatusOr<uint64_t> size = CountElements(header.shape);
    if (!size.ok()) return Fault(lines_.number(), size.status().message());
    process_->body.emplace(std::move(header), *size);
  }

  void Add(const InspectLine& line) {
    BeginRecord();
    Inspect& inspect = process_->inspects[line.core.value_or(0)];
    if (line.tensor.empty() || !inspect.row ||
        records_.rows[*inspect.row].printed_step != line.step) {
      Close(inspect);
      inspect.row = records_.rows.size();
      inspect.line = lines_.number();
      AddRow({.core = line.core.value_or(0),
              .is_inspect = true,
              .names_core = line.core.has_value(),
              .printed_step = line.step});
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
    if (process_->body) {
      if (process_->body->Add(line_, lines_.ended())) FinishBody();
      return;
    }
    const bool follows_unsure_list = std::exchange(process_->unsure_line, 0) != 0;
    if (!process_->awaits_numbers && !is_trace_file_ && !follows_unsure_list) return;
    const std::optional<ListEnd> end = FindListEnd(line_);
    std::vector<float> first;
    const bool is_list = end &&
                         ParseNumbers(end->numbers.substr(0, end->numbers.find(' ')), first) &&
                         !first.empty();
    if (is_list && process_->awaits_numbers) {
      OfferNumbers(end->numbers);
    } else if (follows_unsure_list && !is_trace_file_) {
      if (is_list && !IsPrintedByNumpy(end->numbers))
        Fault(lines_.number(),
              "two lists follow a record's header, and no report tells which is the record");
    } else if (!process_->awaits_numbers && !absl::StripAsciiWhitespace(line_).empty()) {
      AddStrayLine(is_list);
    }
  }

  // The job may print a list of its own between a header and its numbers. So a list of another
  // length than expected is taken only if no better one comes.
  void OfferNumbers(absl::string_view numbers) {
    const Unparsed list = {process_->rows.back(), lines_.number(), numbers};
    if (is_trace_file_) return TakeNumbers(list);
    if (IsPrintedByNumpy(numbers)) return;
    const TracerReport* report = CurrentReport();
    const size_t width = std::ranges::count(absl::StripAsciiWhitespace(numbers), ' ') + 1;
    const bool is_stated =
        report != nullptr ? report->tensors.size() == width
                          : std::ranges::any_of(reading_.reports, [width](const TracerReport& one) {
                              return one.tensors.size() == width;
                            });
    const bool is_unknown = process_->width == 0 && report == nullptr && reading_.reports.empty();
    if (is_stated || is_unknown || width == process_->width) {
      if (!is_stated) process_->unsure_line = lines_.number();
      TakeNumbers(list);
    } else if (!process_->other_width) {
      process_->other_width = list;
    }
  }

  void TakeNumbers(const Unparsed& list) {
    unparsed_.push_back(list);
    if (!is_trace_file_)
      process_->width = std::ranges::count(absl::StripAsciiWhitespace(list.numbers), ' ') + 1;
    process_->awaits_numbers = false;
  }

  // In a file that only the tracer writes, such a line is damage or somebody's remark.
  void AddStrayLine(bool is_list) {
    if (!is_list && lines_.ended()) {
      if (absl::StrContains(line_, "-->")) Fault(lines_.number(), kCutShort);
      return;
    }
    Fault(lines_.number(), kCutShort);
    if (is_list && !records_.rows.empty() && !records_.rows.back().is_inspect) {
      AddRow({.core = records_.rows.back().core});
    }
  }

  void FinishBody() {
    if (process_->body->is_complex()) {
      reading_.diagnostics.Note("records of tensors that are not real numbers, left out");
    } else if (std::optional<ElementRecord> record = process_->body->Finish()) {
      record->report = CurrentReport();
      process_->elements.push_back(records_.elements.size());
      records_.elements.push_back(*std::move(record));
      records_.is_elided = records_.is_elided || process_->body->is_elided();
    } else {
      Fault(process_->header_line, "a tensor's elements do not fit its shape");
    }
    process_->body.reset();
  }

  const InputFile& file_;
  const Reading& reading_;
  TextRecords& records_;
  LogReader lines_;
  absl::string_view line_;
  const bool is_trace_file_;
  size_t released_ = 0;

  std::map<std::string, Process, std::less<>> processes_;  // By the launcher's label.
  Process* process_ = &processes_[""];
  const TracerReport* last_report_ = nullptr;  // Of any process.
  std::vector<Unparsed> unparsed_;
  size_t last_width_ = 0;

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
