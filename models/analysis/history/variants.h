#pragma once

#include "results/run.h"

#include <QHash>

#include <span>

namespace benchlens {

/// One of several set-ups that a project measures side by side, such as a compiler.
struct Variant {
    QString key;  ///< its first name, which stays when a version in it changes
    QString name; ///< its newest
};

struct Variants {
    std::vector<Variant> all; ///< none, or several
    QHash<const Run*, int> ofRun;
    QStringList basis; ///< what tells them apart: "folder", and keys of settings

    QStringList names() const;
};

/// Whether a setting is of the build or the run, rather than of the machine or the job.
bool mayTellVariants(const QString& key);

/// Finds the folders and settings that keep differing between runs of the same benchmarks at the same commit.
/// `commits` holds the runs of each, the oldest first.
Variants findVariants(std::span<const Runs> commits);

/// A variant for each folder that is not named after a date, a commit or a repetition.
Variants variantsByFolder(std::span<const Runs> commits);

} // namespace benchlens
