#pragma once

#include "analysis/autotune/tuned_ops.h"

namespace benchlens {

struct StudiedParameter {
    struct Level {
        QString value;
        std::vector<double> objectives; ///< rising
    };

    QString name;
    std::vector<Level> levels; ///< in natural order
    std::vector<int> levelOf;  ///< by contender
    /// The share of the variance that its value explains alone, less what chance would give. NaN if each value was
    /// tried only once.
    double importance = 0;
};

/// What the parameters do to one op, among the contenders of the backend that has the most.
struct ParameterStudy {
    TunedOpsPtr owner;
    const JudgedOp* op = nullptr;
    Name backend;
    std::vector<double> objectives;           ///< by contender, the best first
    std::vector<StudiedParameter> parameters; ///< those that vary, the most important first
    int nearBestCount = 0;                    ///< of all backends
    int contenderCount = 0;                   ///< likewise
};

using ParameterStudyPtr = std::shared_ptr<const ParameterStudy>;

/// Without `op`, of the one with the most candidates. Null if there is none.
ParameterStudyPtr parameterStudyOf(const TunedOpsPtr& all, const JudgedOp* op = nullptr);

} // namespace benchlens
