#pragma once

#include "items/check_report.h"

namespace benchlens {

/// `obstacle` says why the comparison could not be judged; it is empty otherwise.
CheckReport reportOf(const ComparisonPtr& comparison, const RowFilter& filter, const Allowances& allowed,
                     const QString& obstacle);

} // namespace benchlens
