#include "report/report_dialog.h"

#include "base/text.h"
#include "items/event_text.h"
#include "report/report_file.h"
#include "report/report_pages.h"
#include "widgets/controls.h"
#include "widgets/saving.h"

#include <QFormLayout>
#include <QListWidget>
#include <QPainter>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>

namespace benchlens {
namespace {

void addCheckItem(QListWidget& list, const QString& text, const QVariant& key, bool isChecked)
{
    auto* item = new QListWidgetItem(printable(text), &list);
    item->setData(Qt::UserRole, key);
    item->setToolTip(plainToolTip(text));
    item->setCheckState(isChecked ? Qt::Checked : Qt::Unchecked);
}

QVariantList checkedKeys(const QListWidget& list)
{
    QVariantList keys;
    for (int row = 0; row < list.count(); ++row) {
        if (list.item(row)->checkState() == Qt::Checked)
            keys.append(list.item(row)->data(Qt::UserRole));
    }
    return keys;
}

QString sectionTitle(const QString& key)
{
    const QStringList titles = {
        Tr::tr("Comparison"), Tr::tr("History"),  Tr::tr("Results"), Tr::tr("Explore: its chart and table"),
        Tr::tr("Machines"),   Tr::tr("Autotune"), Tr::tr("Tensors")};
    return titles.value(reportSectionKeys().indexOf(key));
}

} // namespace

ReportDialog::ReportDialog(ReportInput input, std::vector<PageChart> charts, QString suggestedName, QWidget* parent)
    : QDialog(parent)
    , m_input(std::move(input))
    , m_charts(std::move(charts))
    , m_suggestedName(std::move(suggestedName))
    , m_job([this](Report report) { showReport(std::move(report)); })
    , m_preview(new QScrollArea)
    , m_pages(new QLabel)
    , m_title(new QLineEdit(m_input.wanted.title))
    , m_comment(new QPlainTextEdit(m_input.wanted.comment))
    , m_sections(new QListWidget)
    , m_events(new QListWidget)
    , m_mostEvents(new QSpinBox)
    , m_status(new QLabel)
{
    setWindowTitle(Tr::tr("Export a report"));
    m_preview->setWidget(m_pages);
    m_preview->setAlignment(Qt::AlignHCenter);
    m_preview->setBackgroundRole(QPalette::Mid);
    m_preview->setAccessibleName(Tr::tr("Preview"));
    m_preview->setMinimumWidth(780);
    m_title->setPlaceholderText(Tr::tr("Benchlens report"));
    m_sections->setAccessibleName(Tr::tr("Sections and charts"));
    m_events->setAccessibleName(Tr::tr("Events to describe"));
    m_comment->setTabChangesFocus(true);
    m_comment->setMaximumHeight(70);
    m_events->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_mostEvents->setRange(0, 100);
    m_mostEvents->setValue(m_input.wanted.mostEvents);
    m_status->setTextFormat(Qt::PlainText);
    m_status->setWordWrap(true);

    auto* form = new QFormLayout;
    form->setRowWrapPolicy(QFormLayout::WrapAllRows);
    form->addRow(Tr::tr("&Title"), m_title);
    form->addRow(Tr::tr("&Comment"), m_comment);
    form->addRow(Tr::tr("S&ections and charts"), m_sections);
    form->addRow(Tr::tr("E&vents to describe, each with a chart"), m_events);
    form->addRow(Tr::tr("If none is ticked, this many of the &largest"), m_mostEvents);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* saveButton = buttons->addButton(Tr::tr("&Save…"), QDialogButtonBox::AcceptRole);
    auto* grid = new QGridLayout(this);
    grid->addLayout(form, 0, 1);
    grid->addWidget(m_preview, 0, 0);
    grid->addWidget(m_status, 1, 0);
    grid->addWidget(buttons, 1, 1);
    grid->setColumnMinimumWidth(1, 340);
    grid->setColumnStretch(0, 1);
    saveButton->setDefault(true);
    resize(1160, 640);
    m_title->setFocus();

    m_requestTimer.setSingleShot(true);
    m_requestTimer.setInterval(300);
    connect(&m_requestTimer, &QTimer::timeout, this, &ReportDialog::request);
    connect(m_title, &QLineEdit::textChanged, this, &ReportDialog::takeChoices);
    connect(m_comment, &QPlainTextEdit::textChanged, this, &ReportDialog::takeChoices);
    connect(m_sections, &QListWidget::itemChanged, this, &ReportDialog::takeChoices);
    connect(m_events, &QListWidget::itemChanged, this, &ReportDialog::takeChoices);
    connect(m_mostEvents, &QSpinBox::valueChanged, this, &ReportDialog::takeChoices);
    connect(&m_job, &JobState::failed, m_status, &QLabel::setText);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, &ReportDialog::save);
    request();
}

