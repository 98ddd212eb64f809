#pragma once

#include "charts/chart_export.h"

#include <QDialog>
#include <QTimer>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QSpinBox;

namespace benchlens {

class StyleEditor;

/// Shows a chart as it will be exported, takes its titles and colours, and saves or copies it.
class ExportDialog : public QDialog
{
    Q_OBJECT

public:
    ExportDialog(ChartSource source, const ChartStyles& styles, QWidget* parent);

    PictureSettings settings() const;
    const ChartStyles& styles() const;
    /// Remembers the settings.
    void accept() override;

private:
    void showSettings(const PictureSettings& settings);
    void showPreview();
    void save();

    ChartSource m_source;
    QLabel* m_preview;
    StyleEditor* m_style;
    QComboBox* m_preset;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QSpinBox* m_rows;
    QDoubleSpinBox* m_scale;
    QCheckBox* m_isDark;
    QCheckBox* m_hasHeading;
    QTimer m_previewTimer;
};

} // namespace benchlens
