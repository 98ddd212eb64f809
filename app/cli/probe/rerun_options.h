#pragma once

#include "cli/invocation.h"
#include "probe/rerun.h"

/// The part of `check` that needs the probe.
namespace benchlens {

Options rerunOptions();

/// Nothing without `--rerun`.
std::optional<RerunJob> rerunJobOf(const Invocation& call);

/// A rerun that fails leaves the gate unjudged, so that there is still a report to post.
void rerunInTerminal(const Invocation& call, const RerunJob& job, Gate& gate);

} // namespace benchlens
