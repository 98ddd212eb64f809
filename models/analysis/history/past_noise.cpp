#include "analysis/history/past_noise.h"

namespace benchlens {

PastNoise::PastNoise(const History& history, const MachineClass& machine)
{
    constexpr int fewestDegreesOfFreedom = 4;
    for (const Series& series : history.series) {
        const Track& track = history.trackOf(series);
        if (machine.mayBeSameAs(track.machineClass) && series.noise.degreesOfFreedom >= fewestDegreesOfFreedom)
            m_noises.insert({series.benchmark, series.metric}, {track.suite, series.noise});
    }
}

std::optional<Scatter> PastNoise::of(Name suite, Name benchmark, Name metric) const
{
    // The same suite's if there is one; of several, the noisiest.
    std::optional<Scatter> best;
    std::pair bestRank(false, -1.0);
    for (const auto& [ownSuite, noise] : m_noises.values({benchmark, metric})) {
        if (const std::pair rank(ownSuite == suite, noise.deviation); rank > bestRank) {
            bestRank = rank;
            best = noise;
        }
    }
    return best;
}

} // namespace benchlens
