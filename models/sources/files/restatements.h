#pragma once

#include "results/run.h"

#include <map>

namespace benchlens {

/// Knows runs by their values, to find those that only print again what another file holds.
class KnownRuns
{
public:
    void add(const RunPtr& run);
    /// Whether a known run has all of this one's benchmarks, with the same values to three digits.
    bool holdsSameAs(const Run& run) const;

private:
    QHash<Name, std::multimap<double, RunPtr>> m_byFirstValue; ///< by the first benchmark that has one
};

} // namespace benchlens
