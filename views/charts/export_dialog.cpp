#include "charts/export_dialog.h"

#include "base/text.h"
#include "widgets/controls.h"
#include "widgets/saving.h"

#include <QCheckBox>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace benchlens {
namespace {

QSpinBox* spinBox(int lowest, int highest, int step, int value)
{
    auto* box = new QSpinBox;
    box->setRange(lowest, highest);
    box->setSingleStep(step);
    box->setValue(value);
    box->setKeyboardTracking(false);
    return box;
}

constexpr int automaticHeight = 150;

} // namespace

ExportDialog::ExportDialog(ChartSource source, const PictureSettings& initial, QWidget* parent)
    : QDialog(parent)
    , m_source(std::move(source))
    , m_preview(new QLabel)
    , m_title(new QLineEdit(initial.title))
    , m_width(spinBox(300, 4000, 50, initial.width))
    , m_height(spinBox(automaticHeight, 4000, 50, initial.height))
    , m_rows(spinBox(1, 300, 5, initial.mostRows))
    , m_scale(new QDoubleSpinBox)
    , m_isDark(new QCheckBox(Tr::tr("&Dark")))
{
    setWindowTitle(Tr::tr("Export chart"));
    const Chart chart = m_source(PictureSettings().mostRows);
    m_preview->setFixedSize(720, 480);
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setFrameShape(QFrame::StyledPanel);
    m_title->setPlaceholderText(printable(chart.title));
    m_title->setMinimumWidth(190);
    m_height->setSpecialValueText(Tr::tr("automatic"));
    m_rows->setEnabled(!chart.rows.empty());
    m_isDark->setChecked(initial.isDark);
    m_scale->setRange(0.5, 4);
    m_scale->setDecimals(1);
    m_scale->setValue(initial.scale);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* copy = buttons->addButton(Tr::tr("&Copy"), QDialogButtonBox::ActionRole);
    QPushButton* saveButton = buttons->addButton(Tr::tr("&Save…"), QDialogButtonBox::AcceptRole);
    auto* form = new QFormLayout;
    form->addRow(Tr::tr("&Title"), m_title);
    form->addRow(Tr::tr("&Width"), m_width);
    form->addRow(Tr::tr("&Height"), m_height);
    form->addRow(Tr::tr("Most &rows"), m_rows);
    form->addRow(Tr::tr("&PNG scale"), m_scale);
    form->addRow(QString(), m_isDark);
    auto* grid = new QGridLayout(this);
    grid->addWidget(m_preview, 0, 0);
    grid->addLayout(form, 0, 1);
    grid->addWidget(buttons, 1, 0, 1, 2);
    saveButton->setDefault(true);

    connect(m_title, &QLineEdit::textChanged, this, &ExportDialog::showPreview);
    for (QSpinBox* box : {m_width, m_height, m_rows})
        connect(box, &QSpinBox::valueChanged, this, &ExportDialog::showPreview);
    connect(m_isDark, &QCheckBox::toggled, this, &ExportDialog::showPreview);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::save);
    connect(copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setImage(chartImage(m_source, settings()));
        announce(this, Tr::tr("Copied the chart"));
        accept();
    });
    showPreview();
}

PictureSettings ExportDialog::settings() const
{
    const int height = m_height->value() == automaticHeight ? 0 : m_height->value();
    return {m_width->value(), height, m_scale->value(), m_rows->value(), m_title->text(), m_isDark->isChecked()};
}

void ExportDialog::showPreview()
{
    PictureSettings draft = settings();
    draft.scale = draft.width > 1500 || draft.mostRows > 60 ? 1 : 2;
    const QSize room = m_preview->contentsRect().size() * devicePixelRatioF();
    QImage image = chartImage(m_source, draft).scaled(room, Qt::KeepAspectRatio, Qt::SmoothTransformation);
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
        return chartFile(m_source, settings(), *pictureFormatOf(path));
    };
    if (askAndSave(this, "chart", types, contentFor))
        accept();
}

} // namespace benchlens
