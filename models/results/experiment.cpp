#include "results/experiment.h"

#include <algorithm>

namespace benchlens {

QString sharedSettingOf(const Runs& runs, const char* key)
{
    const QString first = runs.empty() ? QString() : runs.front()->configuration.text(key);
    const auto hasIt = [&](const RunPtr& run) { return run->configuration.text(key) == first; };
    return !first.isEmpty() && std::ranges::all_of(runs, hasIt) ? first : QString();
}

bool isOfSweep(const Run& run)
{
    return std::ranges::any_of(run.configuration.settings(),
                               [](const Setting& setting) { return setting.key.text().startsWith(sweepPrefix); });
}

} // namespace benchlens
