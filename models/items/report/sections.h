#pragma once

#include "items/report/report.h"

namespace benchlens {

Report::Section comparisonSection(const std::vector<ComparisonPtr>& comparisons, const RowFilter& filter);
Report::Section resultsSection(const Side& side, const ReportInput& input);
Report::Section historySection(const ReviewPtr& review, const std::vector<const Event*>& described);
Report::Section exploreSection(const PivotPtr& pivot, const PivotLook& look, const ChartStyles::Texts& names);
Report::Section machinesSection(std::vector<Side> sides, Secrets secrets);
Report::Section tuningDiffSection(const std::vector<Side>& sides);
Report::Section tuningSection(const Side& side);
Report::Section tensorDiffSection(const Run& a, const Run& b, const ReportInput& input);
Report::Section namedTensorsSection(const Side& a, const Side& b, const ReportInput& input);
Report::Section tensorSection(const Run& run);
Report::Section problemsSection(const std::vector<Problem>& problems);

} // namespace benchlens
