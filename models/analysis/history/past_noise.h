#pragma once

#include "analysis/history/history.h"

namespace benchlens {

/// How much each benchmark's runs have strayed in a history.
class PastNoise
{
public:
    /// Of the series that could be from `machine`, so that one machine's calm does not vouch for another.
    PastNoise(const History& history, const MachineClass& machine);

    /// Nothing where the history has too few runs to say.
    std::optional<Scatter> of(Name suite, Name benchmark, Name metric) const;

private:
    QMultiHash<std::pair<Name, Name>, std::pair<Name, Scatter>> m_noises; ///< suite and noise, by benchmark and metric
};

} // namespace benchlens
