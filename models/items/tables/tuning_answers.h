#pragma once

#include "analysis/autotune/parameter_study.h"
#include "items/table.h"

/// The questions that people ask of autotune files, each answered in words, with a table as the evidence.
namespace benchlens {

struct TuningAnswer {
    QStringList sentences;
    Table table;
};

/// Where the winners' time goes, and the tuning time.
TuningAnswer totalsAnswer(const TunedOpsPtr& ops);
/// Has the rows of failureGroupsOf.
TuningAnswer failuresAnswer(const TunedOpsPtr& ops);
/// Has the rows of the study's parameters.
TuningAnswer parametersAnswer(const ParameterStudyPtr& study);
TuningAnswer shortlistAnswer(const TunedOpsPtr& ops);

} // namespace benchlens
