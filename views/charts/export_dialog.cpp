#include "charts/export_dialog.h"

#include "base/text.h"
#include "charts/style_editor.h"
#include "widgets/controls.h"
#include "widgets/saving.h"

#include <QCheckBox>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

namespace benchlens {
namespace {

QSpinBox* spinBox(int lowest, int highest, int step)
{
    auto* box = new QSpinBox;
    box->setRange(lowest, highest);
    box->setSingleStep(step);
    box->setKeyboardTracking(false);
    return box;
}

constexpr int automaticHeight = 150;

void forEachRemembered(PictureSettings& settings, const auto& visit)
{
    visit("export/width", settings.width);
    visit("export/height", settings.height);
    visit("export/scale", settings.scale);
    visit("export/rows", settings.mostRows);
    visit("export/dark", settings.isDark);
    visit("export/heading", settings.hasHeading);
}

} // namespace

ExportDialog::ExportDialog(ChartSource source, const ChartStyles& styles, QWidget* parent)
    : QDialog(parent)
    , m_source(std::move(source))
    , m_preview(new QLabel)
    , m_style(new StyleEditor(m_source(PictureSettings().mostRows), styles))
    , m_preset(new QComboBox)
    , m_width(spinBox(300, 4000, 50))
    , m_height(spinBox(automaticHeight, 4000, 50))
    , m_rows(spinBox(1, 300, 5))
    , m_scale(new QDoubleSpinBox)
    , m_isDark(new QCheckBox(Tr::tr("&Dark")))
    , m_hasHeading(new QCheckBox(Tr::tr("Show the t&itle")))
{
    setWindowTitle(Tr::tr("Style and export the chart"));
    const Chart chart = m_source(PictureSettings().mostRows);
    m_preview->setFixedSize(760, 540);
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setFrameShape(QFrame::StyledPanel);
    m_style->setMinimumWidth(290);
    m_preset->setPlaceholderText(Tr::tr("Custom"));
    for (const PicturePreset& preset : picturePresets())
        m_preset->addItem(preset.title);
    m_height->setSpecialValueText(Tr::tr("automatic"));
    m_rows->setEnabled(!chart.rows.empty() || !chart.panels.empty());
    m_scale->setRange(0.5, 4);
    m_scale->setDecimals(1);
    PictureSettings last;
    forEachRemembered(last, []<class Value>(const char* key, Value& value) {
        value = QSettings().value(key, value).template value<Value>();
    });
    showSettings(last);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* keep = buttons->addButton(Tr::tr("App&ly to the page's chart"), QDialogButtonBox::ActionRole);
    QPushButton* copy = buttons->addButton(Tr::tr("&Copy"), QDialogButtonBox::ActionRole);
    QPushButton* saveButton = buttons->addButton(Tr::tr("&Save…"), QDialogButtonBox::AcceptRole);
    auto* form = new QFormLayout;
    form->addRow(Tr::tr("Pr&eset"), m_preset);
    form->addRow(Tr::tr("&Width"), m_width);
    form->addRow(Tr::tr("&Height"), m_height);
    form->addRow(chart.panels.empty() ? Tr::tr("Maximum &rows") : Tr::tr("Maximum p&anels"), m_rows);
    form->addRow(Tr::tr("&PNG scale"), m_scale);
    form->addRow(m_isDark, m_hasHeading);
    auto* grid = new QGridLayout(this);
    grid->addWidget(m_preview, 0, 0, 2, 1);
    grid->addWidget(m_style, 0, 1);
    grid->addLayout(form, 1, 1);
    grid->addWidget(buttons, 2, 0, 1, 2);
    grid->setRowStretch(0, 1);
    saveButton->setDefault(true);

    m_previewTimer.setSingleShot(true);
    const auto showSoon = [this] { m_previewTimer.start(); }; // a preset changes several values at once
    connect(&m_previewTimer, &QTimer::timeout, this, &ExportDialog::showPreview);
    connect(m_style, &StyleEditor::changed, this, showSoon);
    connect(m_scale, &QDoubleSpinBox::valueChanged, this, showSoon);
    for (QSpinBox* box : {m_width, m_height, m_rows})
        connect(box, &QSpinBox::valueChanged, this, showSoon);
    for (QCheckBox* box : {m_isDark, m_hasHeading})
        connect(box, &QCheckBox::toggled, this, showSoon);
    connect(m_preset, &QComboBox::activated, this,
            [this](int preset) { showSettings(picturePresets()[preset].settings); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::save);
    connect(keep, &QPushButton::clicked, this, &ExportDialog::accept);
    connect(copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setImage(chartImage(withStyles(m_source, this->styles()), settings()));
        announce(this, Tr::tr("Copied the chart"));
        accept();
    });
    showPreview();
}

PictureSettings ExportDialog::settings() const
{
    const int height = m_height->value() == automaticHeight ? 0 : m_height->value();
    return {m_width->value(),         height, m_scale->value(), m_rows->value(), m_isDark->isChecked(),
            m_hasHeading->isChecked()};
}

const ChartStyles& ExportDialog::styles() const
{
    return m_style->styles();
}

void ExportDialog::accept()
{
    PictureSettings chosen = settings();
    forEachRemembered(chosen, [](const char* key, auto value) { QSettings().setValue(key, value); });
    QDialog::accept();
}

void ExportDialog::showSettings(const PictureSettings& settings)
{
    m_width->setValue(settings.width);
    m_height->setValue(settings.height);
    m_scale->setValue(settings.scale);
    m_rows->setValue(settings.mostRows);
    m_isDark->setChecked(settings.isDark);
    m_hasHeading->setChecked(settings.hasHeading);
}

void ExportDialog::showPreview()
{
    PictureSettings draft = settings();
    const std::vector<PicturePreset> presets = picturePresets();
    const auto preset = std::ranges::find(presets, draft, &PicturePreset::settings);
    m_preset->setCurrentIndex(preset == presets.end() ? -1 : static_cast<int>(preset - presets.begin()));
    draft.scale = draft.width > 1500 || draft.mostRows > 60 ? 1 : 2;
    const QSize room = m_preview->contentsRect().size() * devicePixelRatioF();
    QImage image =
        chartImage(withStyles(m_source, styles()), draft).scaled(room, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    image.setDevicePixelRatio(devicePixelRatioF());
    m_preview->setPixmap(QPixmap::fromImage(image));
}

void ExportDialog::save()
{
    const std::vector<FileType> types = {{Tr::tr("PNG picture"), "png"},
                                         {Tr::tr("SVG drawing"), "svg"},
                                         {Tr::tr("PDF document"), "pdf"},
                                         {Tr::tr("Its data"), "csv"}};
    const auto contentFor = [this](const QString& path) {
        return chartFile(withStyles(m_source, styles()), settings(), *pictureFormatOf(path));
    };
    if (askAndSave(this, "chart", types, contentFor))
        accept();
}

} // namespace benchlens
