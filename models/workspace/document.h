#pragma once

#include "sources/files/result_files.h"
#include "workspace/library_sync.h"
#include "workspace/selection.h"
#include "workspace/work_merge.h"

#include <QLockFile>
#include <QTimer>

namespace benchlens {

/// The open work as a file: opening, saving, and a copy of what is unsaved that outlives a crash.
class Document : public QObject
{
    Q_OBJECT

public:
    Document(Workspace& workspace, Selection& selection);

    /// Empty until the work is saved or opened.
    const QString& path() const { return m_path; }
    /// Without what an open library has.
    SavedWork work() const;
    LibrarySync& library() { return m_library; }
    /// Whether the file differs from the work; without a file, whether the user has written or marked anything.
    bool isModified() const;

    /// Replaces the open work. A problem leaves that as it is.
    std::optional<Problem> open(const QString& path);
    /// Likewise. The work has no file of its own then.
    void openBundle(const SavedWork& bundled);
    /// What someone else has saved into the same file meanwhile is kept, and appears in the open work too.
    /// A conflict without a resolution is a problem.
    std::optional<Problem> save(const QString& path, const ViewState& view, const Resolutions& resolutions = {});
    /// What would keep save() from merging.
    std::vector<WorkConflict> conflictsAt(const QString& path, const Resolutions& resolutions) const;
    /// Reads all again, with a source at its new place, or without it if `to` is empty.
    std::optional<Problem> moveSource(const QString& from, const QString& to, const ViewState& view);
    /// Also drops the copy of what is unsaved.
    void close();

    /// The newest copy that no running window holds; empty if there is none.
    static QString abandonedCopy();
    std::optional<Problem> recover(const QString& copy);

signals:
    void stateChanged();
    /// The sources are read, and the sides are in place.
    void restored(const benchlens::SavedWork& work);

private:
    void restore(const SavedWork& saved, const QString& path);
    OrProblem<MergedWork> mergedWithFile(const QString& path, const Resolutions& resolutions) const;
    void keepCopy();

    Workspace& m_workspace;
    Selection& m_selection;
    LibrarySync m_library{m_workspace, m_selection};
    QString m_path;
    QByteArray m_savedContent;
    SavedWork m_mergeBase; ///< the file as this window last read or wrote it
    /// As opened, until the user changes them: a run that is missing today stays in the file.
    std::optional<std::vector<SideQuery>> m_openedSides;
    ChartStyles m_bundledStyles;
    QString m_copyPath;
    QLockFile m_copyLock;
    QTimer m_copyTimer;
};

} // namespace benchlens
