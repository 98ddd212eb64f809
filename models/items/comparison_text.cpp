#include "items/comparison_text.h"

#include "analysis/compare/explanation.h"
#include "base/text.h"
#include "items/table_text.h"
#include "results/experiment.h"

#include <algorithm>

namespace benchlens {

namespace {

QString afterExperimentName(const Comparison& comparison, const QString& title)
{
    const QString name = sharedSettingOf(runsOf(std::array{comparison.base, comparison.other}), experimentNameKey);
    return name.isEmpty() ? title : name + ": " + title;
}

} // namespace

QString comparisonTitle(const Comparison& comparison)
{
    const bool isOneSide = comparison.base.runs == comparison.other.runs;
    return isOneSide ? Tr::tr("Within %1").arg(comparison.base.name)
                     : afterExperimentName(comparison,
                                           Tr::tr("%1 against %2").arg(comparison.other.name, comparison.base.name));
}

QString comparisonSummary(const Comparison& comparison, const RowFilter& filter)
{
    const ComparisonRows rows = selectRows(comparison, filter);
    QStringList parts = {verdictSummary(rows), hiddenFailureCount(hiddenFailures(comparison, filter).size()),
                         meanSummary(rows)};
    if (const size_t all = selectRows(comparison, {filter.metric}).size(); rows.size() < all)
        parts.append(Tr::tr("a filter leaves out %1")
                         .arg(counted(static_cast<qint64>(all - rows.size()), Tr::tr("row"), Tr::tr("rows"))));
    parts.removeAll(QString());
    return parts.join("; ");
}

std::vector<Notice> noticesOf(const Comparison& comparison, const RowFilter& filter)
{
    std::vector<Notice> notices = comparison.notices;
    if (const QString failures = hiddenFailureNotice(hiddenFailures(comparison, filter)); !failures.isEmpty())
        notices.insert(notices.begin(), {Notice::Kind::Warning, failures});
    return notices;
}

bool shareOneBase(const std::vector<ComparisonPtr>& comparisons)
{
    return comparisons.size() > 1 && std::ranges::all_of(comparisons, [&](const ComparisonPtr& each) {
               return each->base.runs == comparisons.front()->base.runs;
           });
}

QStringList sideNamesOf(const std::vector<ComparisonPtr>& comparisons)
{
    QStringList names = {comparisons.front()->base.name};
    for (const ComparisonPtr& comparison : comparisons)
        names.append(comparison->other.name);
    return shortSideNames(names);
}

QString sidesTitle(const std::vector<ComparisonPtr>& comparisons)
{
    const QStringList names = sideNamesOf(comparisons);
    return afterExperimentName(*comparisons.front(), Tr::tr("%1 against %2").arg(listed(names.mid(1)), names.front()));
}

std::vector<Notice> noticesOf(const std::vector<ComparisonPtr>& comparisons, const RowFilter& filter)
{
    // Most notices speak of "the sides", so one that holds for only some must name them.
    std::vector<std::pair<Notice, QStringList>> all;
    const QStringList names = comparisons.empty() ? QStringList() : sideNamesOf(comparisons);
    for (qsizetype side = 1; side < names.size(); ++side) {
        for (const Notice& notice : noticesOf(*comparisons[side - 1], filter)) {
            auto same = std::ranges::find(all, notice.text, [](const auto& each) { return each.first.text; });
            if (same == all.end())
                same = all.emplace(same, notice, QStringList());
            same->second.append(names[side]);
        }
    }
    // Of remarks that begin alike, such as "The suites differ:", the first stands for all.
    const auto topicOf = [](const auto& each) {
        return each.first.kind == Notice::Kind::Remark ? each.first.text.section(u':', 0, 0) : each.first.text;
    };
    std::vector<Notice> notices;
    for (const auto& each : all) {
        const auto& [notice, sides] = each;
        const auto alike = std::ranges::count(all, topicOf(each), topicOf);
        const QString text = sides.size() >= std::ssize(comparisons) ? notice.text : listed(sides) + ": " + notice.text;
        if (alike < 3 || names.size() < 3)
            notices.push_back({notice.kind, text});
        else if (&*std::ranges::find(all, topicOf(each), topicOf) == &each)
            notices.push_back({notice.kind, Tr::tr("%1 Likewise for %2 more.").arg(notice.text, asText(alike - 1))});
    }
    return notices;
}

QJsonObject comparisonJson(const ComparisonPtr& comparison, const RowFilter& filter, JsonOutput& output)
{
    const ComparisonRows rows = selectRows(*comparison, filter);
    const Table table = comparisonList(ComparedRows::of(comparison, rows));
    QJsonObject means;
    for (const GeometricMean& mean : geometricMeans(rows))
        means.insert(mean.metric.text(), jsonValue(mean.ratio));
    QJsonArray notes;
    for (const Notice& notice : noticesOf(*comparison, filter))
        notes.append(notice.text);
    return {{"base", comparison->base.name},
            {"other", comparison->other.name},
            {"geomean", means},
            {"notes", notes},
            {"rows", output.list(table.rowCount, jsonRowMaker(table))}};
}

} // namespace benchlens
