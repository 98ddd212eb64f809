#include "analysis/conventions.h"

#include "base/text.h"

#include <algorithm>

namespace benchlens {

ConventionAlignment::ConventionAlignment(const Runs& runs)
{
    QSet<Name> conventions;
    for (const RunPtr& run : runs) {
        conventions.insert(run->convention);
        if (run->joined && !run->joined->apart)
            m_keptApart += QSet<Name>(run->joined->repeated.begin(), run->joined->repeated.end());
    }
    conventions.remove({});
    m_areMixed = conventions.size() > 1;
}

Runs ConventionAlignment::aligned(Runs runs)
{
    const auto isKeptApart = [this](Name name) { return m_keptApart.contains(name); };
    for (RunPtr& run : runs) {
        // Otherwise one process that got slower would leave the pool, and look like a new benchmark.
        if (const auto joined = run->joined;
            joined && joined->apart && std::ranges::any_of(joined->repeated, isKeptApart)) {
            auto unpooled = std::make_shared<Run>(*run);
            unpooled->measurements = *joined->apart;
            run = unpooled;
            m_hasUnpooled = true;
        }
        if (!m_areMixed)
            continue;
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
    QStringList sentences;
    if (!m_converted.isEmpty())
        sentences.append(
            Tr::tr(
                "Library versions count threads differently. For benchmarks with several threads, wall times and "
                "per-second rates from %1 were converted to the newest version's way; other counters are as written.")
                .arg(m_converted.join(Tr::tr(" and "))));
    if (m_hasUnpooled)
        sentences.append(
            Tr::tr("The rows of joined processes differ widely in some files, so they are kept apart in all."));
    return sentences.join(u' ');
}

} // namespace benchlens
