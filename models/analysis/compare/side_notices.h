#pragma once

#include "analysis/compare/comparison.h"

namespace benchlens {

/// Of runs that mix commits, build modes or variants.
std::vector<Notice> mixtureWarnings(const Side& side);

/// What a reader must know about the sides before trusting the rows. The weightiest comes first.
std::vector<Notice> sideNotices(const Comparison& comparison, bool isPairing);

} // namespace benchlens
