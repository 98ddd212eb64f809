#pragma once

#include "workspace/selection.h"

#include <QScrollArea>

class QComboBox;
class QGridLayout;

namespace benchlens {

/// Shows the baseline and the other sides, and lets each be any opened path, commit or run.
class SidesBar : public QScrollArea
{
    Q_OBJECT

public:
    SidesBar(const Workspace& workspace, Selection& selection);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void rebuildSoon();
    void rebuild();
    std::vector<Side> candidates() const;
    QComboBox* sideBox(size_t place, std::vector<Side> choices);

    const Workspace& m_workspace;
    Selection& m_selection;
    QGridLayout* m_grid;
    bool m_isStale = true;
};

} // namespace benchlens
