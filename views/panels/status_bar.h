#pragma once

#include "workspace/workspace.h"

#include <QStatusBar>

namespace benchlens {

/// What is open, how loading goes, and the count of problems.
class StatusBar : public QStatusBar
{
    Q_OBJECT

public:
    /// `showProblems` toggles the list of problems.
    StatusBar(Workspace& workspace, QAction* showProblems);
};

} // namespace benchlens
