#include "report/rule.h"

#include "gtest/gtest.h"

namespace tbforge {
namespace {

TEST(Rule, TakesTheMostSpecificAdvice) {
  const Rule rule = {
      "slow", "", {{"", "any"}, {"JAX", "jax"}, {"queue", "queue"}, {"JAX queue", "jax queue"}}};
  EXPECT_EQ(rule.Raise({}).code, "slow");
  EXPECT_EQ(rule.Raise({}, "", "PyTorch").advice, "any");
  EXPECT_EQ(rule.Raise({}, "", "JAX").advice, "jax");
  EXPECT_EQ(rule.Raise({}, "queue", "PyTorch").advice, "queue");
  EXPECT_EQ(rule.Raise({.advice = "First, "}, "queue", "JAX").advice, "First, jax queue");
}

}  // namespace
}  // namespace tbforge
