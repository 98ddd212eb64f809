#pragma once

#include "charts/chart_export.h"

#include <QDialog>

class QCheckBox;
class QDoubleSpinBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace benchlens {

/// Shows a chart as it will be exported, and saves or copies it.
class ExportDialog : public QDialog
{
    Q_OBJECT

public:
    ExportDialog(ChartSource source, const PictureSettings& initial, QWidget* parent);

    PictureSettings settings() const;

private:
    void showPreview();
    void save();

    ChartSource m_source;
    QLabel* m_preview;
    QLineEdit* m_title;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QSpinBox* m_rows;
    QDoubleSpinBox* m_scale;
    QCheckBox* m_isDark;
};

} // namespace benchlens