void ReportDialog::takeChoices()
{
    ReportChoices& wanted = m_input.wanted;
    wanted.title = m_title->text();
    wanted.comment = m_comment->toPlainText();
    wanted.mostEvents = m_mostEvents->value();
    if (m_events->count() > 0)
        wanted.events = QVariant(checkedKeys(*m_events)).toStringList();
    if (sender() == m_sections) {
        wanted.sections = {"summary"}; // since an empty list means all
        m_input.charts.clear();
        for (const QVariant& key : checkedKeys(*m_sections)) {
            if (key.typeId() == QMetaType::QString)
                wanted.sections.append(key.toString());
            else
                m_input.charts.push_back(m_charts[key.toInt()].source);
        }
    }
    m_requestTimer.start();
}

void ReportDialog::request()
{
    m_status->setText(Tr::tr("Preparing the report…"));
    m_job.request([input = m_input] { return reportOf(input); });
}

void ReportDialog::showReport(Report report)
{
    m_report = std::move(report);
    if (m_report.review)
        m_input.history = m_report.review->history;
    offerChoices();
    if (m_job.isBusy() || m_requestTimer.isActive())
        return;
    showPages();
    if (std::exchange(m_savesWhenReady, false))
        QTimer::singleShot(0, this, &ReportDialog::save);
}

void ReportDialog::offerChoices()
{
    const QSignalBlocker quietSections(m_sections);
    const QSignalBlocker quietEvents(m_events);
    const ReportChoices& wanted = m_input.wanted;
    if (m_sections->count() == 0) {
        for (const QString& key : std::as_const(m_report.fittingSections))
            addCheckItem(*m_sections, sectionTitle(key), key, wanted.takes(key));
        for (int chart = 0; chart < std::ssize(m_charts); ++chart)
            addCheckItem(*m_sections, Tr::tr("The chart now on %1").arg(m_charts[chart].page), chart, false);
    }
    if (m_report.review && m_events->count() == 0) {
        for (const Event& event : m_report.review->events)
            addCheckItem(*m_events, joinedCaption({event.id(), changeText(event), listed(event.families(), 2)}),
                         event.id(), wanted.events.contains(event.id()));
    }
    m_events->setEnabled(m_report.hasHistory);
    m_mostEvents->setEnabled(m_report.hasHistory && wanted.events.isEmpty());
}

void ReportDialog::showPages()
{
    constexpr int mostPages = 6;
    constexpr int margin = 24;
    constexpr int gap = 8;
    const int width = m_preview->viewport()->width() - 2 * margin - 30;
    const QSize sheet(width + 2 * margin, static_cast<int>(width * reportPageShape) + 2 * margin);
    ReportPages pages(m_report);
    const int shown = std::min(mostPages, pages.count());
    QPixmap all(QSize(sheet.width(), shown * (sheet.height() + gap)) * devicePixelRatioF());
    all.setDevicePixelRatio(devicePixelRatioF());
    all.fill(Qt::transparent);
    QPainter painter(&all);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int page = 0; page < shown; ++page) {
        painter.resetTransform();
        painter.translate(0, page * (sheet.height() + gap));
        painter.fillRect(QRect({}, sheet), Qt::white);
        painter.translate(margin, margin);
        pages.paint(painter, page, width);
    }
    painter.end();
    m_pages->setPixmap(all);
    m_pages->adjustSize();
    const QString count = counted(pages.count(), Tr::tr("page"), Tr::tr("pages"));
    m_status->setText(printable(joinedCaption(
        QStringList(shown < pages.count() ? Tr::tr("%1 as PDF, of which %2 are shown").arg(count, asText(shown))
                                          : Tr::tr("%1 as PDF").arg(count)) +
        m_report.faults)));
}

void ReportDialog::save()
{
    m_savesWhenReady = m_job.isBusy() || m_requestTimer.isActive();
    if (m_savesWhenReady)
        return;
    const auto contentFor = [this](const QString& path) {
        return reportFile(m_report, reportFormatOf(path).value_or(ReportFormat::Html));
    };
    if (askAndSave(this, m_suggestedName, {{Tr::tr("Web page"), "html"}, {Tr::tr("PDF document"), "pdf"}}, contentFor))
        accept();
}

} // namespace benchlens
