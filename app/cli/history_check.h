#pragma once

#include "analysis/events/review.h"
#include "cli/terminal.h"

namespace benchlens {

/// Says what trips the check, or why it could not be made.
ExitStatus checkHistory(const Review& review, const ReviewFilter& filter, const MetricChoice& metrics);

} // namespace benchlens
