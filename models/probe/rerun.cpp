#include "probe/rerun.h"

#include "base/text.h"
#include "probe/harness_hookup.h"
#include "probe/measurement.h"
#include "results/measurements_builder.h"

#include <algorithm>

namespace benchlens {
namespace {

const QString filterPlaceholder = "{filter}";

class SuspectRerun
{
public:
    /// Of the suspects that are of the same suite and variant as `first`.
    SuspectRerun(const Gate& gate, const GateRow& first, const ProbeObserver& observer)
        : m_given(gate.given)
        , m_first(first)
        , m_observer(observer)
    {
        for (const GateRow& row : gate.rows) {
            if (row.needsRerun() && row.suite == first.suite && row.variant == first.variant)
                m_names.append(row.benchmark.text());
        }
        m_names.removeDuplicates();
    }

    PlacedRun run(const RerunJob& job) const
    {
        m_observer.tell(Tr::tr("Running again: %1").arg(listed(m_names)));
        PlacedRun placed{{}, m_first.suite, m_first.variant, m_first.series->track};
        // AB, then BA: a machine that drifts then favours neither.
        const bool baseGoesFirst = m_first.observations.size() % 2 == 1;
        if (!job.baseline.isEmpty() && baseGoesFirst)
            placed.base = measure(job.launch, job.baseline).run;
        const Rerun own = measure(job.launch, job.launch.command);
        if (!job.baseline.isEmpty() && !baseGoesFirst)
            placed.base = measure(job.launch, job.baseline).run;
        placed.run = own.run;
        if (!placed.base)
            placed.track = trackOf(own);
        return placed;
    }

private:
    struct Rerun {
        RunPtr run;
        MachineClass reported; ///< by the benchmarks themselves, where the run's own is the probe's
    };

    Rerun measure(Launch launch, QStringList command) const
    {
        constexpr qsizetype longestArgument = 30'000; // Linux allows 128 KiB
        const QString exact = filterOfHarness({command, launch.workingFolder}, m_names);
        const QString filter = exact.size() > longestArgument ? "." : exact;
        launch.command = command.replaceInStrings(filterPlaceholder, filter);
        launch.environment << "BENCHMARK_FILTER=" + filter << "BENCHLENS_SUITE=" + m_first.suite.text()
                           << "BENCHLENS_VARIANT=" + m_first.variant;
        Rerun made;
        Run run = MeasuredCommand(launch, m_first.suite.text(), m_observer).measure(m_observer, &made.reported);
        run.measurements = onlySuspectsIn(run.measurements);
        made.run = std::make_shared<const Run>(std::move(run));
        return made;
    }

    /// A command may ignore the filter. Its other rows have been cleared, or belong to another suite.
    Measurements onlySuspectsIn(const Measurements& reported) const
    {
        // Where the filter has left one package of several, its names no longer say which.
        QHash<Name, Name> qualified;
        for (const QString& name : m_names) {
            if (name.endsWith(u']') && name.contains(" [") && !reported.find(Name(name)))
                qualified.insert(Name(name.section(" [", 0, -2)), Name(name));
        }
        MeasurementsBuilder builder;
        builder.append(reported, qualified);
        const Measurements all = std::move(builder).finish();
        QStringList missing = m_names;
        missing.removeIf([&](const QString& name) { return all.find(Name(name)) != nullptr; });
        if (!missing.isEmpty())
            throw ProbeError(Failure::BadResults, Tr::tr("the rerun gave no result for %1").arg(listed(missing)));
        Measurements kept = all;
        kept.keepBenchmarks([this](Name name) { return m_names.contains(name.text()); });
        return kept;
    }

    int trackOf(const Rerun& rerun) const
    {
        const History& history = *m_given.history;
        if (history.trackOf(*m_first.series).machineClass.isUnknown())
            return m_first.series->track;
        const RunPlacer placer(history, m_given.baseline.commit);
        for (const MachineClass& machine : {rerun.reported, machineClassOf(*rerun.run)}) {
            if (const int track = placer.trackOf(m_first.suite, m_first.variant, machine); track >= 0)
                return track;
        }
        throw ProbeError(
            Failure::BadResults,
            Tr::tr("the history has no run of this machine's class, so a rerun here cannot be judged; give "
                   "the base's command too"));
    }

    const GateCase& m_given;
    const GateRow& m_first;
    const ProbeObserver& m_observer;
    QStringList m_names;
};

qsizetype observationCount(const Gate& gate)
{
    qsizetype count = 0;
    for (const GateRow& row : gate.rows)
        count += row.isJudged() ? std::ssize(row.observations) : 0;
    return count;
}

} // namespace

void requireSafePlaceholders(const QStringList& command)
{
    static const QRegularExpression alone(R"(^(-[\w-]+=)?\{filter\}$)");
    for (qsizetype i = 0; i < command.size(); ++i) {
        const bool isScript = i == 0 || (command[i - 1] == "-c" && command.front().endsWith("sh"));
        if (command[i].contains(filterPlaceholder) && (isScript || !command[i].contains(alone)))
            throw ProbeError(
                Failure::Setup,
                Tr::tr("{filter} must be a whole argument, or an option's value as in --filter={filter}; in "
                       "a shell line, write \"$BENCHMARK_FILTER\""));
    }
}

Gate rerunSuspects(Gate gate, const RerunJob& job, const ProbeObserver& observer)
{
    while (gate.outcome == CheckOutcome::Rerun) {
        GateCase more = gate.given;
        const GateRow& first = *std::ranges::find_if(gate.rows, &GateRow::needsRerun);
        more.runs.push_back(SuspectRerun(gate, first, observer).run(job));
        Gate next = judgeChange(std::move(more));
        if (next.outcome == CheckOutcome::Rerun && observationCount(next) == observationCount(gate))
            throw ProbeError(Failure::BadResults, Tr::tr("the rerun gave no value of %1 that can be judged for %2")
                                                      .arg(first.metric.text(), first.benchmark.text()));
        gate = std::move(next);
    }
    return gate;
}

} // namespace benchlens
