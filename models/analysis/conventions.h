#pragma once

#include "results/run.h"

#include <QSet>

namespace benchlens {

/// Makes runs comparable that report the same work differently: by another version's convention, or with joined
/// processes pooled in one file and apart in another. Runs that agree keep the numbers of their files.
class ConventionAlignment
{
public:
    /// `runs` are all that will meet.
    explicit ConventionAlignment(const Runs& runs);

    Runs aligned(Runs runs);
    /// What `aligned` has converted, as sentences; empty if nothing.
    QString notice() const;

private:
    bool m_areMixed = false;
    QSet<Name> m_keptApart;
    QStringList m_converted;
    bool m_hasUnpooled = false;
};

} // namespace benchlens
