#pragma once

#include "widgets/view_binding.h"
#include "workspace/selection.h"
#include "workspace/view_state.h"

namespace benchlens {

/// Chooses the line and the variants of a history, and which of its events are listed.
class HistoryFilters : public QWidget
{
    Q_OBJECT

public:
    explicit HistoryFilters(Selection& selection);

    /// Offers what that history has. `splitKeys` are the settings that series could be split by.
    void offer(const History& history, const QStringList& splitKeys);
    void bindView(const ViewBinding& bind, HistoryPageView& view) const;
    /// With only the state, date, variant and machine set.
    HistoryPageView chosen() const;

signals:
    void filterChanged();

private:
    void editChoices(const std::function<void(HistoryChoices&)>& edit);

    Selection& m_selection;
    QComboBox* m_state;
    QLineEdit* m_since;
    QComboBox* m_variant;
    QComboBox* m_machine;
    QComboBox* m_branch;
    QComboBox* m_split;
    QToolButton* m_repository;
};

/// The configuration keys that have a few values among the runs.
QStringList splitKeysOf(const Timeline& timeline);

} // namespace benchlens
