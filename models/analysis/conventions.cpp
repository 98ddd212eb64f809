#include "analysis/conventions.h"

#include "results/text.h"

#include <QSet>

namespace benchlens {

ConventionAlignment::ConventionAlignment(const Runs& runs)
{
    QSet<Name> conventions;
    for (const RunPtr& run : runs)
        conventions.insert(run->convention);
    conventions.remove({});
    m_areMixed = conventions.size() > 1;
}

Runs ConventionAlignment::aligned(Runs runs)
{
    if (!m_areMixed)
        return runs;
    for (RunPtr& run : runs) {
        Run converted = *run;
        if (!converted.measurements.convertToNewestConvention())
            continue;
        if (!m_converted.contains(run->convention.text()))
            m_converted.append(run->convention.text());
        run = std::make_shared<const Run>(std::move(converted));
    }
    return runs;
}

QString ConventionAlignment::notice() const
{
    if (m_converted.isEmpty())
        return {};
    return phrase("Library versions count threads differently. For benchmarks with several threads, wall times and "
                  "per-second rates from %1 were converted to the newest version's way; other counters are as written.",
                  m_converted.join(phrase(" and ")));
}

} // namespace benchlens
