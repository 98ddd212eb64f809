#include "report/report_html.h"

#include "base/text.h"
#include "items/table_text.h"
#include "theme.h"

#include <array>

namespace benchlens {
namespace {

QString textHtml(const Report::Text& text)
{
    if (text.role == Report::Text::Role::Heading)
        return "<h3>" + htmlText(text.text) + "</h3>\n";
    constexpr std::array classes = {"", "", "muted", "warning"};
    return QString("<p class=\"%1\">%2</p>\n").arg(classes.at(static_cast<size_t>(text.role)), htmlText(text.text));
}

/// The section's findings, for the head of the report.
QString openingOf(const Report::Section& section, const QString& anchor)
{
    const QString first = section.findings.empty() ? section.summary : section.findings.front().text;
    if (first.isEmpty())
        return {};
    QString html = QString("<p><a href=\"#%1\"><strong>%2</strong></a><br>%3</p>\n")
                       .arg(anchor, htmlText(section.title), htmlText(first));
    if (section.findings.size() < 2)
        return html;
    html += "<ul>\n";
    for (const Report::Text& finding : std::span(section.findings).subspan(1))
        html += "<li>" + htmlText(finding.text) + "</li>\n";
    return html + "</ul>\n";
}

/// Sentences can wrap, but many columns of numbers need several tables on paper.
QString rowsHtml(const Report::Rows& rows, int lineLength)
{
    const bool holdsNumbers =
        std::all_of(rows.table.columns.begin() + 1, rows.table.columns.end(), std::mem_fn(&Column::isRightAligned));
    QString html;
    for (const Table& part : partsWithin(rows.table, rows.rows, holdsNumbers ? lineLength : 0))
        html += "<div>" + htmlTable(part, rows.rows) + "</div>\n";
    return html;
}

} // namespace

QString reportBody(const Report& report, const std::function<QString(const Report::Figure&)>& figureTag, int lineLength)
{
    QString html =
        QString("<h1>%1</h1>\n<p class=\"muted\">%2</p>\n").arg(htmlText(report.title), htmlText(report.subtitle));
    for (const QString& paragraph : report.comment)
        html += textHtml({paragraph});
    QString sections;
    for (size_t i = 0; i < report.sections.size(); ++i) {
        const Report::Section& section = report.sections[i];
        const QString anchor = "section" + asText(i + 1);
        html += openingOf(section, anchor);
        sections += QString("<h2 id=\"%1\">%2</h2>\n<p class=\"%3\">%4</p>\n")
                        .arg(anchor, htmlText(section.title), htmlClassOf(section.tone), htmlText(section.summary));
        for (const auto& block : section.blocks) {
            if (const auto* text = std::get_if<Report::Text>(&block))
                sections += textHtml(*text);
            else if (const auto* rows = std::get_if<Report::Rows>(&block))
                sections += rowsHtml(*rows, lineLength);
            else
                sections += "<p>" + figureTag(std::get<Report::Figure>(block)) + "</p>\n";
        }
    }
    return html + sections;
}

QString reportStyle()
{
    const Theme theme;
    QString style =
        QString(R"(
body { color: %1; }
h2 { margin-top: 30px; margin-bottom: 4px; }
h3 { margin-top: 18px; margin-bottom: 2px; }
p { margin-top: 6px; margin-bottom: 6px; }
ul { margin-top: 0; margin-bottom: 6px; }
a { color: %2; text-decoration: none; }
table { border-collapse: collapse; margin-top: 8px; margin-bottom: 8px; }
th, td { padding: 3px 5px; border-bottom: 1px solid %3; vertical-align: top; }
th { background-color: #f3f4f6; }
.number { white-space: nowrap; }
.warning { background-color: #fdf3d7; padding: 6px; }
)")
            .arg(theme.colourOf(Tone::Plain).name(), theme.palette().link().color().name(), theme.grid().name());
    for (const Tone tone : {Tone::Muted, Tone::Bad, Tone::Good, Tone::Caution, Tone::Notable})
        style += QString(".%1 { color: %2; }\n").arg(htmlClassOf(tone), theme.colourOf(tone).name());
    return style;
}

} // namespace benchlens
