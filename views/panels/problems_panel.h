#pragma once

#include "widgets/table_view.h"

namespace benchlens {

class Workspace;

/// What could not be read whole. A source that is missing can be looked for, or given up.
class ProblemsPanel : public TableView
{
    Q_OBJECT

public:
    explicit ProblemsPanel(const Workspace& workspace);

signals:
    /// There is a new problem that is more than a note.
    void attentionNeeded();
    void columnsRequested(const QString& path);
    /// `to` is empty for a source to give up.
    void moveRequested(const QString& from, const QString& to);

private:
    void showProblems();
    /// The selected problem's source if it is missing, or else the first that is.
    QString missingSource() const;
    void locate(bool isFolder);

    const Workspace& m_workspace;
};

} // namespace benchlens
