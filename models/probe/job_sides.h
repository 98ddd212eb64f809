#pragma once

#include "probe/process.h"

namespace benchlens {

/// One of the things that a job measures in turns.
struct JobSide {
    QString label;
    Launch launch; ///< without a command: the built-in suite
    /// If set, it is built and run in a temporary tree of this commit, or for an empty text of the working tree.
    std::optional<QString> revision;
    std::optional<std::pair<QString, QString>> swept; ///< the name, and this side's value

    QString folderName() const;
};

/// How a side differs from the job's common launch. An empty part changes nothing.
struct SideChanges {
    QString label; ///< empty: made from the changes
    QStringList command;
    QStringList environment;
    QString workingFolder;
};

/// These throw ProbeError, naming what is wrong.

std::vector<JobSide> sidesWith(const Launch& common, const std::vector<SideChanges>& changes);

/// Each value replaces `{name}` in the command, the variables and the working folder. If that is nowhere, the value is
/// given to the variable of that name.
std::vector<JobSide> sidesOfSweep(const Launch& common, const QString& name, const QString& valuesWithCommas);

/// A lone revision is the baseline of the working tree.
std::vector<JobSide> sidesOfRevisions(const Launch& common, QStringList revisions);

/// Refuses an absolute working folder, which would be the same for every revision.
void requireFolderInTree(const Launch& launch);

/// Each needs a folder of its own.
void requireDistinctLabels(const std::vector<JobSide>& sides);

/// Checks the variables, and spells out the list of CPUs.
Launch checkedLaunch(Launch launch);

/// Shortens the text, and replaces the characters that some file system refuses.
QString asFolderName(QString text);

} // namespace benchlens
