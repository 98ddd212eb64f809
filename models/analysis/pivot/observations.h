#pragma once

#include "analysis/pivot/pivot.h"

#include <deque>

namespace benchlens {

/// One metric of one benchmark in one run.
struct PivotObservation {
    enum Source : std::uint8_t { OfRun, OfBenchmark, OfMetric };

    std::array<int, 3> sources; ///< its run, benchmark name and metric, each as a number
    const Benchmark* benchmark;
    const Metric* metric; ///< null for a benchmark that only failed
};

/// A dimension, and where each observation lies along it.
struct Coordinate : PivotDimension {
    PivotObservation::Source source = PivotObservation::OfRun;
    std::vector<int> valueBySource;
    QStringList fullValues; ///< where `values` are shortened

    /// -1 where it has none.
    int of(const PivotObservation& observation) const { return valueBySource[observation.sources.at(source)]; }
    bool isCalled(int value, const QString& text) const;
};

/// What the sides measured, as far as the query's filters keep it. Throws PivotFault.
class Observations
{
public:
    Observations(const std::vector<Side>& sides, const PivotQuery& query, Pivot& described);

    std::vector<PivotObservation> all;

    const std::deque<Coordinate>& coordinates() const { return m_coordinates; }
    const Coordinate* find(const QString& key) const;
    /// The fault names the keys that there are.
    const Coordinate& get(const QString& key) const;
    const Run& runOf(const PivotObservation& observation) const { return *m_runs[observation.sources.front()]; }

private:
    void addRuns(const std::vector<Side>& sides, Pivot& described);
    void addSettings(const PivotChoices& choices);
    std::vector<int> chosenRuns(const PivotChoices& choices, Pivot& described) const;
    void observe(const std::vector<int>& runs, const PivotQuery& query, Pivot& described);
    void addNameCoordinates(const std::vector<PivotObservation>& firstMentions, const PivotChoices& choices);
    /// An empty text is no value. Without `order`, the values are sorted.
    Coordinate& add(const QString& key, PivotObservation::Source source, const QStringList& texts,
                    const QStringList& order = {});

    Runs m_runs;
    std::vector<bool> m_isNewest; ///< of its side's commits, by run
    std::deque<Coordinate> m_coordinates;
};

struct PivotFault {
    QString text;
};

/// Seconds, bytes, and those per second; or else the unit itself.
Unit baseUnitOf(Unit unit);

} // namespace benchlens
