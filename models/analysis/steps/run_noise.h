#pragma once

#include "analysis/steps/detection.h"

namespace benchlens {

/// What the repeated runs of each commit say about the noise of its point.
class RunNoise
{
public:
    explicit RunNoise(const SeriesValues& series);

    /// False where no commit has several runs.
    bool isKnown() const { return m_freedom > 0; }
    /// Of the point with the most runs, if runs were the only source of noise.
    double deviation() const { return m_deviation; }
    /// Of one point, given the deviation of the point with the most runs.
    double deviationAt(size_t point, double least) const;
    /// The log of the weight of a deviation, among ones that lie a constant factor apart.
    double logPrior(double deviation) const;

private:
    double m_freedom = 0;
    double m_deviation = 0;
    std::vector<double> m_extraVariances; ///< that points with fewer runs have
};

} // namespace benchlens
