#pragma once

#include "results/metric_meaning.h"

namespace benchlens {

/// What the name of a counter or extra says, for a writer that declares nothing. Where the words leave a doubt, the
/// direction is unknown, since a wrong one would turn a regression into an improvement.
MetricMeaning meaningOfName(Name metric);
/// Whether a word such as "free" or "saved" may turn the usual direction round.
bool castsDoubtOnDirection(const QString& name);

} // namespace benchlens
