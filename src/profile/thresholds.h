// Every threshold that decides whether a profile gets a finding. docs/xplane.md states them for
// users.
#pragma once

#include <cstdint>

namespace tbforge::profile {

// Findings that compare steps with each other need this many.
inline constexpr size_t kFewestStepsToCompare = 3;

// A device falls behind if each of its steps takes this much longer than the host's.
inline constexpr double kGrowingLagFactor = 1.05;

// A step is slow if it passes the median by all three of these.
inline constexpr double kSlowStepFactor = 1.5;
inline constexpr double kSlowStepMarginPs = 10e9;
inline constexpr double kSlowStepDeviations = 5;

// Collectives, copies or waits for the host bound a step if they reach both of these.
inline constexpr double kOverheadShare = 0.25;
inline constexpr double kOverheadPs = 1e9;

// The pause between steps is reported if it reaches the first two, and is a warning from the third.
inline constexpr double kPauseShare = 0.2;
inline constexpr double kPausePs = 1e9;
inline constexpr double kPauseWarningPs = 5e9;

// An annotation or function answers for its own stalls if they are this share of the wall time, or
// as long as a slow step's margin, and also this share of its caller's. Otherwise its caller does.
inline constexpr double kBlamedShareOfWall = 0.005;
inline constexpr double kBlamedShareOfCaller = 0.25;

// A cause is worth fixing if it costs this share of the mean step, and this much of each step.
inline constexpr double kOpportunityPercent = 5;
inline constexpr double kOpportunityUs = 200;
// Such a stall is a warning if all its cases also add up to this.
inline constexpr double kStallWarningPs = 10e9;
// An op is far below its roofline if it reaches less than this share of it.
inline constexpr double kFarBelowRooflinePercent = 25;

// A host is input-bound if its waits reach both of these.
inline constexpr double kInputBoundPercent = 20;
inline constexpr double kInputBoundUsPerStep = 1000;

// A host is a straggler if it passes the median of the others by both of these.
inline constexpr double kStragglerFactor = 1.15;
inline constexpr double kStragglerMarginUs = 2000;
// A host is late in a step if the others wait for it by that margin, and by this share of the step.
inline constexpr double kLateShare = 0.1;
// Lateness is one host's if it causes this share of all such waiting.
inline constexpr double kOneHostShare = 0.67;
// Two hosts do the same work if their FLOPs and their runs of ops lie within this factor.
inline constexpr double kSameWorkFactor = 1.02;

// Compiling or tracing again is a warning if it loses this much time.
inline constexpr int64_t kRecompilationWarningPs = 10'000'000'000;
inline constexpr int64_t kRepeatedRetraceWarningPs = 5'000'000'000;
inline constexpr int64_t kSingleRetraceWarningPs = 1'000'000'000'000;

// The headline names a scope only if it takes this share of the op time.
inline constexpr double kHeadlineScopePercent = 20;
// Within a scope that takes the first of these, it names a part that takes the second.
inline constexpr double kWholeModelPercent = 80;
inline constexpr double kHeadlineInnerScopePercent = 5;

// The layers are called incomplete if more of the compute time than this has no op.
inline constexpr double kUnattributedPercent = 10;

// A stated peak is rounded, so a rate is impossible only beyond this factor.
inline constexpr double kPeakTolerance = 1.02;

// Op time whose FLOPs are unknown is mentioned from the first share, and past the second there is
// no utilisation.
inline constexpr double kUncountedNotePercent = 0.5;
inline constexpr double kMostUncountedPercent = 50;

// Waste that the program shows is reported if it costs this share of a step, and this much time.
inline constexpr double kWastePercent = 10;
inline constexpr double kWastePs = 100e6;
// A collective dominates if it also has this share of all collectives' exposed time.
inline constexpr double kDominantCollectivePercent = 50;

}  // namespace tbforge::profile
