#pragma once

#include "analysis/pivot/pivot.h"

#include <QWidget>

class QComboBox;
class QMenu;
class QToolButton;

namespace benchlens {

/// Where each dimension goes, which of its values count, and how the values are shown.
class PivotControls : public QWidget
{
    Q_OBJECT

public:
    PivotControls();

    const PivotChoices& choices() const { return m_choices; }
    void setChoices(const PivotChoices& choices);
    /// Offers what the pivot has, and shows what was chosen automatically.
    void offer(PivotPtr pivot);

signals:
    void changed();

private:
    void showChoices();
    void showValueChoices();
    void place(QComboBox* box, const QString& key);
    void fillMenu();
    void fillDimensionMenu(QMenu& menu, const PivotDimension& dimension);
    void rename(const PivotDimension& parameter);
    void announceChange();

    PivotChoices m_choices;
    PivotPtr m_pivot = std::make_shared<const Pivot>();
    QComboBox* m_x;
    QComboBox* m_series;
    QComboBox* m_panels;
    QComboBox* m_values;
    QComboBox* m_reference;
    QToolButton* m_filters;
};

} // namespace benchlens
