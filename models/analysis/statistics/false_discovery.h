#pragma once

#include <span>
#include <vector>

namespace benchlens {

/// The Benjamini-Hochberg corrected values, in the order given.
std::vector<double> benjaminiHochberg(std::span<const double> probabilities);

} // namespace benchlens
