#include "importers/debugger_v2/dump.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace tbforge::debugger_v2 {

bool Records::Next(absl::string_view& payload) {
  constexpr size_t kReleasedAtOnce = 8 << 20;
  if (reader_.offset() - released_ > kReleasedAtOnce) {
    file_->release(file_->bytes.substr(released_, reader_.offset() - released_));
    released_ = reader_.offset();
  }
  if (reader_.Next(payload)) return true;
  if (!reader_.status().ok())
    diagnostics_->Fail(absl::StrCat(file_->path, ": ", reader_.status().message(),
                                    ". The result is partial: it has only the whole records"));
  return false;
}

bool Records::NextMessage(google::protobuf::MessageLite& message) {
  for (absl::string_view payload; Next(payload);) {
    if (payload.size() <= INT_MAX &&
        message.ParseFromArray(payload.data(), static_cast<int>(payload.size())))
      return true;
    FailAtRecord("is no debugger event");
  }
  return false;
}

void Records::FailAtRecord(absl::string_view cause) const {
  diagnostics_->Fail(absl::StrCat(file_->path, ": a record ", cause, ", and is left out"));
}

}  // namespace tbforge::debugger_v2
