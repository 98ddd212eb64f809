#include "formats/tables/headers.h"

#include "base/text.h"
#include "formats/metric_names.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

using RolesByWords = QHash<QString, ColumnRole>;

RolesByWords rolesByWords(std::initializer_list<std::pair<ColumnRole, const char*>> lists)
{
    RolesByWords roles;
    for (const auto& [role, list] : lists) {
        for (const QString& words : QString(list).split(u','))
            roles.insert(words, role);
    }
    return roles;
}

std::optional<ColumnRole> roleIn(const RolesByWords& roles, const QString& words)
{
    return roles.contains(words) ? std::optional(roles[words]) : std::nullopt;
}

/// The name and the unit. Only in brackets can "min" be minutes.
std::pair<QString, QString> splitUnit(const QString& text)
{
    static const QRegularExpression bracketed(R"(^(.*?)\s*[(\[]\s*([^()\[\]]+?)\s*[)\]]$)");
    static const QRegularExpression ending(
        R"(^(?:(.*?)(?:\s+in\s+|[\s_/.-]+|(?-i:(?<=[a-z])(?=[A-Z]))))??((?:[a-z]+(?:/|[ _]per[ _]))?(?:[nuµμm]?s|[num]?secs?|(?:nano|micro|milli)?seconds?|nanos|micros|millis))"
        R"((?:(?:/|[ _]per[ _])(?:op|iter|iteration|call))?|[kmgt]i?b|bytes)$)",
        QRegularExpression::CaseInsensitiveOption);
    QRegularExpressionMatch match = bracketed.match(text);
    if (!match.hasMatch())
        match = ending.match(text);
    QString name = match.captured(1);
    QString unit = match.captured(2);
    // "time/ms" is a time in ms, and no rate.
    if (name.isEmpty() && unit.count(u'/') == 1 &&
        meaningOfName(Name(unit.section(u'/', 0, 0))).unit.dimension == Dimension::Time &&
        !isKnownUnit(unit.section(u'/', 0, 0))) {
        name = unit.section(u'/', 0, 0);
        unit = unit.section(u'/', 1);
    }
    if (!match.hasMatch())
        return {text, {}};
    // The case of a size tells bits from bytes. In "disk_reads/s", what is counted is a part of the name too.
    const bool keepsCase =
        unit.contains(QRegularExpression("^([kmgt]i?)?b", QRegularExpression::CaseInsensitiveOption)) ||
        !isKnownUnit(unit.toLower());
    const Unit base = measureOfUnit(unit).meaning.unit;
    if (!name.isEmpty() && !text.endsWith(u')') && !text.endsWith(u']') && base.dimension == Dimension::Rate &&
        !keepsCase)
        name = text;
    return {name, keepsCase ? unit : unit.toLower()};
}

} // namespace

Header::Header(const QString& text)
{
    static const QRegularExpression statistics(
        R"((?:^|[\s_.-])(?:(mean|avg|average)|(median)|(std[ _]?dev|stdev|std|sd))(?:$|[\s_.-]))");
    std::tie(name, unit) = splitUnit(text.trimmed());
    words = wordsOf(name).join(u' ');
    name = name.toLower();
    const QRegularExpressionMatch match = statistics.match(name);
    statistic = match.hasMatch() ? static_cast<Statistic>(match.lastCapturedIndex()) : Statistic::None;
    quantity = QString(name).replace(statistics, " ").trimmed();
}

std::optional<ColumnRole> Header::role() const
{
    static const RolesByWords roles = rolesByWords(
        {{ColumnRole::Benchmark, "benchmark,benchmark name,bench"},
         {ColumnRole::Value, "value"},
         {ColumnRole::Metric, "metric,metric name,measure"},
         {ColumnRole::Unit, "unit,units,time unit"},
         {ColumnRole::Commit,
          "commit,commit id,commit hash,commit sha,git commit,git sha,git hash,sha,revision,rev,changelist"},
         {ColumnRole::Date, "date,datetime,date time,timestamp,run date,start time,started at"},
         {ColumnRole::Branch, "branch,git branch"},
         {ColumnRole::Variant, "variant"},
         {ColumnRole::Suite, "suite"},
         {ColumnRole::Parameter, "size,n,threads,num threads,batch,batch size,length,rows,cols,elements,workers"},
         {ColumnRole::Setting, "host,hostname,machine,cpu model,os"},
         {ColumnRole::Note, "note,notes,comment,comments,description,status"},
         {ColumnRole::Ignore,
          "rep,repeat,repetition,trial,sample,round,iteration,iter,iterations,iters,index,unnamed 0,spread"}});
    return roleIn(roles, words);
}

std::optional<ColumnRole> Header::fallbackRole() const
{
    static const RolesByWords roles = rolesByWords(
        {{ColumnRole::Benchmark,
          "name,test,test name,case,test case,function,kernel,workload,scenario,operation,query,task,algorithm,model"},
         {ColumnRole::Commit, "hash,version,tag,release,build number"},
         {ColumnRole::Date, "commit date,commit time,day"},
         {ColumnRole::Run, "run"},
         {ColumnRole::Samples, "samples,runs,rounds,repetitions,count"}});
    return roleIn(roles, words);
}

bool Header::namesMeasurement() const
{
    static const QRegularExpression plain(
        R"(^(value|result|score|measurement|min|max|p\d+)$|\b(memory|mem|rss|heap|peak|alloc\w*)\b)");
    const MetricMeaning meaning = measureOfQuantity(quantity, unit).meaning;
    // A number of bytes may as well be the size of the input.
    return statistic != Statistic::None || words.contains(plain) ||
           (meaning.better != Direction::Unknown && meaning.unit != Unit::bytes());
}

bool Header::namesSpeed() const
{
    const MetricMeaning meaning = measureOfQuantity(quantity, unit).meaning;
    return meaning.unit.dimension == Dimension::Time || meaning.unit.dimension == Dimension::Rate ||
           meaning.unit.dimension == Dimension::DataRate || words.contains("throughput");
}

Measure measureOfQuantity(const QString& name, const QString& unit)
{
    static const QRegularExpression unnamed(R"(^(|value|result|measurement|(run|rep|trial|sample) ?\d+)$)");
    static const QRegularExpression wallTime(
        "^(((wall|real|elapsed|run|exec|execution|wall clock) ?)?time|elapsed|duration|wall|real)$");
    const QString words = wordsOf(name).join(u' ');
    const Measure byUnit = measureOfUnit(unit);
    if (words.contains(unnamed) && (name.isEmpty() || !words.isEmpty()))
        return byUnit;
    if (words.contains(wallTime) || words == "cpu time") {
        if (byUnit.isTime())
            return byUnit.named(words == "cpu time" ? cpuTimeName() : wallTimeName());
        return {Name(words == "cpu time" ? "cpu time" : "time"),
                {unit.isEmpty() ? Unit{Dimension::Time} : byUnit.meaning.unit, Direction::Lower}};
    }
    const MetricMeaning byName = meaningOfName(Name(name));
    if (unit.isEmpty())
        return {Name(name), byName};
    const Direction better = castsDoubtOnDirection(name)        ? Direction::Unknown
                             : isKnownUnit(unit) && unit != "%" ? byUnit.meaning.better
                                                                : byName.better;
    return byUnit.named(name).withDirection(better);
}

} // namespace benchlens
