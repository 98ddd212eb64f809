#pragma once

#include "analysis/gate/gate.h"
#include "items/autotune_content.h"
#include "items/charts/autotune_charts.h"
#include "items/report/report.h"
#include "items/tables/runs_table.h"

#include <QJsonObject>

#include <set>

namespace benchlens {

/// What each page asks, beyond the choices that all share, and how it shows the answer.

struct RunsView {
    QString filter;
    RunGrouping grouping = RunGrouping::Automatic;
};

struct ResultsView {
    enum class Chart : std::uint8_t { Values, Scaling };

    MetricChoice metric;
    QString filter;
    Chart chart = Chart::Values;
};

struct CompareView {
    enum class Chart : std::uint8_t { Changes, Distributions, Scaling };

    MetricChoice metric;
    QString filter;
    std::set<Verdict> verdicts; ///< none: all
    bool isTree = false;
    Chart chart = Chart::Changes;
};

struct ExploreView {
    /// Automatic is the compared sides, and without any all that is open.
    enum class Source : std::uint8_t { Automatic, SelectedRuns, AllRuns };

    Source source = Source::Automatic;
    MetricChoice metric;
    QString filter;
    PivotChoices choices;
    PivotLook look;

    PivotQuery query(const MetricSettings& settings) const;
    std::vector<Side> sidesAmong(std::vector<Side> compared, const Runs& selected, std::vector<Side> paths) const;
};

struct HistoryPageView {
    enum class List : std::uint8_t { Events, Steps };

    MetricChoice metric;
    QString filter;
    bool isByDate = false;
    bool isRelative = false;
    List list = List::Events;
    QString state; ///< these four as the options of `benchlens history` take them
    QString since;
    QString variant;
    QString machine;
};

struct MachinesPageView {
    enum class Columns : std::uint8_t { ComparedSides, SelectedRuns, MachineClasses };

    QString filter;
    Columns columns = Columns::SelectedRuns;
    bool showsOnlyDifferences = true;
    bool addsThisMachine = false;
};

struct AutotuneView {
    TuningView mode = TuningView::Ops;
    QString filter;
    QString kind;
    QString backend;
    bool showsOnlyFailed = false;
    QString device;
    QString entryVersion;
    bool usesNewCacheFormat = false;
    TuningChart chart = TuningChart::Shares;
    QString timeThreshold; ///< in percent, as typed
};

struct TensorView {
    enum class Shown : std::uint8_t { Difference, First, Second };
    enum class Chart : std::uint8_t { HeatMap, Histogram };

    Shown shown = Shown::Difference;
    QString relativeTolerance; ///< as typed
    QString absoluteTolerance;
    bool suitsDtype = false;
    Chart chart = Chart::HeatMap;
};

struct CheckView {
    MetricChoice metric;
    QString filter;
    QString variant;
    int runs = GateChoices().runs;
};

struct ViewState {
    QString page = "history";
    QString benchmark;
    RunsView runs;
    ResultsView results;
    CompareView compare;
    HistoryPageView history;
    MachinesPageView machines;
    AutotuneView autotune;
    TensorView tensor;
    CheckView check;
    ExploreView explore;
    ReportChoices report;
};

/// Each section then shows what its page does.
void applyView(const ViewState& view, ReportInput& input);

QJsonObject viewJson(const ViewState& view);

/// A value that is absent or wrong leaves the default, since a view holds none of the user's work.
ViewState viewStateOf(const QJsonObject& json, int formatVersion);

} // namespace benchlens
