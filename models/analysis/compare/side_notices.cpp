#include "analysis/compare/side_notices.h"

#include "analysis/history/variants.h"
#include "analysis/machines/configuration_diff.h"
#include "analysis/machines/impact.h"
#include "analysis/machines/machine_class.h"
#include "base/text.h"

#include <QSet>

#include <algorithm>

namespace benchlens {
namespace {

void addMachineNotices(std::vector<Notice>& notices, const Comparison& comparison)
{
    const std::array sides = {comparison.base, comparison.other};
    std::vector<ConfigurationField> fields = diffConfigurations(sides);
    const auto others = std::ranges::stable_partition(fields, &ConfigurationField::isVaried);
    const std::span subject(fields.begin(), others.begin());
    if (const QString differences = weightyDifferences(subject); !differences.isEmpty())
        notices.push_back({.text = Tr::tr("The experiment varies: %1.").arg(differences)});
    if (const QString differences = weightyDifferences(others); !differences.isEmpty())
        notices.push_back(
            {Notice::Kind::Machines, Tr::tr("The sides differ in what may affect timings: %1.").arg(differences)});

    QStringList unrecorded;
    for (const Side& side : sides) {
        if (std::ranges::all_of(side.runs, [](const RunPtr& run) { return machineClassOf(*run).isUnknown(); }))
            unrecorded.append(side.name);
    }
    if (!unrecorded.isEmpty()) {
        const QString reason = unrecorded.size() == 2
                                   ? Tr::tr("neither side records its hardware")
                                   : Tr::tr("%1 does not record its hardware").arg(unrecorded.front());
        notices.push_back({.text = Tr::tr("The machines could not be checked: %1.").arg(reason)});
    }
}

double loadOf(const Run& run)
{
    const Setting* recorded = run.configuration.find(Name("host.load"));
    return recorded ? recorded->items(Secrets::Shown).value(0).toDouble() : 0;
}

/// The highest load before a run beyond one program's, for each core; 0 where that is not recorded.
double loadPerCore(const Side& side)
{
    double highest = 0;
    for (const RunPtr& run : side.runs) {
        const double cores = run->configuration.text("cpu.cores").toDouble();
        highest = cores > 0 ? std::max(highest, (loadOf(*run) - 1) / cores) : highest;
    }
    return highest;
}

void addMixtureWarnings(std::vector<Notice>& notices, const Side& side)
{
    const auto warnOfMix = [&](const char* text, const QStringList& values) {
        if (values.size() > 1)
            notices.push_back({Notice::Kind::Warning, Tr::tr(text).arg(side.name, listed(values))});
    };
    warnOfMix(QT_TRANSLATE_NOOP("Tr", "%1 mixes commits: %2."),
              distinctValues(side.runs, [](const Run& run) { return shortCommit(run.commit.id); }));
    warnOfMix(QT_TRANSLATE_NOOP("Tr", "%1 mixes build modes: %2."),
              distinctValues(side.runs, [](const Run& run) { return run.configuration.text("build.mode"); }));
    // A side of many commits has its warning, and a folder for each.
    if (distinctValues(side.runs, [](const Run& run) { return run.commit.id; }).size() < 2) {
        if (const Variants variants = findVariants({&side.runs, 1});
            variants.basis != QStringList{"build.mode"} && variants.basis != QStringList{variantKey})
            warnOfMix(QT_TRANSLATE_NOOP("Tr", "%1 mixes variants: %2."), variants.names());
    }
}

void addSideWarnings(std::vector<Notice>& notices, const Side& side, const Side& opposite)
{
    addMixtureWarnings(notices, side);
    const MachineGroups machines = groupByMachine(side.runs);
    if (std::ranges::count(machines.classes, false, &MachineClass::isUnknown) > 1)
        notices.push_back({Notice::Kind::Warning,
                           Tr::tr("%1 mixes machine classes: %2.").arg(side.name, machines.labels.join("; "))});

    // The load still holds the build and the suite before, which may use every core. Both sides have those.
    if (const double share = loadPerCore(side); share > 1 || share > loadPerCore(opposite) + 0.5) {
        const double load = loadOf(*std::ranges::max(side.runs, {}, [](const RunPtr& run) { return loadOf(*run); }));
        notices.push_back(
            {Notice::Kind::Warning,
             Tr::tr("%1 ran on a busy machine, at a load of %2.").arg(side.name, QString::number(load, 'g', 3))});
    }

    const QStringList debugSigns = distinctValues(side.runs, debugSignOf);
    if (!debugSigns.isEmpty())
        notices.push_back(
            {Notice::Kind::Warning, Tr::tr("%1 is a debug build: %2.").arg(side.name, debugSigns.front())});
}

} // namespace

std::vector<Notice> mixtureWarnings(const Side& side)
{
    std::vector<Notice> notices;
    addMixtureWarnings(notices, side);
    return notices;
}

std::optional<Notice> differingTexts(std::span<const PooledBenchmark> base, std::span<const PooledBenchmark> other)
{
    QHash<Name, QString> firstValues;
    QSet<Name> varying; // within a side, and so no settings
    for (const std::span side : {base, other}) {
        firstValues.clear();
        for (const PooledBenchmark& benchmark : side) {
            for (const auto& [key, value] : benchmark.detail.attributes) {
                if (firstValues.value(key, value) != value)
                    varying.insert(key);
                firstValues.insert(key, value);
            }
        }
    }
    QHash<std::pair<Name, Name>, QString> inBase;
    for (const PooledBenchmark& benchmark : base) {
        for (const auto& [key, value] : benchmark.detail.attributes)
            inBase.insert({benchmark.name, key}, value);
    }
    QSet<Name> named;
    QStringList changes;
    for (const PooledBenchmark& benchmark : other) {
        for (const auto& [key, value] : benchmark.detail.attributes) {
            const QString before = inBase.value({benchmark.name, key}, value);
            if (before == value || named.contains(key) || (describesSetup(key) && !varying.contains(key)))
                continue;
            const auto shown = [name = named.insert(key)->text()](const QString& text) {
                return elidedMiddle(masked(name, text, Secrets::Masked), 40);
            };
            changes.append(
                Tr::tr("%1 (%2 → %3 in %4)").arg(key.text(), shown(before), shown(value), benchmark.name.text()));
        }
    }
    return changes.isEmpty() ? std::nullopt
                             : std::optional(Notice{.text = Tr::tr("Texts differ: %1.").arg(listed(changes))});
}

std::vector<Notice> sideNotices(const Comparison& comparison, bool isPairing)
{
    std::vector<Notice> notices;
    const bool isOneSide = comparison.base.runs == comparison.other.runs;
    if (!isOneSide)
        addMachineNotices(notices, comparison);
    addSideWarnings(notices, comparison.base, comparison.other);
    if (!isOneSide)
        addSideWarnings(notices, comparison.other, comparison.base);

    const auto suiteOf = [](const Run& run) { return run.suite.text(); };
    const QStringList baseSuites = distinctValues(comparison.base.runs, suiteOf);
    const QStringList otherSuites = distinctValues(comparison.other.runs, suiteOf);
    const auto isShared = [&](const QString& suite) { return otherSuites.contains(suite); };
    if (!baseSuites.isEmpty() && !otherSuites.isEmpty() && std::ranges::none_of(baseSuites, isShared))
        notices.push_back(
            {.text = Tr::tr("The suites differ: %1 against %2.").arg(listed(otherSuites), listed(baseSuites))});

    QSet<QString> baseIds;
    for (const RunPtr& run : comparison.base.runs)
        baseIds.insert(originKey(*run));
    const auto isInBase = [&](const RunPtr& run) { return baseIds.contains(originKey(*run)); };
    if (!isPairing && std::ranges::any_of(comparison.other.runs, isInBase))
        notices.push_back({Notice::Kind::Warning, Tr::tr("The sides have runs in common.")});

    const auto sharesProcess = [](const ComparisonRow& row) {
        const auto repeats = [](const PooledMetric& pool) { return pool.count > std::ssize(pool.runMedians); };
        return row.q && row.test != Test::History && row.basis == Basis::Samples &&
               (repeats(row.base) || repeats(row.other));
    };
    if (std::ranges::any_of(comparison.rows, sharesProcess))
        notices.push_back({.text = Tr::tr("The tests cover only the noise within a process. Three or more runs a side "
                                          "also cover the noise between processes.")});
    std::ranges::stable_sort(notices, std::greater(), &Notice::kind);
    return notices;
}

} // namespace benchlens
