#include "export/trace.h"

#include <zlib.h>

#include <string>
#include <utility>
#include <vector>

#include "base/publish.h"
#include "base/status.h"
#include "export/trace_encoders.h"
#include "export/trace_layout.h"

namespace tbforge::trace {
namespace {

// Not every viewer reads a gzip file of several members. So the stretches are deflated apart, each
// up to a byte boundary, and strung together as one member.
constexpr absl::string_view kGzipHead("\x1f\x8b\x08\0\0\0\0\0\0\xff", 10);

struct DeflatedPiece {
  absl::Status status;
  std::string bytes;
  // Before deflating.
  size_t plain_size = 0;
  uLong crc = 0;
};

DeflatedPiece Deflate(std::string plain, bool is_last) {
  constexpr int kLevel = 3;
  constexpr int kMemoryLevel = 8;
  constexpr size_t kFlushBytes = 16;
  z_stream stream = {};
  if (plain.size() > INT32_MAX || deflateInit2(&stream, kLevel, Z_DEFLATED, -MAX_WBITS,
                                               kMemoryLevel, Z_DEFAULT_STRATEGY) != Z_OK) {
    return {absl::ResourceExhaustedError("there is too little memory to compress the trace")};
  }
  DeflatedPiece packed = {
      .bytes = std::string(deflateBound(&stream, plain.size()) + kFlushBytes, '\0'),
      .plain_size = plain.size()};
  stream.next_in = reinterpret_cast<Bytef*>(plain.data());
  stream.avail_in = static_cast<uInt>(plain.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.bytes.data());
  stream.avail_out = static_cast<uInt>(packed.bytes.size());
  packed.crc = crc32(0, stream.next_in, stream.avail_in);
  deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
  packed.bytes.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

// About how many bytes a mark takes, if none of its text is shared.
size_t WeightOf(const Batch& batch, const Mark& mark) {
  constexpr size_t kPerMark = 32;
  if (mark.type == Mark::kTrack) return kPerMark + batch.thread_name.size();
  if (mark.type != Mark::kBegin) return kPerMark;
  size_t weight = kPerMark + mark.slice->kind->name.size();
  for (const auto args : {absl::MakeConstSpan(mark.slice->kind->args), batch.ArgsOf(*mark.slice)}) {
    for (const Arg& arg : args) {
      const auto* text = std::get_if<absl::string_view>(&arg.value);
      weight += arg.name.size() + (text != nullptr ? text->size() : sizeof(double));
    }
  }
  return weight;
}

class FileWriter final : public Writer {
 public:
  FileWriter(PendingFile file, FileFormat format, WorkerPool& pool)
      : file_(std::move(file)), format_(format), pool_(pool) {}

  absl::Status Start() {
    if (format_.is_gzipped) RETURN_IF_ERROR(file_.Append(kGzipHead));
    return is_json() ? Append(Pack(std::string(kChromeJsonHead))) : absl::OkStatus();
  }

  absl::Status Write(absl::Span<Batch> batches) override {
    std::vector<std::vector<Mark>> marks;
    marks.reserve(batches.size());
    std::vector<Job> jobs;
    for (Batch& batch : batches) Divide(batch, marks.emplace_back(layout_.Place(batch)), jobs);
    for (absl::Span<const Job> rest = jobs; !rest.empty();) {
      const absl::Span<const Job> round = rest.subspan(0, 2 * pool_.jobs());
      std::vector<DeflatedPiece> stretches(round.size());
      pool_.ForEach(round.size(), [&](size_t i) { stretches[i] = Pack(Encode(round[i])); });
      for (const DeflatedPiece& stretch : stretches) RETURN_IF_ERROR(Append(stretch));
      rest.remove_prefix(round.size());
    }
    return absl::OkStatus();
  }

  absl::Status Publish() override {
    std::vector<Mark> marks;
    layout_.EndThread(marks);
    const Batch nothing;
    std::string tail = is_json() ? std::string(kChromeJsonTail) : Encode({&nothing, marks});
    RETURN_IF_ERROR(Append(Pack(std::move(tail), /*is_last=*/true)));
    if (format_.is_gzipped) {
      std::string trailer;
      for (const uint64_t word : {uint64_t{crc_}, plain_size_}) {
        for (int shift = 0; shift < 32; shift += 8) trailer += static_cast<char>(word >> shift);
      }
      RETURN_IF_ERROR(file_.Append(trailer));
    }
    return std::move(file_).Publish();
  }

 private:
  struct Job {
    const Batch* batch;
    absl::Span<const Mark> marks;
  };

  bool is_json() const { return format_.encoding == Encoding::kChromeJson; }

  // By weight, since a slice of a few bytes can repeat a name of many kilobytes.
  static void Divide(const Batch& batch, absl::Span<const Mark> marks, std::vector<Job>& jobs) {
    constexpr size_t kJobBytes = 2 << 20;
    while (!marks.empty()) {
      size_t count = 0;
      for (size_t weight = 0; count < marks.size() && weight < kJobBytes; ++count) {
        weight += WeightOf(batch, marks[count]);
      }
      jobs.push_back({&batch, marks.first(count)});
      marks.remove_prefix(count);
    }
  }

  std::string Encode(const Job& job) const {
    return (is_json() ? EncodeChromeJson : EncodePerfetto)(*job.batch, job.marks);
  }

  DeflatedPiece Pack(std::string plain, bool is_last = false) const {
    if (format_.is_gzipped) return Deflate(std::move(plain), is_last);
    return {.bytes = std::move(plain)};
  }

  absl::Status Append(const DeflatedPiece& stretch) {
    RETURN_IF_ERROR(stretch.status);
    crc_ = crc32_combine(crc_, stretch.crc, static_cast<z_off_t>(stretch.plain_size));
    plain_size_ += stretch.plain_size;
    return file_.Append(stretch.bytes);
  }

  PendingFile file_;
  const FileFormat format_;
  WorkerPool& pool_;
  Layout layout_;
  uLong crc_ = 0;
  uint64_t plain_size_ = 0;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Writer>> Writer::Create(const std::filesystem::path& path,
                                                       FileFormat format, WorkerPool& pool) {
  ASSIGN_OR_RETURN(PendingFile file, PendingFile::Create(path));
  auto writer = std::make_unique<FileWriter>(std::move(file), format, pool);
  RETURN_IF_ERROR(writer->Start());
  return writer;
}

}  // namespace tbforge::trace
