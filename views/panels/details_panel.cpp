#include "panels/details_panel.h"

#include "base/text.h"
#include "charts/chart_view.h"
#include "items/tables/fields_table.h"
#include "sources/files/result_files.h"
#include "theme.h"
#include "widgets/controls.h"
#include "widgets/table_view.h"

#include "items/table_text.h"
#include <QEvent>
#include <QTextBrowser>

namespace benchlens {
namespace {

QString escaped(const QString& text)
{
    return htmlText(elidedMiddle(text, 4000));
}

QString htmlOf(const Details& details, const Theme& theme)
{
    QString html;
    if (!details.title.isEmpty())
        html += "<p style='margin:0'><b>" + escaped(details.title) + "</b></p>";
    if (!details.verdict.isEmpty())
        html += "<p style='margin:4px 0; color:" + theme.colourOf(details.tone).name() + "'><b>" +
                escaped(details.verdict) + "</b></p>";
    for (const QString& paragraph : details.paragraphs)
        html += "<p style='margin:6px 0'>" + escaped(paragraph) + "</p>";
    for (const auto& [name, value] : details.facts) {
        html += "<p style='margin:5px 0'><span style='color:" + theme.colourOf(Tone::Muted).name() + "'>" +
                escaped(name) + "</span>" + (name.size() + value.size() > 32 ? "<br>" : "&nbsp; ") + escaped(value) +
                "</p>";
    }
    if (!details.code.isEmpty()) {
        QStringList lines = elidedMiddle(details.code, 20'000).split(u'\n');
        std::ranges::transform(lines, lines.begin(), escaped);
        html += "<p style='margin:5px 0 0 0; color:" + theme.colourOf(Tone::Muted).name() + "'>" +
                escaped(details.codeTitle) + "</p><pre style='margin:0; white-space:pre-wrap; font-size:small'>" +
                lines.join(u'\n') + "</pre>";
    }
    return html;
}

QWidget* columnOf(std::initializer_list<QWidget*> widgets)
{
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 4, 4, 0);
    layout->setSpacing(4);
    for (QWidget* widget : widgets)
        layout->addWidget(widget);
    return page;
}

} // namespace

DetailsPanel::DetailsPanel(const Selection& selection)
    : m_selection(selection)
    , m_job([this](Record record) {
        m_recordName->setFullText(record.name);
        m_fields->setEmptyText(printable(record.problem));
        m_fields->setTable(std::move(record.fields));
    })
    , m_text(new QTextBrowser)
    , m_samples(new ChartView(false))
    , m_recordName(new ElidedLabel)
    , m_fields(new TableView(Tr::tr("Fields")))
{
    QLineEdit* search = filterBox(Tr::tr("Search fields and values"));
    m_text->setAccessibleName(Tr::tr("Details"));
    m_text->setOpenLinks(false);
    m_text->document()->setDocumentMargin(8);
    m_samples->setFixedHeight(170);
    setDocumentMode(true);
    addTab(columnOf({m_text, m_samples}), Tr::tr("Selection"));
    addTab(columnOf({m_recordName, search, m_fields}), Tr::tr("Fields"));
    m_samples->hide();

    connect(search, &QLineEdit::textChanged, m_fields, &TableView::setFilter);
    connect(this, &QTabWidget::currentChanged, this, &DetailsPanel::readRecord);
    connect(&selection, &Selection::runsChanged, this, &DetailsPanel::readRecord);
    connect(&selection, &Selection::secretsChanged, this, &DetailsPanel::readRecord);
}

void DetailsPanel::setDetails(const Details& details)
{
    m_details = details;
    m_text->setHtml(htmlOf(details, Theme::of(palette())));
    m_samples->setVisible(!details.chart.isEmpty());
    m_samples->setSource(fixedChart(details.chart));
}

void DetailsPanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        setDetails(m_details);
    QTabWidget::changeEvent(event);
}

void DetailsPanel::readRecord()
{
    if (currentWidget() != m_fields->parentWidget())
        return;
    m_job.request([runs = m_selection.runs(), secrets = m_selection.secrets()] {
        if (runs.empty())
            return Record{.fields = fieldsTree({}), .problem = Tr::tr("Select a run.")};
        OrProblem<Field> fields = readFields(*runs.front(), secrets);
        if (const auto* problem = std::get_if<Problem>(&fields))
            return Record{runs.front()->name, fieldsTree({}),
                          Tr::tr("The fields cannot be shown. %1").arg(problem->describe())};
        return Record{runs.front()->name, fieldsTree(std::get<Field>(std::move(fields)))};
    });
}

} // namespace benchlens
