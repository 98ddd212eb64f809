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

} // namespace

QString reportBody(const Report& report, const std::function<QString(const Report::Figure&)>& figureTag)
{
    QString html =
        QString("<h1>%1</h1>\n<p class=\"muted\">%2</p>\n").arg(htmlText(report.title), htmlText(report.subtitle));
    QString sections;
    QString summary;
    for (size_t i = 0; i < report.sections.size(); ++i) {
        const Report::Section& section = report.sections[i];
        const QString anchor = "section" + asText(i + 1);
        const QString title = htmlText(section.title);
        const QString gist =
            QString("<span class=\"%1\">%2</span>").arg(htmlClassOf(section.tone), htmlText(section.summary));
        summary +=
            QString("<tr><td width=\"28%\"><a href=\"#%1\">%2</a></td><td>%3</td></tr>\n").arg(anchor, title, gist);
        sections += QString("<h2 id=\"%1\">%2</h2>\n<p>%3</p>\n").arg(anchor, title, gist);
        for (const auto& block : section.blocks) {
            if (const auto* text = std::get_if<Report::Text>(&block))
                sections += textHtml(*text);
            else if (const auto* rows = std::get_if<Report::Rows>(&block))
                sections += "<div>" + htmlTable(rows->table, rows->rows) + "</div>\n";
            else
                sections += "<p>" + figureTag(std::get<Report::Figure>(block)) + "</p>\n";
        }
    }
    return html + "<table width=\"100%\">\n" + summary + "</table>\n" + sections;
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
