#pragma once

#include "results/run.h"

namespace benchlens {

/// Makes runs comparable whose writers report the same work differently. Runs that all follow one convention keep
/// the numbers of their files.
class ConventionAlignment
{
public:
    /// `runs` are all that will meet.
    explicit ConventionAlignment(const Runs& runs);

    Runs aligned(Runs runs);
    /// What `aligned` has converted, as a sentence; empty if nothing.
    QString notice() const;

private:
    bool m_areMixed = false;
    QStringList m_converted;
};

} // namespace benchlens
