#include "hlo/module.h"

#include <gtest/gtest.h>

#include <set>
#include <string>

#include "proto/hlo.pb.h"

namespace tbforge::hlo {
namespace {

using google::protobuf::FieldDescriptor;

void SetToAnything(const FieldDescriptor* field, xla::Instruction& instruction) {
  const google::protobuf::Reflection& reflection = *xla::Instruction::GetReflection();
  if (field->cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
    reflection.SetString(&instruction, field, "x");
  } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE) {
    field->is_repeated() ? reflection.AddMessage(&instruction, field)
                         : reflection.MutableMessage(&instruction, field);
  } else {
    field->is_repeated() ? reflection.AddInt64(&instruction, field, 7)
                         : reflection.SetInt64(&instruction, field, 7);
  }
}

TEST(Module, ReadsEachFieldOfAnInstructionIntoAMemberOrItsDetails) {
  const std::set<std::string> members = {
      "name",        "opcode",      "shape", "metadata",    "parameter_number",
      "fusion_kind", "call_target", "id",    "operand_ids", "called_computation_ids"};
  xla::Program program;
  xla::Instruction& written = *program.mutable_module()->add_computations()->add_instructions();
  xla::Instruction details;
  for (int i = 0; i < xla::Instruction::descriptor()->field_count(); ++i) {
    const FieldDescriptor* field = xla::Instruction::descriptor()->field(i);
    SetToAnything(field, written);
    if (!members.contains(std::string(field->name()))) SetToAnything(field, details);
  }
  const Module module(program);
  ASSERT_EQ(module.instructions().size(), 1);
  const Instruction& read = module.instructions()[0];
  EXPECT_EQ(read.details->SerializeAsString(), details.SerializeAsString());
  for (const absl::string_view text : {read.name, read.opcode, read.fusion_kind, read.call_target})
    EXPECT_EQ(text, "x");
  EXPECT_EQ(read.parameter_number, 7);
  ASSERT_EQ(read.operands.size(), 1);
  EXPECT_EQ(read.operands[0], &read);
}

}  // namespace
}  // namespace tbforge::hlo
