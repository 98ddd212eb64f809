#include "analysis/pivot/observations.h"

#include "analysis/conventions.h"
#include "analysis/history/timeline.h"
#include "analysis/history/variants.h"
#include "analysis/machines/machine_class.h"
#include "base/text.h"
#include "results/experiment.h"

#include <QSet>

#include <algorithm>

namespace benchlens {
namespace {

const QStringList fixedKeys = {"side",    "suite",   "family", "benchmark", "metric", "unit",
                               "machine", "variant", "commit", "run",       "none"};

/// Sizes count in 1024s: Google Benchmark once wrote 8192 as "8k", and Go's benchmarks write "8kB".
std::optional<double> numberIn(const QString& text)
{
    static const QRegularExpression suffix("(?<=\\d)([kKMG]?)i?B?$");
    bool isNumber = false;
    if (const double plain = text.toDouble(&isNumber); isNumber)
        return std::isfinite(plain) ? std::optional(plain) : std::nullopt;
    const QRegularExpressionMatch match = suffix.match(text);
    const qsizetype power = match.capturedLength(1) == 0 ? 0 : QString("KMG").indexOf(match.captured(1).toUpper()) + 1;
    const double number = text.chopped(match.capturedLength()).toDouble(&isNumber) * std::pow(1024, power);
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

/// "com.example.Sort.quick" beside "com.example.Sort.merge" is "quick".
void dropSharedPackage(Coordinate& names)
{
    static const QRegularExpression package(R"(^([A-Za-z_]\w*\.)+(?=[A-Za-z]))");
    QString shared = names.values.size() < 2 ? QString() : package.match(names.values.front()).captured();
    for (const QString& name : std::as_const(names.values)) {
        while (!name.startsWith(shared))
            shared.truncate(shared.chopped(1).lastIndexOf(u'.') + 1);
    }
    names.numbers.clear();
    names.fullValues = names.values;
    for (QString& name : shared.isEmpty() ? std::span<QString>() : std::span(names.values))
        name.remove(0, shared.size());
}

QStringList keysPlacedBy(const PivotChoices& choices)
{
    return QStringList(choices.x) + choices.series + choices.panels + choices.pooled + choices.filters.keys();
}

/// By value, with -1 first.
std::vector<bool> keptValues(const Coordinate& coordinate, const QStringList& wanted)
{
    std::vector<bool> kept(coordinate.values.size() + 1);
    for (const QString& text : wanted) {
        bool isKnown = false;
        for (int value = 0; value < coordinate.values.size(); ++value) {
            if (coordinate.isCalled(value, text))
                isKnown = kept[value + 1] = true;
        }
        if (!isKnown)
            throw PivotFault{
                Tr::tr("%1 has no value '%2'; it has: %3").arg(coordinate.key, text, listed(coordinate.values, 20))};
    }
    return kept;
}

/// The oldest first. Files and folders stand for commits only where their names count up.
std::vector<TimelineCommit> commitsOf(const Runs& runs)
{
    if (std::ranges::all_of(runs, [](const RunPtr& run) { return run->commit.id.isEmpty(); })) {
        QSet<QString> names;
        for (const RunPtr& run : runs)
            names.insert(run->commitOrFolder());
        static const QRegularExpression repetition(R"(^(rep|run|round|trial|sample)[^a-z]*\d)");
        if (names.size() < 4 || !lookLikeSequence(names.values()) || names.begin()->contains(repetition))
            return {{.runs = runs}};
    }
    Timeline timeline = timelineOf(runs);
    if (!timeline.withoutCommit.empty())
        timeline.commits.insert(timeline.commits.begin(), {.runs = timeline.withoutCommit});
    return timeline.commits;
}

} // namespace

Unit baseUnitOf(Unit unit)
{
    for (const Unit base : {Unit::seconds(), Unit::bytes(), Unit::perSecond(), Unit::bytesPerSecond()}) {
        if (unit.dimension == base.dimension && factorBetween(unit, base))
            return base;
    }
    return unit;
}

bool Coordinate::isCalled(int value, const QString& text) const
{
    return values[value] == text || (!fullValues.isEmpty() && fullValues[value] == text) ||
           (key == "commit" && values[value] == shortCommit(text));
}

Observations::Observations(const std::vector<Side>& sides, const PivotQuery& query, Pivot& described)
{
    addRuns(sides, described);
    addSettings(query.choices);
    observe(chosenRuns(query.choices, described), query, described);
    described.dimensions.assign(m_coordinates.begin(), m_coordinates.end());
    if (all.empty())
        throw PivotFault{!query.names.typed().isEmpty() ? Tr::tr("no benchmark matches the filter")
                                                        : Tr::tr("no benchmark here has that metric")};
    for (const auto& [key, wanted] : query.choices.filters.asKeyValueRange()) {
        const Coordinate& coordinate = get(key);
        const std::vector<bool> kept = keptValues(coordinate, wanted);
        std::erase_if(all, [&](const PivotObservation& each) { return !kept[coordinate.of(each) + 1]; });
        described.scope.append(coordinate.key + u'=' + listed(wanted));
    }
    if (all.empty())
        throw PivotFault{Tr::tr("nothing was measured with %1").arg(described.scope.join(", "))};
}

const Coordinate* Observations::find(const QString& key) const
{
    auto found = std::ranges::find(m_coordinates, key, &Coordinate::key);
    if (found == m_coordinates.end() && !key.isEmpty())
        found = std::ranges::find(m_coordinates, key, &Coordinate::harnessKey);
    return found == m_coordinates.end() ? nullptr : &*found;
}

const Coordinate& Observations::get(const QString& key) const
{
    if (const Coordinate* found = find(key))
        return *found;
    QStringList keys;
    for (const Coordinate& each : m_coordinates) {
        if (each.isParameter || fixedKeys.contains(each.key))
            keys.insert(each.isParameter ? 0 : keys.size(), each.key);
    }
    throw PivotFault{
        Tr::tr("there is no dimension '%1'; there are %2, and the keys of settings").arg(key, listed(keys, 60))};
}

Coordinate& Observations::add(const QString& key, PivotObservation::Source source, const QStringList& texts,
                              const QStringList& order)
{
    Coordinate& made = m_coordinates.emplace_back(Coordinate{{key, order.isEmpty() ? texts : order}, source});
    QStringList& values = made.values;
    values.removeDuplicates();
    values.removeAll(QString());
    if (order.isEmpty() &&
        std::ranges::all_of(values, [](const QString& text) { return numberIn(text).has_value(); })) {
        std::vector<std::pair<double, QString>> numbered;
        for (const QString& text : std::exchange(values, {}))
            numbered.emplace_back(numberIn(text).value_or(0), text);
        std::ranges::sort(numbered);
        for (const auto& [number, text] : numbered) {
            made.numbers.push_back(number);
            values.append(text);
        }
    } else if (order.isEmpty()) {
        std::ranges::sort(values, naturalLess);
    }
    QHash<QString, int> places;
    for (const QString& value : std::as_const(values))
        places.insert(value, static_cast<int>(places.size()));
    for (const QString& text : texts)
        made.valueBySource.push_back(places.value(text, -1));
    return made;
}

void Observations::addRuns(const std::vector<Side>& sides, Pivot& described)
{
    ConventionAlignment conventions(runsOf(sides));
    QStringList names;
    QStringList sideOfRun;
    QStringList commitOfRun;
    QStringList variantOfRun;
    for (const Side& side : sides) {
        names.append(names.contains(side.name) ? side.name + " #" + asText(names.size() + 1) : side.name);
        const std::vector<TimelineCommit> commits = commitsOf(conventions.aligned(withoutCopies(side.runs)));
        std::vector<Runs> byCommit(commits.size());
        std::ranges::transform(commits, byCommit.begin(), &TimelineCommit::runs);
        const Variants variants = findVariants(byCommit);
        const auto newest = std::ranges::find_if(commits.rbegin(), commits.rend(), &TimelineCommit::formsSteps);
        for (const TimelineCommit& commit : commits) {
            for (const RunPtr& run : commit.runs) {
                m_runs.push_back(run);
                m_isNewest.push_back(&commit == (newest == commits.rend() ? &commits.back() : &*newest));
                sideOfRun.append(names.back());
                commitOfRun.append(commit.label());
                const int variant = variants.ofRun.value(run.get(), -1);
                variantOfRun.append(variant < 0 ? run->variant() : variants.all[variant].name);
            }
        }
    }
    if (!conventions.notice().isEmpty())
        described.notices.push_back({Notice::Kind::Warning, conventions.notice()});

    if (const QString experiment = sharedSettingOf(m_runs, experimentNameKey); !experiment.isEmpty())
        described.scope.append(experiment);

    const auto shorten = [](Coordinate& coordinate) {
        coordinate.fullValues = coordinate.values;
        coordinate.values = shortSideNames(coordinate.values);
    };
    shorten(add("side", PivotObservation::OfRun, sideOfRun, names));
    shorten(add("variant", PivotObservation::OfRun, variantOfRun));
    const MachineGroups machines = groupByMachine(m_runs);
    QStringList machineOfRun;
    QStringList suiteOfRun;
    QStringList nameOfRun;
    for (size_t run = 0; run < m_runs.size(); ++run) {
        const int machine = machines.classOfRun[run];
        machineOfRun.append(machines.classes[machine].isUnknown() ? QString() : machines.labels[machine]);
        suiteOfRun.append(m_runs[run]->suite.text());
        nameOfRun.append(m_runs[run]->name);
    }
    add("machine", PivotObservation::OfRun, machineOfRun);
    add("suite", PivotObservation::OfRun, suiteOfRun);
    add("commit", PivotObservation::OfRun, commitOfRun, commitOfRun);
    shorten(add("run", PivotObservation::OfRun, nameOfRun));
}

void Observations::addSettings(const PivotChoices& choices)
{
    // One that differs from run to run, such as the load, is not worth offering.
    constexpr qsizetype mostOffered = 50;
    QHash<Name, QSet<QString>> valuesByKey;
    for (const RunPtr& run : m_runs) {
        for (const Setting& setting : run->configuration.settings()) {
            if (QSet<QString>& values = valuesByKey[setting.key]; values.size() <= mostOffered)
                values.insert(setting.value);
        }
    }
    const QStringList asked = keysPlacedBy(choices);
    QList<Name> keys = valuesByKey.keys();
    std::ranges::sort(keys, {}, &Name::text);
    for (const Name key : std::as_const(keys)) {
        if (const qsizetype count = valuesByKey[key].size();
            (count < 2 || count > mostOffered) && !asked.contains(key.text()))
            continue;
        QHash<QString, QString> shown; // masking is slow
        QStringList texts;
        for (const RunPtr& run : m_runs) {
            const Setting* setting = run->configuration.find(key);
            if (setting && !shown.contains(setting->value))
                shown.insert(setting->value, setting->display(Secrets::Masked));
            texts.append(setting ? shown[setting->value] : QString());
        }
        Coordinate& added = add(key.text(), PivotObservation::OfRun, texts);
        // What a sweep varies is a parameter like those in benchmarks' names.
        if (added.key.startsWith(sweepPrefix)) {
            added.isParameter = true;
            added.harnessKey = added.key;
            if (const QString name = added.key.section(u'.', 1); !fixedKeys.contains(name))
                added.key = name;
        }
    }
}

std::vector<int> Observations::chosenRuns(const PivotChoices& choices, Pivot& described) const
{
    const bool takesNewest = !keysPlacedBy(choices).contains("commit") && !keysPlacedBy(choices).contains("run");
    const Coordinate& commit = get("commit");
    std::vector<int> runs;
    QStringList commits;
    for (int run = 0; run < std::ssize(m_runs); ++run) {
        if (!takesNewest || m_isNewest[run]) {
            runs.push_back(run);
            commits.append(commit.values.value(commit.valueBySource[run]));
        }
    }
    if (runs.size() < m_runs.size()) {
        commits.removeDuplicates();
        commits.removeAll(QString());
        described.scope.append(Tr::tr("at %1").arg(listed(commits)));
        described.notices.push_back(
            {.text = Tr::tr("Only the newest commit is shown: %1, of %2. To see the others, put commit on an axis.")
                         .arg(listed(commits), asText(commit.values.size()))});
    }
    return runs;
}

void Observations::observe(const std::vector<int>& runs, const PivotQuery& query, Pivot& described)
{
    const bool takesAll = query.metric.kind == MetricChoice::Kind::Primary && query.metric.further.empty() &&
                          keysPlacedBy(query.choices).contains("metric");
    QHash<Name, int> numberOfName; // -1 for those that the filter leaves out
    std::vector<PivotObservation> firstMentions;
    QSet<Name> seenMetrics;
    QHash<std::pair<Name, Name>, int> numberOfMetric;
    QStringList metrics;
    QStringList units;
    const auto numberOf = [&](const Metric& metric, Unit unit) {
        const int number = numberOfMetric.value({metric.name, unit.label}, static_cast<int>(metrics.size()));
        if (number == metrics.size()) {
            numberOfMetric.insert({metric.name, unit.label}, number);
            metrics.append(metric.name.text());
            units.append(baseUnitOf(unit).describe());
        }
        return number;
    };
    const auto nameNumberOf = [&](const Benchmark& benchmark, int run) {
        if (!numberOfName.contains(benchmark.name)) {
            const bool isChosen = query.names.isIn(benchmark.name.text());
            numberOfName.insert(benchmark.name, isChosen ? static_cast<int>(firstMentions.size()) : -1);
            if (isChosen)
                firstMentions.push_back({{run}, &benchmark, nullptr});
        }
        return numberOfName[benchmark.name];
    };
    for (const int run : runs) {
        const Measurements& measurements = m_runs[run]->measurements;
        for (const Benchmark& benchmark : measurements.benchmarks()) {
            const int name = nameNumberOf(benchmark, run);
            if (name < 0)
                continue;
            // A failure has no metric, so it stands with the first.
            if (benchmark.metricCount == 0 && !measurements.detail(benchmark).error.isEmpty())
                all.push_back({{run, name, 0}, &benchmark, nullptr});
            const Metric* primary = measurements.primary(benchmark);
            for (const Metric& metric : measurements.metrics(benchmark)) {
                if (!seenMetrics.contains(metric.name))
                    described.metrics.push_back(*seenMetrics.insert(metric.name));
                if (takesAll || query.metric.admits(metric.name, &metric == primary))
                    all.push_back(
                        {{run, name, numberOf(metric, measurements.meaning(metric).unit)}, &benchmark, &metric});
            }
        }
    }
    if (metrics.isEmpty())
        all.clear();
    addNameCoordinates(firstMentions, query.choices);
    add("metric", PivotObservation::OfMetric, metrics, metrics);
    add("unit", PivotObservation::OfMetric, units, units);
}

void Observations::addNameCoordinates(const std::vector<PivotObservation>& firstMentions, const PivotChoices& choices)
{
    constexpr qsizetype mostParameters = 200; // each takes a text for every name
    QStringList names;
    QStringList families;
    QStringList keys;
    QHash<QString, QString> harnessKeys;
    QHash<QString, QStringList> valuesByKey;
    for (const PivotObservation& each : firstMentions) {
        const Measurements& measurements = runOf(each).measurements;
        const QString& name = each.benchmark->name.text();
        const bool isParsed = measurements.nameParser() || measurements.detail(*each.benchmark).member;
        const FamilyMember member = isParsed ? measurements.memberOf(*each.benchmark) : memberByNumbers(name);
        for (const auto& [harnessKey, value] : member.parameters) {
            QString key = choices.parameterNames.value(harnessKey, harnessKey);
            if (fixedKeys.contains(key))
                key.prepend("parameter.");
            if (!harnessKeys.contains(key) && keys.size() < mostParameters) {
                keys.append(key);
                harnessKeys.insert(key, harnessKey);
                valuesByKey.insert(key, QStringList(std::ssize(firstMentions)));
            }
            if (harnessKeys.contains(key))
                valuesByKey[key][names.size()] = value;
        }
        names.append(name);
        families.append(member.family);
    }
    dropSharedPackage(add("family", PivotObservation::OfBenchmark, families));
    dropSharedPackage(add("benchmark", PivotObservation::OfBenchmark, names));
    for (const QString& key : std::as_const(keys)) {
        Coordinate& parameter = add(key, PivotObservation::OfBenchmark, valuesByKey[key]);
        parameter.isParameter = true;
        parameter.harnessKey = harnessKeys[key];
    }
}

} // namespace benchlens
