#pragma once

#include "base/latest_job.h"
#include "workspace/selection.h"
#include "workspace/work_merge.h"

#include <QTimer>

namespace benchlens {

/// While a library is open, saves the window's triage into it, and brings in the changes of others.
class LibrarySync : public QObject
{
    Q_OBJECT

public:
    LibrarySync(Workspace& workspace, Selection& selection);

    /// Empty without a library.
    const QString& location() const { return m_location; }
    /// Whether the window has changes that the library lacks.
    bool hasUnsaved() const;
    /// Removes from `work` whatever the library already holds with the same value.
    void leaveOutSaved(SavedWork& work) const;
    /// Also saves the triage that was done before the library was opened.
    void moveOwnTriageIn();
    /// While `isEditing`, others' changes wait. An open form holds old values, which would replace them unseen.
    void holdBackWhile(std::function<bool()> isEditing) { m_isEditing = std::move(isEditing); }
    /// Answers `conflicted`.
    void resolve(const Resolutions& resolutions);

signals:
    /// Nothing more is saved until they are resolved.
    void conflicted(const std::vector<benchlens::WorkConflict>& conflicts);
    void synced();

private:
    struct Exchange {
        QString location;
        SavedWork sent;   ///< the window's part when it began
        SavedWork theirs; ///< the library's when it ended
        std::vector<WorkConflict> conflicts;
        std::optional<Problem> problem;
        bool wasMovedIn = false;
    };

    SavedWork own() const;
    SavedWork changesToSave() const;
    void followSources();
    void exchange();
    void finish(const Exchange& done);

    Workspace& m_workspace;
    Selection& m_selection;
    QString m_location;
    SavedWork m_theirs;    ///< the library's part, as last seen
    SavedWork m_ownBefore; ///< the window's part at that moment; what has changed since is the user's doing
    Resolutions m_resolutions;
    QString m_lastFault;
    bool m_movesOwnIn = false;
    bool m_awaitsAnswer = false;
    std::function<bool()> m_isEditing = [] { return false; };
    QTimer m_timer;
    LatestJob<Exchange> m_job{[this](const Exchange& done) { finish(done); }};
};

} // namespace benchlens
