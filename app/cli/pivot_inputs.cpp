#include "cli/pivot_inputs.h"

#include "base/text.h"
#include "cli/comparison_inputs.h"
#include "cli/comparison_output.h"
#include "query/run_groups.h"

namespace benchlens {
namespace {

std::pair<QString, QString> splitAtEquals(const Invocation& call, const char* option, const QString& text,
                                          const QString& form)
{
    const qsizetype equals = text.indexOf(u'=');
    if (equals < 1 || equals + 1 == text.size())
        call.refuse(Tr::tr("--%1 takes %2, not '%3'").arg(QString(option), form, text));
    return {text.first(equals), text.sliced(equals + 1)};
}

} // namespace

Options pivotAxisOptions()
{
    return {{"x", Tr::tr("The dimension along the bottom; chosen from the data unless set."), "DIMENSION"},
            {"series", Tr::tr("The dimension with a line or a bar for each value, or a grid's rows; or none."),
             "DIMENSION"},
            {"ideal", Tr::tr("For lines: add ideal scaling from each line's first point.")}};
}

Options pivotOptions()
{
    return {
        {"panels", Tr::tr("A dimension with a panel, or a group of rows, for each value. May be repeated."),
         "DIMENSION"},
        {"where", Tr::tr("Only this value of a dimension. May be repeated, also for more values."), "DIMENSION=VALUE"},
        {"pool", Tr::tr("Join the samples across this dimension. May be repeated."), "DIMENSION"},
        {"name", Tr::tr("Name a parameter, as in arg1=entities. May be repeated."), "OLD=NEW"},
        {"per", Tr::tr("Divide by this parameter or counter, for a time per element."), "PARAMETER"},
        {"rate", Tr::tr("Turn times into rates: iterations per second, or with --per, elements.")},
        {"relative-to", Tr::tr("Divide by this series, or by this value of x. Times give speed-ups."), "VALUE"},
        {"fit", Tr::tr("Fit each series' growth along x, such as n log n.")}};
}

QStringList pivotOptionNames()
{
    QStringList names;
    for (const QCommandLineOption& option : pivotAxisOptions() + pivotOptions())
        names += option.names();
    return names;
}

ExploreView exploreViewOf(const Invocation& call, const Inputs& inputs, QStringList rows, const QStringList& series)
{
    ExploreView view = inputs.work.view.explore;
    PivotChoices& choices = view.choices;
    // Saved places would clash with new ones.
    if (!rows.isEmpty() || !series.isEmpty() || call.has("panels"))
        choices = {.filters = choices.filters, .parameterNames = choices.parameterNames};
    choices.x = rows.isEmpty() ? choices.x : rows.takeLast();
    choices.series += series;
    choices.panels += call.texts("panels") + rows;
    choices.pooled += call.texts("pool");
    choices.pooled.removeDuplicates();
    for (const QString& text : call.texts("name")) {
        const auto [old, name] = splitAtEquals(call, "name", text, "OLD=NEW");
        choices.parameterNames.insert(old, name);
    }
    QMap<QString, QStringList> filters;
    for (const QString& text : call.texts("where")) {
        const auto [key, value] = splitAtEquals(call, "where", text, "DIMENSION=VALUE");
        filters[key].append(value);
    }
    choices.filters.insert(filters);
    choices.per = call.has("per") ? call.text("per") : choices.per;
    choices.isRate |= call.has("rate");
    choices.relativeTo = call.has("relative-to") ? call.text("relative-to") : choices.relativeTo;
    view.look.showsGrowth |= call.has("fit");
    return view;
}

ExploreView exploreViewOfChart(const Invocation& call, const Inputs& inputs, PivotLook::Kind kind)
{
    ExploreView view = exploreViewOf(call, inputs, call.texts("x").mid(0, 1), call.texts("series"));
    view.look.kind = kind;
    view.look.showsIdealScaling |= call.has("ideal");
    return view;
}

PivotQuery pivotQueryOf(const Invocation& call, const Inputs& inputs, const ExploreView& view)
{
    PivotQuery query = view.query(metricSettingsOf(call, inputs));
    if (call.has("metric") || !call.metric().further.empty())
        query.metric = call.metric();
    if (call.has("filter"))
        query.names = call.filter();
    return query;
}

std::vector<Side> exploredSidesOf(const Inputs& inputs, const ExploreView& view)
{
    const QStringList& keys = inputs.work.selectedRuns;
    const Runs selected = runsWhere(inputs.runs, [&](const Run& run) { return keys.contains(originKey(run)); });
    const std::vector<Side> paths = sidePerPath(inputs.work.sources.paths(), inputs.runs);
    return view.sidesAmong(inputs.sides, selected, paths.empty() ? inputs.sides : paths);
}

PivotPtr evaluatePivot(const Invocation& call, const Inputs& inputs, const ExploreView& view)
{
    auto pivot =
        std::make_shared<const Pivot>(pivotOf(exploredSidesOf(inputs, view), pivotQueryOf(call, inputs, view)));
    if (!pivot->fault.isEmpty())
        throw CommandError(pivot->fault);
    for (const QString& text : call.texts("name")) {
        const QString old = text.section(u'=', 0, 0);
        if (std::ranges::count(pivot->dimensions, old, &PivotDimension::harnessKey) == 0 &&
            std::ranges::count(pivot->dimensions, text.section(u'=', 1), &PivotDimension::key) == 0)
            printMessage(Tr::tr("warning: --name %1 has no effect: there is no such parameter").arg(text));
    }
    if (pivot->x.numbers.empty())
        call.warnOfNoEffect({"fit"}, Tr::tr("the values of %1 are not numbers").arg(pivot->x.key));
    std::ranges::for_each(pivot->notices, printNotice);
    return pivot;
}

} // namespace benchlens
