#pragma once

#include "analysis/history/history.h"

namespace benchlens {

/// Where a further run of a series is unremarkable. The values are in the series' unit.
struct Band {
    double level = notANumber;
    double limit = notANumber; ///< on the bad side
    double betterLimit = notANumber;
    /// A level that three runs in a row would usually show to be beyond the limit.
    double detectable = notANumber;
    int commit = -1;         ///< of the series' last point that counted
    bool isExact = false;    ///< one run settles it
    bool isRaised = false;   ///< since that last point was itself beyond the limit
    bool awaitsGain = false; ///< the level is that before an improvement that is too young to count
    bool isTooNoisy = false; ///< a change of a quarter more than the threshold could pass
};

/// The level and the noise of a series, as they were at some commit.
class Expectation
{
public:
    static constexpr int fewestPoints = 5;

    /// Nothing where the series has too few points up to `lastCommit`. It must have a direction.
    static std::optional<Expectation> of(const Series& series, int lastCommit, bool mayBeExact);

    /// A bad day of a shared runner moves its calm series too, so none counts as calmer than the typical one.
    static void shareNoise(std::span<Expectation* const> all);

    /// The limit is the threshold plus `noiseFactor` times the noise.
    Band band(double noiseFactor) const;
    /// The probability that a run of unchanged code lies beyond that limit.
    double chanceBeyond(double noiseFactor) const;

private:
    /// Logs where the series allows them, and the greater the worse.
    double badnessOf(double value) const;
    double valueOf(double badness) const;
    double marginAt(double noiseFactor) const;

    double m_sign = 1;
    bool m_isLog = true;
    bool m_isExact = false;
    bool m_awaitsGain = false;
    int m_commit = 0;
    double m_worseLevel = 0; ///< these are badnesses
    double m_betterLevel = 0;
    double m_last = 0;
    double m_threshold = 0;
    double m_noise = 0;
    double m_leastNoise = 0;
    std::vector<double> m_residuals; ///< sorted
};

/// The smallest factor at which `runs` runs of unchanged code would seldom all be beyond the limit in any series.
double noiseFactorFor(std::span<const Expectation* const> all, int runs);

} // namespace benchlens
