#pragma once

#include "cli/invocation.h"
#include "probe/job_sides.h"

namespace benchlens {

/// The ways to give `run` several sides.
Options sideOptions();
bool hasSideOptions(const Invocation& call);

/// One side if none of those options is given. Throws CommandError or ProbeError.
std::vector<JobSide> jobSidesOf(const Invocation& call, const Launch& launch);

} // namespace benchlens
