#pragma once

#include "analysis/compare/comparison.h"

namespace benchlens {

/// Of runs that mix commits, build modes or variants.
std::vector<Notice> mixtureWarnings(const Side& side);

/// What a reader must know about the sides before trusting the rows. The weightiest comes first.
std::vector<Notice> sideNotices(const Comparison& comparison, bool isPairing);

/// Names the labels and other texts that a benchmark has on both sides, with different values. Those that describe
/// the set-up are among the differences of the machines instead.
std::optional<Notice> differingTexts(std::span<const PooledBenchmark> base, std::span<const PooledBenchmark> other);

} // namespace benchlens
