#pragma once

#include "items/charts/chart.h"

#include <QWidget>

class QGridLayout;
class QLineEdit;

namespace benchlens {

/// The titles of one chart, and the names and colours of its series.
class StyleEditor : public QWidget
{
    Q_OBJECT

public:
    /// `chart` is as it is without any style.
    StyleEditor(const Chart& chart, ChartStyles styles);

    const ChartStyles& styles() const { return m_styles; }

signals:
    void changed();

private:
    QLineEdit* editFor(ChartStyles::Texts& texts, const QString& key, const QString& own);
    void addSeries(QGridLayout& grid, const ChartSeries& series);

    ChartStyles m_styles;
};

} // namespace benchlens
