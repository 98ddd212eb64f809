#include "items/check_report.h"

#include "base/text.h"
#include "items/markdown_comment.h"
#include "items/table_text.h"

#include <QXmlStreamWriter>

#include <algorithm>

namespace benchlens {
namespace {

using Role = CheckReport::Role;

struct Family {
    QString name;
    std::vector<int> rows;
};

/// In the order of their worst rows.
std::vector<Family> decidingFamilies(const CheckReport& report)
{
    const Role deciding = report.outcome == CheckOutcome::Rerun ? Role::Waits : Role::Fails;
    std::vector<Family> families;
    QHash<QString, size_t> places;
    for (int row = 0; row < std::ssize(report.rows); ++row) {
        const CheckReport::Row& each = report.rows[row];
        if (each.role != deciding)
            continue;
        if (!places.contains(each.family)) {
            places.insert(each.family, families.size());
            families.push_back({each.family});
        }
        families[places[each.family]].rows.push_back(row);
    }
    return families;
}

QString rowsMarkdown(const CheckReport& report, qsizetype room)
{
    constexpr size_t mostOfFamily = 4;
    constexpr size_t mostInView = 20;
    const std::vector<Family> families = decidingFamilies(report);
    if (families.empty())
        return {};
    std::vector<int> inView;
    std::vector<int> folded;
    QStringList counts;
    const size_t share =
        std::clamp<size_t>(mostInView / families.size(), 1, families.size() == 1 ? mostInView : mostOfFamily);
    for (const Family& family : families) {
        counts.append(Tr::tr("%1 (%2)").arg(family.name, asText(family.rows.size())));
        for (size_t place = 0; place < family.rows.size(); ++place)
            (place < share && inView.size() < mostInView ? inView : folded).push_back(family.rows[place]);
    }
    QString text =
        folded.empty() ? QString() : u'\n' + shortMarkdown(Tr::tr("By family: %1.").arg(listed(counts, 12))) + u'\n';
    text += markdownTableWithin(room / 2, report.table, inView);
    const QSet<int> placed = QSet(inView.begin(), inView.end()) + QSet(folded.begin(), folded.end());
    for (int row = 0; row < std::ssize(report.rows); ++row) {
        if (report.rows[row].role <= Role::Notable && !placed.contains(row))
            folded.push_back(row);
    }
    if (!folded.empty())
        text += foldedMarkdown(counted(std::ssize(folded), Tr::tr("more change"), Tr::tr("more changes")),
                               markdownTableWithin(room / 2, report.table, folded));
    return text;
}

void writeCase(QXmlStreamWriter& xml, const QString& suite, const QString& name, const char* result,
               const QString& message)
{
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", printable(suite));
    xml.writeAttribute("name", printable(name));
    if (result) {
        xml.writeStartElement(result);
        xml.writeAttribute("message", printable(message));
        xml.writeCharacters(printable(message)); // some systems show only this
        xml.writeEndElement();
    }
    xml.writeEndElement();
}

void writeSuite(QXmlStreamWriter& xml, const CheckReport& report)
{
    const auto countOf = [&](Role role) { return std::ranges::count(report.rows, role, &CheckReport::Row::role); };
    // So that a report never looks green while the check has not passed.
    const bool isUndecided = report.outcome == CheckOutcome::Unjudged || report.outcome == CheckOutcome::Rerun;
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", printable(report.headline));
    xml.writeAttribute("tests", asText(std::ssize(report.rows) + isUndecided));
    xml.writeAttribute("failures", asText(countOf(Role::Fails)));
    xml.writeAttribute("errors", isUndecided ? "1" : "0");
    xml.writeAttribute("skipped", asText(countOf(Role::Waits) + countOf(Role::Skipped)));
    if (isUndecided)
        writeCase(xml, "benchlens", "check", "error", textOf(report.outcome) + ": " + report.headline);
    for (const CheckReport::Row& row : report.rows) {
        const bool isSkipped = row.role == Role::Waits || row.role == Role::Skipped;
        writeCase(xml, row.suite.isEmpty() ? "benchmarks" : row.suite, row.name,
                  row.role == Role::Fails ? "failure"
                  : isSkipped             ? "skipped"
                                          : nullptr,
                  row.message);
    }
    xml.writeEndElement();
}

} // namespace

QString textOf(CheckOutcome outcome)
{
    const std::array texts = {Tr::tr("Passed"), Tr::tr("Needs a rerun"), Tr::tr("Failed"), Tr::tr("Not judged")};
    return texts.at(static_cast<size_t>(outcome));
}

QString checkMarkdown(std::span<const CheckReport> reports)
{
    constexpr size_t mostReports = 8;
    constexpr qsizetype mostRemarks = 6;
    constexpr qsizetype roomOfTables = 16'000;
    std::vector<const CheckReport*> shown(reports.size());
    std::ranges::transform(reports, shown.begin(), [](const CheckReport& each) { return &each; });
    std::ranges::stable_sort(shown, std::greater(), &CheckReport::outcome);
    shown.resize(std::min(mostReports, shown.size()));
    QStringList parts;
    for (const CheckReport* report : shown) {
        QString text = "**" + textOf(report->outcome) + ":** " + shortMarkdown(report->headline) + u'\n' +
                       rowsMarkdown(*report, roomOfTables / std::ssize(shown)) + u'\n';
        for (const QString& remark : report->remarks.mid(0, mostRemarks))
            text += "- " + shortMarkdown(remark) + u'\n';
        if (report->remarks.size() > mostRemarks)
            text += "- " + Tr::tr("And %1 more.").arg(report->remarks.size() - mostRemarks) + u'\n';
        if (!parts.isEmpty() && parts.join(QString()).size() + text.size() > commentRoom)
            break;
        parts.append(text);
    }
    if (const auto omitted = std::ssize(reports) - parts.size(); omitted > 0)
        parts.append(omittedSidesMarkdown(omitted));
    return parts.join(u'\n');
}

QString checkJunit(std::span<const CheckReport> reports)
{
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    for (const CheckReport& report : reports)
        writeSuite(xml, report);
    xml.writeEndDocument();
    return QString::fromUtf8(bytes);
}

} // namespace benchlens
