#pragma once

#include "analysis/gate/gate.h"
#include "probe/process.h"

namespace benchlens {

struct RerunJob {
    Launch launch;
    QStringList baseline; ///< the same for the base's code, to take turns with; may be empty
};

/// Throws ProbeError where `{filter}` stands in an argument that a shell might read.
void requireSafePlaceholders(const QStringList& command);

/// Runs the gate's suspects again until each is cleared or confirmed. The commands get the filter in BENCHMARK_FILTER
/// and for each `{filter}`, the suite in BENCHLENS_SUITE and the variant in BENCHLENS_VARIANT. Throws ProbeError.
Gate rerunSuspects(Gate gate, const RerunJob& job, const ProbeObserver& observer);

} // namespace benchlens
