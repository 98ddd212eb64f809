#include "workspace/view_state.h"

#include "items/text_search.h"
#include "query/run_groups.h"

#include <QJsonArray>

namespace benchlens {
namespace {

/// Calls `field` with each value's page and key in the file, and for a choice with its names in the order of its enum.
void forEachViewField(ViewState& view, const auto& field)
{
    field("runs", "filter", view.runs.filter);
    field("runs", "grouping", view.runs.grouping, QStringList{"folder", "suite", "commit", "machine", "automatic"});
    field("results", "metric", view.results.metric);
    field("results", "filter", view.results.filter);
    field("results", "chart", view.results.chart, QStringList{"values", "scaling"});
    field("compare", "metric", view.compare.metric);
    field("compare", "filter", view.compare.filter);
    field("compare", "verdicts", view.compare.verdicts);
    field("compare", "tree", view.compare.isTree);
    field("compare", "chart", view.compare.chart, QStringList{"changes", "distributions", "scaling"});
    field("history", "metric", view.history.metric);
    field("history", "filter", view.history.filter);
    field("history", "dates", view.history.isByDate);
    field("history", "relative", view.history.isRelative);
    field("history", "list", view.history.list, QStringList{"events", "steps"});
    field("history", "state", view.history.state);
    field("history", "since", view.history.since);
    field("history", "variant", view.history.variant);
    field("history", "machine", view.history.machine);
    field("machines", "filter", view.machines.filter);
    field("machines", "columns", view.machines.columns, QStringList{"sides", "runs", "classes"});
    field("machines", "differences_only", view.machines.showsOnlyDifferences);
    field("machines", "this_machine", view.machines.addsThisMachine);
    field("autotune", "mode", view.autotune.mode,
          QStringList{"show", "diff", "check", "summary", "failures", "parameters", "shortlist"});
    field("autotune", "filter", view.autotune.filter);
    field("autotune", "kind", view.autotune.kind);
    field("autotune", "backend", view.autotune.backend);
    field("autotune", "failed", view.autotune.showsOnlyFailed);
    field("autotune", "device", view.autotune.device);
    field("autotune", "entry_version", view.autotune.entryVersion);
    field("autotune", "new_cache_format", view.autotune.usesNewCacheFormat);
    field("autotune", "chart", view.autotune.chart, QStringList{"ranked", "scratch", "backends", "time", "shares"});
    field("autotune", "threshold", view.autotune.timeThreshold);
    field("tensor", "shown", view.tensor.shown, QStringList{"difference", "a", "b"});
    field("tensor", "rtol", view.tensor.relativeTolerance);
    field("tensor", "atol", view.tensor.absoluteTolerance);
    field("tensor", "suit_dtype", view.tensor.suitsDtype);
    field("tensor", "chart", view.tensor.chart, QStringList{"heatmap", "histogram"});
    field("check", "metric", view.check.metric);
    field("check", "filter", view.check.filter);
    field("check", "variant", view.check.variant);
    field("check", "runs", view.check.runs);
    field("explore", "source", view.explore.source, QStringList{"automatic", "selected", "all"});
    field("explore", "metric", view.explore.metric);
    field("explore", "filter", view.explore.filter);
    field("explore", "x", view.explore.choices.x);
    field("explore", "series", view.explore.choices.series);
    field("explore", "panels", view.explore.choices.panels);
    field("explore", "where", view.explore.choices.filters);
    field("explore", "pool", view.explore.choices.pooled);
    field("explore", "names", view.explore.choices.parameterNames);
    field("explore", "per", view.explore.choices.per);
    field("explore", "rate", view.explore.choices.isRate);
    field("explore", "relative_to", view.explore.choices.relativeTo);
    field("explore", "chart", view.explore.look.kind, pivotChartKeys());
    field("explore", "fit", view.explore.look.showsGrowth);
    field("explore", "ideal", view.explore.look.showsIdealScaling);
    field("report", "title", view.report.title);
    field("report", "comment", view.report.comment);
    field("report", "sections", view.report.sections);
    field("report", "events", view.report.events);
    field("report", "most_events", view.report.mostEvents);
}

QJsonValue viewValue(const QJsonValue& plain)
{
    return plain;
}

QJsonValue viewValue(const QStringList& texts)
{
    return QJsonArray::fromStringList(texts);
}

template <class Value>
QJsonValue viewValue(const QMap<QString, Value>& map)
{
    QJsonObject object;
    for (const auto& [key, value] : map.asKeyValueRange())
        object.insert(key, viewValue(value));
    return object;
}

QJsonValue viewValue(const MetricChoice& metric)
{
    if (metric.kind == MetricChoice::Kind::Named)
        return QJsonObject{{"name", metric.name.text()}};
    return metric.kind == MetricChoice::Kind::All ? "all" : "primary";
}

QJsonValue viewValue(const std::set<Verdict>& verdicts)
{
    QJsonArray keys;
    for (const Verdict verdict : verdicts)
        keys.append(verdictKey(verdict));
    return keys;
}

QJsonValue viewValue(auto choice, const QStringList& names)
{
    return names.at(static_cast<qsizetype>(choice));
}

void readViewValue(const QJsonValue& json, QString& text)
{
    text = json.toString(text);
}

void readViewValue(const QJsonValue& json, QStringList& texts)
{
    texts = json.toVariant().toStringList();
}

template <class Value>
void readViewValue(const QJsonValue& json, QMap<QString, Value>& map)
{
    for (const QString& key : json.toObject().keys())
        readViewValue(json[key], map[key]);
}

void readViewValue(const QJsonValue& json, int& number)
{
    number = json.toInt(number);
}

void readViewValue(const QJsonValue& json, bool& flag)
{
    flag = json.toBool(flag);
}

void readViewValue(const QJsonValue& json, MetricChoice& metric)
{
    if (const QString name = json["name"].toString(); !name.isEmpty())
        metric = {MetricChoice::Kind::Named, Name(name)};
    else if (json == "all")
        metric = {MetricChoice::Kind::All};
}

void readViewValue(const QJsonValue& json, std::set<Verdict>& verdicts)
{
    std::ranges::copy_if(allVerdicts, std::inserter(verdicts, verdicts.end()),
                         [&](Verdict each) { return json.toArray().contains(verdictKey(each)); });
}

template <class Choice>
void readViewValue(const QJsonValue& json, Choice& choice, const QStringList& names)
{
    // Format 1 has the place in a list, whose order was that of the names.
    const qsizetype place = json.isString() ? names.indexOf(json.toString()) : json.toInt(-1);
    if (place >= 0 && place < names.size())
        choice = static_cast<Choice>(place);
}

/// Format 1 has a metric's bare name, or 1 for all, and a flag for each verdict.
QJsonObject pageOfFormatOne(QJsonObject page)
{
    const QJsonValue metric = page.value("metric");
    page["metric"] = metric.isString() ? QJsonObject{{"name", metric}} : QJsonValue(metric == 1 ? "all" : "primary");
    QJsonArray verdicts;
    for (const Verdict verdict : allVerdicts) {
        if (page.value(verdictKey(verdict)).toBool())
            verdicts.append(verdictKey(verdict));
    }
    page["verdicts"] = verdicts;
    return page;
}

QJsonObject wholeViewJson(ViewState view)
{
    QJsonObject json{{"page", view.page}, {"benchmark", view.benchmark}};
    forEachViewField(view, [&](const char* page, const char* key, const auto&... value) {
        QJsonObject fields = json.value(page).toObject();
        fields[key] = viewValue(value...);
        json[page] = fields;
    });
    return json;
}

} // namespace

PivotQuery ExploreView::query(const MetricSettings& settings) const
{
    return {choices, metric, NamePattern(searchPattern(filter)), settings, look.kind == PivotLook::Kind::Grid};
}

std::vector<Side> ExploreView::sidesAmong(std::vector<Side> compared, const Runs& selected,
                                          std::vector<Side> paths) const
{
    if (source == Source::SelectedRuns)
        return sidesToExplore({sideOf(selected)});
    compared = sidesToExplore(std::move(compared));
    return source == Source::Automatic && !compared.empty() ? compared : sidesToExplore(std::move(paths));
}

void applyView(const ViewState& view, ReportInput& input)
{
    const auto filterOf = [](const auto& page) {
        return RowFilter{page.metric, NamePattern(searchPattern(page.filter))};
    };
    input.wanted = view.report;
    input.compareFilter = filterOf(view.compare);
    input.resultsFilter = filterOf(view.results);
    input.historyFilter = filterOf(view.history);
    input.since = view.history.since;
    input.variant = view.history.variant;
    input.machine = view.history.machine;
    input.pivot = view.explore.query(input.choices.metrics);
    input.look = view.explore.look;
}

QJsonObject viewJson(const ViewState& view)
{
    QJsonObject json = wholeViewJson(view);
    static const QJsonObject untouched = wholeViewJson({});
    for (const char* part : {"explore", "report"}) { // long, and most workspaces never use them
        if (json.value(part) == untouched.value(part))
            json.remove(part);
    }
    return json;
}

ViewState viewStateOf(const QJsonObject& json, int formatVersion)
{
    ViewState view{json["page"].toString(ViewState().page), json["benchmark"].toString()};
    forEachViewField(view, [&](const char* page, const char* key, auto& value, const auto&... names) {
        const QJsonObject fields = json[page].toObject();
        readViewValue((formatVersion == 1 ? pageOfFormatOne(fields) : fields).value(key), value, names...);
    });
    return view;
}

} // namespace benchlens
