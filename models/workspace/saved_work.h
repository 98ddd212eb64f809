#pragma once

#include "query/queries.h"
#include "sources/files/opened_files.h"
#include "workspace/view_state.h"

namespace benchlens {

/// All that a workspace file holds.
struct SavedWork : SharedChoices {
    Sources sources;
    std::vector<SideQuery> sides; ///< the baseline first
    QStringList selectedRuns;
    QHash<QString, QString> runIds; ///< by origin key, of the runs in keysWorthFollowing()
    ViewState view;
    /// Set in the copy that outlives a crash: the file that it stands for, and that file as it was last read.
    QString copyOf;
    QString mergeBase;

    /// A problem for each side that lacks runs. `path` is the workspace's.
    std::vector<Problem> lossesOf(const std::vector<Side>& found, const QString& path) const;
    /// What was at or below `from` is then at `to`; an empty `to` drops it.
    void move(const QString& from, const QString& to);
    /// The runs that have a name, are excluded, or were picked for a side.
    QSet<QString> keysWorthFollowing() const;
    /// Gives new keys to those of them whose files were renamed or compressed, found by run id. False if none was.
    bool followMovedRuns(const Runs& open);
    /// An empty key drops the run.
    void changeKeys(const std::function<QString(const QString&)>& changed);
};

} // namespace benchlens
