#include "profile/totals.h"

#include <string>

#include "base/wire.h"
#include "base/wire_writer.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "profile/wide_sum.h"

namespace tbforge::profile {
namespace {

class SinkStream final : public google::protobuf::io::CopyingOutputStream {
 public:
  explicit SinkStream(PieceSink sink) : sink_(sink) {}

  bool Write(const void* bytes, int size) override {
    sink_({static_cast<const char*>(bytes), static_cast<size_t>(size)});
    return true;
  }

 private:
  PieceSink sink_;
};

void SetText(absl::string_view text, std::string* field) {
  field->assign(text.data(), text.size());
}

// The message is used again for each row, so that its strings keep their memory.
void Fill(const OpTotals& op, pb::OpTotals& message) {
  message.set_on_device(op.on_device);
  message.set_on_helper_core(op.on_helper_core);
  SetText(op.module, message.mutable_module());
  SetText(op.name, message.mutable_name());
  SetText(op.type, message.mutable_type());
  SetText(op.framework_name, message.mutable_framework_name());
  SetText(op.location, message.mutable_location());
  message.set_calls(op.calls);
  message.set_total_ps(op.total_ps);
  message.set_self_ps(op.self_ps);
  message.set_step_calls(op.step_calls);
  message.set_step_self_ps(op.step_self_ps);
  message.set_aside_calls(op.aside_calls);
  message.set_aside_ps(op.aside_ps);
  message.set_uncounted_ps(op.uncounted_ps);
  message.set_recompute_ps(op.recompute_ps);
  message.set_layout_ps(op.layout_ps);
  message.set_padding_ps(op.padding_ps);
  message.set_computes_on_host(op.computes_on_host);
  message.set_is_matmul_known(op.is_matmul_known);
  op.has_flops ? SetTo(*message.mutable_flops(), op.flops) : message.clear_flops();
  op.has_bytes ? SetTo(*message.mutable_bytes(), op.bytes) : message.clear_bytes();
  SetTo(*message.mutable_step_self_ns_squared(), op.step_self_ns_squared);
  message.mutable_products()->Assign(op.products.begin(), op.products.end());
  message.clear_collective();
  if (op.collective) *message.mutable_collective() = *op.collective;
}

void Fill(const KernelTotals& kernel, pb::KernelTotals& message) {
  SetText(kernel.name, message.mutable_name());
  SetText(kernel.module, message.mutable_module());
  SetText(kernel.op, message.mutable_op());
  SetText(kernel.details, message.mutable_details());
  message.set_calls(kernel.calls);
  message.set_total_ps(kernel.total_ps);
  message.set_min_ps(kernel.min_ps);
  message.set_max_ps(kernel.max_ps);
}

OpTotals FromMessage(const pb::OpTotals& message) {
  OpTotals op = {{message.on_device(), message.module(), message.name(), message.type(),
                  message.framework_name(), message.on_helper_core(), message.location()}};
  op.calls = message.calls();
  op.total_ps = message.total_ps();
  op.self_ps = message.self_ps();
  op.step_calls = message.step_calls();
  op.step_self_ps = message.step_self_ps();
  op.aside_calls = message.aside_calls();
  op.aside_ps = message.aside_ps();
  op.uncounted_ps = message.uncounted_ps();
  op.recompute_ps = message.recompute_ps();
  op.layout_ps = message.layout_ps();
  op.padding_ps = message.padding_ps();
  op.computes_on_host = message.computes_on_host();
  op.is_matmul_known = message.is_matmul_known();
  op.has_flops = message.has_flops();
  op.has_bytes = message.has_bytes();
  op.flops = ValueOf(message.flops());
  op.bytes = ValueOf(message.bytes());
  op.step_self_ns_squared = ValueOf(message.step_self_ns_squared());
  op.products.assign(message.products().begin(), message.products().end());
  if (message.has_collective())
    op.collective = std::make_unique<pb::CollectiveTotals>(message.collective());
  return op;
}

KernelTotals FromMessage(const pb::KernelTotals& message) {
  return {message.name(),  message.module(),   message.op(),     message.details(),
          message.calls(), message.total_ps(), message.min_ps(), message.max_ps()};
}

template <typename Message, typename Totals>
void StoreEach(const std::vector<Totals>& list, uint32_t field, PieceSink sink) {
  Message message;
  std::string bytes;
  for (const Totals& totals : list) {
    Fill(totals, message);
    message.SerializeToString(&bytes);
    sink(BytesFieldLead(field, bytes.size()));
    sink(bytes);
  }
}

}  // namespace

void KeepNames(KernelTotals& kernel, TextPool& names) {
  for (absl::string_view* name : {&kernel.name, &kernel.module, &kernel.op, &kernel.details})
    *name = names.Keep(*name);
}

void StoreTotals(const CaptureTotals& totals, PieceSink sink) {
  StoreEach<pb::OpTotals>(totals.ops, pb::ProfilePartial::kOpsFieldNumber, sink);
  StoreEach<pb::KernelTotals>(totals.kernels, pb::ProfilePartial::kKernelsFieldNumber, sink);
  SinkStream stream(sink);
  google::protobuf::io::CopyingOutputStreamAdaptor adaptor(&stream);
  totals.rest.SerializeToZeroCopyStream(&adaptor);
  adaptor.Flush();
}

std::optional<CaptureTotals> LoadTotals(absl::string_view serialized) {
  CaptureTotals totals;
  pb::OpTotals op;
  pb::KernelTotals kernel;
  std::string rest;
  const auto load = [&totals](const WireField& field, auto& message, auto& list) {
    if (field.value > INT32_MAX ||
        !message.ParseFromArray(field.data, static_cast<int>(field.value)))
      return false;
    KeepNames(list.emplace_back(FromMessage(message)), *totals.names);
    return true;
  };
  WireCursor cursor(serialized);
  const char* start = cursor.position();
  for (WireField field; cursor.Next(field); start = cursor.position()) {
    if (field.tag == BytesTag(pb::ProfilePartial::kOpsFieldNumber)) {
      if (!load(field, op, totals.ops)) return std::nullopt;
    } else if (field.tag == BytesTag(pb::ProfilePartial::kKernelsFieldNumber)) {
      if (!load(field, kernel, totals.kernels)) return std::nullopt;
    } else {
      rest.append(start, cursor.position());
    }
  }
  if (!cursor.ok() || rest.size() > INT32_MAX || !totals.rest.ParseFromString(rest))
    return std::nullopt;
  return totals;
}

}  // namespace tbforge::profile
