#include "items/tables/library_tables.h"

#include "base/text.h"
#include "results/units.h"

namespace benchlens {

Table libraryRunsTable(std::vector<LibraryEntry> entries)
{
    using Entry = const LibraryEntry&;
    const ItemAccess of(std::move(entries));
    const auto orNone = [&](QString LibraryEntry::* member) {
        return of([member](Entry entry) { return orNull(entry.*member); });
    };
    return {
        of.count(),
        {{Tr::tr("Id"), of([](Entry entry) { return entry.id.left(8); })},
         {Tr::tr("Started"), of([](Entry entry) {
              return entry.startTime ? formatTime(static_cast<double>(*entry.startTime)) : QString();
          })},
         {Tr::tr("Suite"), of([](Entry entry) { return entry.suite.isEmpty() ? entry.name : entry.suite; })},
         {Tr::tr("Commit"), of([](Entry entry) { return shortCommit(entry.commit); })},
         {Tr::tr("Branch"), of(&LibraryEntry::branch)},
         {Tr::tr("Pull request"), of(&LibraryEntry::pullRequest)},
         {Tr::tr("Variant"), of(&LibraryEntry::variant)},
         {Tr::tr("Machine"), of(&LibraryEntry::machine)},
         {Tr::tr("Benchmarks"), of([](Entry entry) { return asText(entry.benchmarkCount); }),
          of(&LibraryEntry::benchmarkCount)}},
        {{"id", of(&LibraryEntry::id)},
         {"name", of(&LibraryEntry::name)},
         {"kind", of(&LibraryEntry::kind)},
         {"suite", orNone(&LibraryEntry::suite)},
         {"commit", orNone(&LibraryEntry::commit)},
         {"branch", orNone(&LibraryEntry::branch)},
         {"pull_request", orNone(&LibraryEntry::pullRequest)},
         {"variant", orNone(&LibraryEntry::variant)},
         {"machine", orNone(&LibraryEntry::machine)},
         {"start_time", of([](Entry entry) { return entry.startTime ? QJsonValue(*entry.startTime) : QJsonValue(); })},
         {"benchmarks", of(&LibraryEntry::benchmarkCount)},
         {"added_by", of(&LibraryEntry::addedBy)},
         {"added_at", of(&LibraryEntry::addedAt)}}};
}

Table libraryTriageTable(const TriageEntries& entries)
{
    struct Line : TriageEntry {
        QString kind;
        QString subject;
    };
    std::vector<Line> lines;
    for (const auto& [key, entry] : entries.asKeyValueRange())
        lines.push_back({entry, key.first, key.second});
    std::ranges::stable_sort(lines, std::greater(), &Line::changedAt);
    const ItemAccess of(std::move(lines));
    const auto about = [](const Line& line) {
        const QJsonValue said = line.value();
        return line.kind == "event"  ? shortCommit(said["commit"].toString())
               : line.kind == "note" ? joinedCaption({said["benchmark"].toString(), shortCommit(said["at"].toString())})
                                     : line.subject;
    };
    return {of.count(),
            {{Tr::tr("About"), of(about)},
             {Tr::tr("Kind"), of(&Line::kind)},
             {Tr::tr("Details"), of([](const Line& line) { return describe(line); })},
             {Tr::tr("By"), of(&Line::changedBy)},
             {Tr::tr("When"), of([](const Line& line) { return formatTime(static_cast<double>(line.changedAt)); })}},
            {{"kind", of(&Line::kind)},
             {"about", of(about)},
             {"said", of([](const Line& line) { return describe(line); })},
             {"changed_by", of(&Line::changedBy)},
             {"changed_at", of(&Line::changedAt)}}};
}

QString describe(const TriageEntry& entry)
{
    const QJsonValue said = entry.value();
    if (!said.isObject())
        return said.isDouble() ? percentText(said.toDouble())
               : said.isBool() ? QString()
                               : said.toVariant().toStringList().join(", ");
    return joinedCaption(
        {said["state"].toString(), said["muted"].toBool() ? Tr::tr("muted") : QString(),
         said["dismissed"].toBool() ? Tr::tr("dismissed") : QString(),
         said["threshold"].isDouble() ? Tr::tr("threshold %1").arg(percentText(said["threshold"].toDouble()))
                                      : QString(),
         said["owner"].toString(), said["note"].toString(), said["reason"].toString(), said["link"].toString()});
}

} // namespace benchlens
