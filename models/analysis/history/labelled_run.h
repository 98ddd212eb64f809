#pragma once

#include "results/run.h"

namespace benchlens {

/// A run while the variants are being found.
struct LabelledRun {
    const Run* run;
    int commit;
    QStringList label; ///< what is known of its variant so far
};

/// The labels of a run that lacks what tells the others apart.
constexpr auto withoutFolder = "other folders";
constexpr auto withoutName = "default";

} // namespace benchlens
