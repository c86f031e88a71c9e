#include "logdir/foreign_names.h"

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "base/packed_input.h"
#include "base/publish.h"
#include "logdir/names.h"
#include "report/format.h"

namespace tbforge {
namespace {

absl::string_view EndingOf(absl::string_view name) {
  const size_t dot = name.rfind('.');
  return dot == absl::string_view::npos ? "" : name.substr(dot + 1);
}

}  // namespace

bool IsNoInputByName(absl::string_view file_name) {
  static const absl::flat_hash_set<absl::string_view> kEndings = absl::StrSplit(
      "arrow avi bmp ckpt distcp flac gif h5 hdf5 jpeg jpg JPEG keras ll mp3 mp4 msgpack nii npy "
      "npz "
      "o ogg onnx parquet pdf png pt pth ptx pyc safetensors so tfrecord tif tiff wav "
      "webm webp",
      ' ');
  const absl::string_view ending = EndingOf(WithoutPackedEnding(file_name));
  // macOS puts a file's attributes into a twin whose name starts with "._".
  return kEndings.contains(ending) || absl::StartsWith(ending, "data-") ||
         absl::StartsWith(file_name, "._") || file_name == kLedgerFile ||
         file_name == kSearchedFile || PendingFile::IsTemporaryName(file_name);
}

absl::string_view AdviceOnUnreadFormat(absl::string_view file_name) {
  const absl::string_view ending = EndingOf(WithoutPackedEnding(file_name));
  if (ending == "trace")
    return "this may be a profile of TensorFlow 2.1 or earlier, which tbforge does not read; "
           "record a .xplane.pb with a later one";
  if (ending == "riegeli")
    return "this is a Riegeli file, which tbforge does not read; record without "
           "enable_continuous_profiling to get a .xplane.pb";
  const bool is_packed = ending == "xz" || ending == "bz2" || ending == "lz4";
  const absl::string_view inner = file_name.substr(0, file_name.rfind('.'));
  if (ending == "tar" || ending == "tgz" || ending == "zip" || ending == "7z" ||
      (is_packed && EndingOf(inner) == "tar"))
    return "tbforge does not look into archives; unpack it if it holds input";
  if (!is_packed) return "";
  const bool may_be_input = IsLogName(inner) || EndingOf(inner) == "pb" ||
                            EndingOf(inner) == "tensor_tracer" || absl::StrContains(inner, "trace");
  return may_be_input ? "of compressed files tbforge reads only gzip and Zstandard; "
                        "unpack it if it holds input"
                      : "";
}

}  // namespace tbforge
