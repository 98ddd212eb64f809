#pragma once

#include "analysis/metric_settings.h"
#include "workspace/history_choices.h"
#include "workspace/workspace.h"

namespace benchlens {

/// What the user has chosen, shared by all pages: the runs in view, the sides to compare, and how.
/// Runs are held by id, so a choice follows a run that is renamed or read again, and loses one that is removed.
class Selection : public QObject
{
    Q_OBJECT

public:
    explicit Selection(const Workspace& workspace);

    /// The selected runs, or else the first that is open.
    Runs runs() const;
    void selectRuns(const Runs& runs);

    /// The benchmark that was last selected on any page.
    Name benchmark() const { return m_benchmark; }
    void selectBenchmark(Name benchmark) { m_benchmark = benchmark; }

    /// The baseline first.
    const std::vector<Side>& sides() const { return m_sides; }
    void setSides(std::vector<Side> sides);
    /// Replaces the side at `place`, or adds one if `place` is past the end.
    void setSide(size_t place, Side side);
    void removeSide(size_t place);
    /// Makes the first other side the baseline.
    void swapSides();

    const MetricSettings& metricSettings() const { return m_metricSettings; }
    void setMetricSettings(const MetricSettings& settings);

    const HistoryChoices& historyChoices() const { return m_historyChoices; }
    void setHistoryChoices(HistoryChoices choices);

    Secrets secrets() const { return m_secrets; }
    void setSecrets(Secrets secrets);

signals:
    void runsChanged();
    void sidesChanged();
    void metricSettingsChanged();
    void historyChoicesChanged();
    void secretsChanged();

private:
    void followWorkspace();

    const Workspace& m_workspace;
    Runs m_runs;
    Runs m_runsInView;
    Name m_benchmark;
    std::vector<Side> m_sides;
    MetricSettings m_metricSettings;
    HistoryChoices m_historyChoices;
    Secrets m_secrets = Secrets::Masked;
};

QStringList runIds(const Runs& runs);

/// The runs as one side, named after what they have in common.
Side sideOf(const Runs& runs);

} // namespace benchlens
