#include "model/ops.h"

#include <utility>

#include "base/status.h"
#include "store/op_store.h"

namespace tbforge::profile {

CatalogueBuilder::CatalogueBuilder(size_t variant_count) : writer_of_variant_(variant_count) {
  catalogue_.variants.resize(variant_count);
  pb::OpColumns& ops = *catalogue_.store->mutable_ops();
  ops.set_rows(static_cast<uint32_t>(variant_count));
  for (store::Column<uint32_t>* column :
       {ops.mutable_place(), ops.mutable_module(), ops.mutable_name(), ops.mutable_type(),
        ops.mutable_framework_name(), ops.mutable_location(), ops.mutable_scope(),
        ops.mutable_shapes(), ops.mutable_flags()})
    column->Resize(static_cast<int>(variant_count), 0);
}

void CatalogueBuilder::Writer::AddTextsOf(const OpCost& cost, const OpNames& names) {
  for (const FusedProduct& product : cost.products) {
    if (product.framework_name != names.framework_name) texts_.Add(ScopeOfProduct(product));
    texts_.Add(product.location, /*lasts=*/true);
  }
  if (cost.collective == nullptr) return;
  texts_.Add(cost.collective->kind, /*lasts=*/true);
  texts_.Add(cost.collective->start_name, /*lasts=*/true);
}

void CatalogueBuilder::Writer::Set(uint32_t index, const OpNames& names, const OpVariant& variant) {
  builder_.writer_of_variant_[index] = number_;
  status_.Update(CheckScopeDepth(names.framework_name));
  if (!status_.ok()) return;
  auto* last = last_.data();
  const auto add = [&](absl::string_view text) {
    if (text != last->first) *last = {text, texts_.Add(text, /*lasts=*/true)};
    return last++->second;
  };
  pb::OpColumns& ops = *builder_.catalogue_.store->mutable_ops();
  const int row = static_cast<int>(index);
  ops.set_place(row, names.place);
  ops.set_module(row, add(names.module));
  ops.set_name(row, add(names.name));
  ops.set_type(row, add(names.type));
  ops.set_location(row, add(names.location));
  ops.set_shapes(row, add(names.shapes));
  OpVariant& kept = builder_.catalogue_.variants[index] = variant;
  kept.kernel = add(names.kernel);
  kept.launch_parameters = add(names.launch_parameters);
  ops.set_framework_name(
      row, names.framework_name == names.name ? ops.name(row) : add(names.framework_name));
  if (variant.cost != nullptr) AddTextsOf(*variant.cost, names);

  // Only in the backward pass does an op's own name bear on its scope.
  const absl::string_view around =
      names.framework_name.substr(0, names.framework_name.rfind('/') + 1);
  bool is_backward = false;
  if (names.scope || around != last_scope_.first) {
    const LayerScope scope = names.scope ? *names.scope : ScopeOf(names.framework_name);
    is_backward = scope.is_backward;
    ops.set_scope(row, texts_.Add(scope.path));
    if (!names.scope && !is_backward) last_scope_ = {around, ops.scope(row)};
  } else {
    ops.set_scope(row, last_scope_.second);
  }
  ops.set_flags(row, (is_backward ? pb::OpColumns::IS_BACKWARD : 0) |
                         (variant.is_input_stage ? pb::OpColumns::IS_INPUT_STAGE : 0));
}

CatalogueBuilder::Writer& CatalogueBuilder::AddWriter() {
  const std::lock_guard lock(mutex_);
  return writers_.emplace_back(*this, static_cast<uint16_t>(writers_.size()));
}

const OpCost* CatalogueBuilder::Keep(OpCost cost) {
  const std::lock_guard lock(mutex_);
  return &catalogue_.costs.emplace_back(std::move(cost));
}

absl::StatusOr<OpCatalogue> CatalogueBuilder::Finish(WorkerPool& pool) && {
  if (writers_.empty()) AddWriter();  // For the empty text.
  std::vector<store::TextCollector*> collectors;
  for (Writer& writer : writers_) {
    RETURN_IF_ERROR(writer.status_);
    collectors.push_back(&writer.texts_);
  }
  pb::OpStore& store = *catalogue_.store;
  pb::OpColumns& ops = *store.mutable_ops();
  const std::vector<std::vector<store::TextId>> ids =
      store::TextCollector::FinishAll(collectors, pool, store);
  writers_.clear();
  for (store::Column<uint32_t>* column :
       {ops.mutable_module(), ops.mutable_name(), ops.mutable_type(), ops.mutable_framework_name(),
        ops.mutable_location(), ops.mutable_scope(), ops.mutable_shapes()}) {
    const uint16_t* writer = writer_of_variant_.data();
    for (store::TextId& id : *column) id = ids[*writer++][id];
  }
  const std::vector<uint32_t> rows = store::Consolidate(ops, pool);
  std::vector<uint32_t> variants_of_op(ops.rows());
  for (const uint32_t row : rows) ++variants_of_op[row];
  for (size_t i = 0; i < rows.size(); ++i) {
    OpVariant& variant = catalogue_.variants[i];
    variant.op = rows[i];
    variant.is_only_one = variants_of_op[rows[i]] == 1;
    variant.kernel = ids[writer_of_variant_[i]][variant.kernel];
    variant.launch_parameters = ids[writer_of_variant_[i]][variant.launch_parameters];
  }
  catalogue_.texts = store::Texts(store);
  return std::move(catalogue_);
}

}  // namespace tbforge::profile
