#include "hlo/module.h"

#include <gtest/gtest.h>

#include <set>
#include <string>

#include "base/wire.h"
#include "proto/hlo.pb.h"

namespace tbforge::hlo {
namespace {

std::string Tag(uint32_t tag) {
  return {static_cast<char>(tag | 0x80), static_cast<char>(tag >> 7)};
}

// The reader lists the fields that it keeps, and must not miss one that the proto gains.
TEST(Module, KeepsEachFieldOfAnInstructionInAMemberOrItsDetails) {
  using Proto = xla::Instruction;
  const std::set<uint32_t> members = {Proto::kNameFieldNumber,
                                      Proto::kOpcodeFieldNumber,
                                      Proto::kShapeFieldNumber,
                                      Proto::kMetadataFieldNumber,
                                      Proto::kParameterNumberFieldNumber,
                                      Proto::kFusionKindFieldNumber,
                                      Proto::kCallTargetFieldNumber,
                                      Proto::kIdFieldNumber,
                                      Proto::kOperandIdsFieldNumber,
                                      Proto::kCalledComputationIdsFieldNumber};
  int details = 0;
  for (uint32_t number = 1; number < 200; ++number) {
    for (const std::string& field :
         {Tag(VarintTag(number)) + "\x07", Tag(BytesTag(number)) + "\x02\x78\x01"}) {
      xla::Program program;
      Proto& written = *program.mutable_module()->add_computations()->add_instructions();
      ASSERT_TRUE(written.ParseFromString(field));
      // Protobuf folds a field that it knows and gets twice, and keeps an unknown one as it came.
      Proto twice;
      ASSERT_TRUE(twice.ParseFromString(field + field));
      if (twice.ByteSizeLong() == 2 * written.ByteSizeLong() || members.contains(number)) continue;
      EXPECT_EQ(Module(program).instructions()[0].details->SerializeAsString(),
                written.SerializeAsString())
          << number;
      ++details;
    }
  }
  EXPECT_GE(details, 13);
}

}  // namespace
}  // namespace tbforge::hlo
