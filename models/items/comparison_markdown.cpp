#include "items/comparison_markdown.h"

#include "base/text.h"
#include "items/comparison_text.h"
#include "items/markdown_comment.h"
#include "items/tables/sides_table.h"

#include <algorithm>

namespace benchlens {
namespace {

constexpr qsizetype overheadOfSide = 200; ///< its <details> tags, and the lines that count what is left out

struct SideText {
    QString heading;
    Table table;
    std::vector<int> changedRows;
    std::vector<int> sameRows;
    QString changed;
    QString same;
};

/// One table for all the comparisons, which share their base.
SideText sideTextOf(const std::vector<ComparisonPtr>& comparisons, const RowFilter& filter)
{
    const ComparedRows rows = ComparedRows::select(comparisons, filter);
    const auto summaryOf = [&](const QString& name, const Comparison& comparison) {
        return "**" + shortMarkdown(name) + "**: " + shortMarkdown(comparisonSummary(comparison, filter)) + u'\n';
    };
    SideText side;
    ComparisonRows worst = rows.plainRows(); // by row of the table
    if (comparisons.size() == 1) {
        side = {summaryOf(comparisonTitle(*comparisons.front()), *comparisons.front()), comparisonList(rows)};
    } else {
        const std::vector<RowAcrossSides> lines = rows.acrossSides();
        side = {"**" + shortMarkdown(sidesTitle(comparisons)) + "**\n\n", sidesTable(rows, lines)};
        const QStringList names = sideNamesOf(comparisons);
        for (const ComparisonPtr& comparison : comparisons)
            side.heading += "- " + summaryOf(names[rows.sideNumberOf(*comparison)], *comparison);
        worst.resize(lines.size());
        std::ranges::transform(lines, worst.begin(), &RowAcrossSides::first);
    }
    const std::vector<Notice> notices = noticesOf(comparisons, filter);
    constexpr size_t mostNotices = 12;
    for (const Notice& notice : std::span(notices).first(std::min(mostNotices, notices.size())))
        side.heading += "\n> " + shortMarkdown(notice.text) + u'\n';
    if (notices.size() > mostNotices)
        side.heading += "\n> " + Tr::tr("And %1 more.").arg(notices.size() - mostNotices) + u'\n';
    for (int row = 0; row < std::ssize(worst); ++row)
        (worst[row]->shownVerdict() == Verdict::Same ? side.sameRows : side.changedRows).push_back(row);
    return side;
}

/// Each side gets an equal share of the room. The shortest go first, and leave what they do not need to the others.
void shareRoom(qsizetype& room, std::vector<SideText>& sides, std::vector<int> SideText::* rows,
               QString SideText::* text)
{
    std::vector<SideText*> waiting(sides.size());
    std::ranges::transform(sides, waiting.begin(), [](SideText& side) { return &side; });
    std::ranges::stable_sort(waiting, {}, [&](const SideText* side) { return (side->*rows).size(); });
    auto sidesLeft = std::ssize(waiting);
    for (SideText* side : waiting) {
        side->*text = markdownTableWithin(room / sidesLeft--, side->table, side->*rows);
        room -= (side->*text).size();
    }
}

} // namespace

QString comparisonsMarkdown(const std::vector<ComparisonPtr>& comparisons, const RowFilter& filter)
{
    qsizetype room = commentRoom;
    std::vector<SideText> sides;
    constexpr size_t mostColumns = 30;
    const size_t perTable = shareOneBase(comparisons) && comparisons.size() <= mostColumns ? comparisons.size() : 1;
    for (size_t first = 0; first < comparisons.size(); first += perTable) {
        const std::span group = std::span(comparisons).subspan(first, perTable);
        SideText side = sideTextOf({group.begin(), group.end()}, filter);
        side.heading.truncate(commentRoom / 2);
        if (room - side.heading.size() - overheadOfSide < commentRoom / 4)
            break;
        room -= side.heading.size() + overheadOfSide;
        sides.push_back(std::move(side));
    }
    shareRoom(room, sides, &SideText::changedRows, &SideText::changed);
    shareRoom(room, sides, &SideText::sameRows, &SideText::same);

    QStringList parts;
    for (const SideText& side : sides) {
        parts.append(side.heading + side.changed);
        if (!side.sameRows.empty())
            parts.back() += foldedMarkdown(
                counted(std::ssize(side.sameRows), Tr::tr("unchanged row"), Tr::tr("unchanged rows")), side.same);
    }
    if (const auto omitted = static_cast<qint64>(comparisons.size() - sides.size() * perTable); omitted > 0)
        parts.append(omittedSidesMarkdown(omitted));
    return parts.join(u'\n');
}

} // namespace benchlens
