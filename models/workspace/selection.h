#pragma once

#include "analysis/metric_settings.h"
#include "query/queries.h"
#include "query/run_groups.h"
#include "workspace/workspace.h"

namespace benchlens {

/// What the user has chosen, shared by all pages: the runs in view, the sides to compare, and how.
/// Runs are held by origin, so a choice follows a run that is renamed, read again or away for a while.
class Selection : public QObject
{
    Q_OBJECT

public:
    explicit Selection(Workspace& workspace);

    Workspace& workspace() const { return m_workspace; }

    /// The selected runs, or else the first that is open.
    Runs runs() const;
    const Runs& chosenRuns() const { return m_runs; }
    void selectRuns(const Runs& runs);

    /// The benchmark that was last selected on any page.
    Name benchmark() const { return m_benchmark; }
    void selectBenchmark(Name benchmark) { m_benchmark = benchmark; }

    /// The baseline first.
    const std::vector<Side>& sides() const { return m_sides; }
    /// Also with the runs whose files are gone or half written, and may come back.
    const std::vector<Side>& chosenSides() const { return m_chosenSides; }
    void setSides(std::vector<Side> sides);
    /// With their colours, and without those that have no run.
    void restoreSides(std::vector<Side> sides);
    /// The side that had the colour gets the old one.
    void setColour(size_t place, int colour);
    /// Replaces the side at `place`, or adds one if `place` is past the end.
    void setSide(size_t place, Side side);
    void removeSide(size_t place);
    /// The side at `place` and the baseline change places.
    void swapSides(size_t place = 1);

    const MetricSettings& metricSettings() const { return m_choices.metrics; }
    void setMetricSettings(const MetricSettings& settings);

    const CompareChoices& compareChoices() const { return m_choices.comparing; }
    void setCompareChoices(CompareChoices choices);

    const HistoryChoices& historyChoices() const { return m_choices.history; }
    void setHistoryChoices(HistoryChoices choices);

    const Annotations& annotations() const { return m_choices.annotations; }
    void setAnnotations(Annotations annotations);
    void setChartStyles(const ChartStyles& styles);
    const SharedChoices& choices() const { return m_choices; }
    void setChoices(const SharedChoices& choices);

    Secrets secrets() const { return m_secrets; }
    void setSecrets(Secrets secrets);

signals:
    void runsChanged();
    void sidesChanged();
    /// By the user, rather than by runs that came or went.
    void sidesChosen();
    void metricSettingsChanged();
    void compareChoicesChanged();
    void historyChoicesChanged();
    void annotationsChanged();
    void chartStylesChanged();
    void secretsChanged();

private:
    void showRuns(const Runs& runs);
    /// Calls `choose` once the sides' runs are read, with those in the place of the listed ones.
    void whenRead(std::vector<Side> sides, const std::function<void(std::vector<Side>)>& choose);
    void followWorkspace();

    Workspace& m_workspace;
    QStringList m_selectedIds;
    Runs m_runs;
    Runs m_runsInView;
    Name m_benchmark;
    std::vector<Side> m_sides;
    std::vector<Side> m_chosenSides;
    SharedChoices m_choices;
    Secrets m_secrets = Secrets::Masked;
};

} // namespace benchlens
