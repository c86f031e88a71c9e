// The user's code on the training thread, as a tree of annotations and functions. Libraries'
// frames, and the frames that hold the whole loop, are left out.
#pragma once

#include <cstdint>
#include <vector>

#include "profile/analysis/steps.h"

namespace tbforge::profile {

struct CodeNode {
  uint32_t parent = 0;
  CodeFrame frame;  // A library's only where the loop calls it directly.
  int depth = 0;
  int64_t calls = 0;
  int64_t total_ps = 0;
};

// A stretch of time in which `node` was the innermost one.
struct CodePiece : Interval {
  uint32_t node = 0;
};

struct UserCode {
  std::vector<CodeNode> nodes = {{}};  // Each comes after its parent. Node 0 is the loop itself.
  CodeFrame loop;  // The innermost function that runs several steps, if the profile names one.
  std::vector<CodePiece> pieces;  // In order of time.
  IntervalSet calling;            // The thread was in a call of a compiled function.
  IntervalSet waiting;            // It waited for the devices.
  IntervalSet profiling;          // It started or stopped the profiler.
};

UserCode FindUserCode(const Timeline& timeline, const Steps& steps);

}  // namespace tbforge::profile
