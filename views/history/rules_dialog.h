#pragma once

#include "items/tables/rules_table.h"
#include "workspace/selection.h"

#include <QDialog>

namespace benchlens {

class TableView;

/// Lists mutes, thresholds and joins, the joins that are proposed, and what was said of things that are not found now.
class RulesDialog : public QDialog
{
    Q_OBJECT

public:
    RulesDialog(Selection& selection, QWidget* parent);

    void setReview(const ReviewPtr& review);

private:
    std::vector<RuleLine> selectedLines() const;
    void enableButtons();
    void joinSelected();
    void addJoin();
    void removeSelected();

    Selection& m_selection;
    ReviewPtr m_review;
    std::vector<RuleLine> m_lines;
    TableView* m_table;
    QPushButton* m_join;
    QPushButton* m_edit;
    QPushButton* m_remove;
};

} // namespace benchlens
