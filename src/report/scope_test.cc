#include "report/scope.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace tbforge {
namespace {

using ::testing::FieldsAre;

TEST(ScopeOf, UnwrapsJaxTransformations) {
  EXPECT_THAT(ScopeOf("jit(step)/jit(main)/jvp(encoder)/tanh"), FieldsAre("encoder", false));
  EXPECT_THAT(ScopeOf("jit(step)/transpose(jvp(encoder))/checkpoint/vmap(attention)/mul"),
              FieldsAre("encoder/attention", true));
  EXPECT_THAT(ScopeOf("jit(step)/head/jit(relu)/max"), FieldsAre("head/relu", false));
  EXPECT_THAT(ScopeOf("jit(step)/head/transpose[permutation=(1/0)]"), FieldsAre("head", false));
  EXPECT_THAT(ScopeOf("jit(step)/a/add;jit(step)/b/mul"), FieldsAre("a", false));
}

TEST(ScopeOf, LeavesTensorFlowsWordsToUsersOfJax) {
  EXPECT_THAT(ScopeOf("jit(f)/gradients/dot/dot_general"), FieldsAre("gradients/dot", false));
  EXPECT_THAT(ScopeOf("replica_1/jit(relu)/max"), FieldsAre("replica_1/relu", false));
}

TEST(ScopeOf, SeesThroughLoops) {
  EXPECT_THAT(ScopeOf("jit(f)/encoder/while/body/block/tanh"), FieldsAre("encoder/block", false));
  EXPECT_THAT(ScopeOf("net/lstm/while/body/_1/net/lstm/while/MatMul"),
              FieldsAre("net/lstm", false));
}

TEST(ScopeOf, FallsBackToTheJittedFunction) {
  EXPECT_THAT(ScopeOf("jit(loss)/transpose(jvp())/dot_general"), FieldsAre("loss", true));
}

TEST(ScopeOf, UnwrapsTensorFlowGradientsAndCalls) {
  EXPECT_THAT(ScopeOf("StatefulPartitionedCall_1/gradient_tape/model/dense/MatMul"),
              FieldsAre("model/dense", true));
  EXPECT_THAT(ScopeOf("gradients/dense/MatMul_grad/tuple/Identity"), FieldsAre("dense", true));
  EXPECT_THAT(ScopeOf("gradient_tape/conv/Conv2D/Conv2DBackpropInput"), FieldsAre("conv", true));
  EXPECT_THAT(ScopeOf("replica_4/clip_grad/Mul"), FieldsAre("clip_grad", false));
  EXPECT_THAT(ScopeOf("MatMul"), FieldsAre("", false));
}

}  // namespace
}  // namespace tbforge
