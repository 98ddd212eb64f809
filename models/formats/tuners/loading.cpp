#include "formats/tuners/loading.h"

#include "base/text.h"
#include "formats/tuners/tunable_op_loading.h"
#include "formats/tuners/tuners.h"
#include "formats/xla/xla_tuner.h"

#include <QSet>

#include <algorithm>

namespace benchlens {
namespace {

std::optional<Problem> unloadableAmong(const Runs& runs)
{
    for (const RunPtr& run : runs) {
        const Tuner* tuner = run->tuning->tuner;
        if (tuner != &xlaTuner() && tuner != &tunableOpTuner())
            return Problem{.path = run->name,
                           .cause = Tr::tr("is a file of %1; only those of XLA and TunableOp are checked and merged")
                                        .arg(tuner->name())};
        if (tuner != runs.front()->tuning->tuner)
            return Problem{.path = run->name,
                           .cause = Tr::tr("is a file of %1, and %2 is one of %3")
                                        .arg(tuner->name(), runs.front()->name, runs.front()->tuning->tuner->name())};
    }
    return {};
}

void countHits(LoadOutcome& outcome, const Runs& runs, const LoadTarget& target)
{
    const auto keyOf = [](const TunedOp& op) { return op.hlo + op.instruction; };
    const auto fits = [&](const TunedOp& op) {
        return (target.device.isEmpty() || op.device.text() == target.device) &&
               (op.entryVersion == 0 || op.entryVersion == target.entryVersion.value_or(op.entryVersion));
    };
    int hits = 0;
    int total = 0;
    QSet<QString> usable;
    for (const RunPtr& run : runs) {
        const bool isRefused = std::ranges::any_of(
            outcome.faults, [&](const LoadFault& fault) { return fault.isRefused && fault.file == run->name; });
        for (const TunedOp& op : run->tuning->ops) {
            ++total;
            if (!isRefused && fits(op)) {
                ++hits;
                usable.insert(keyOf(op));
            }
        }
    }
    outcome.hits = hits;
    outcome.misses = total - hits;
    outcome.summary += u'\n' + Tr::tr("%1 will hit, and %2 will miss.")
                                   .arg(counted(hits, Tr::tr("entry"), Tr::tr("entries")),
                                        counted(total - hits, Tr::tr("entry"), Tr::tr("entries")));
    if (!target.like)
        return;
    const std::vector<TunedOp>& wanted = target.like->tuning->ops;
    const auto covered =
        std::ranges::count_if(wanted, [&](const TunedOp& op) { return fits(op) && usable.contains(keyOf(op)); });
    outcome.coveredOps = static_cast<int>(covered);
    outcome.summary +=
        u' ' + Tr::tr("They cover %1 of the %2 in %3.")
                   .arg(asText(covered), counted(std::ranges::count_if(wanted, fits), Tr::tr("op"), Tr::tr("ops")),
                        target.like->name);
}

} // namespace

bool areTunableOpFiles(const Runs& runs)
{
    return !runs.empty() && runs.front()->tuning->tuner == &tunableOpTuner();
}

std::optional<Problem> completeTarget(LoadTarget& target)
{
    if (!target.like)
        return {};
    const auto problem = [&](const QString& cause) { return Problem{.path = target.like->name, .cause = cause}; };
    QStringList devices;
    QSet<int> versions;
    for (const TunedOp& op : target.like->tuning->ops) {
        if (target.device.isEmpty() || op.device.text() == target.device) {
            devices.append(op.device.text());
            versions.insert(op.entryVersion);
        }
    }
    devices.removeDuplicates();
    versions.remove(0);
    if (target.like->tuning->kind != Tuning::Kind::Results)
        return problem(Tr::tr("is no dump, and only a dump names its device and entry version"));
    if (devices.size() > 1 || (versions.size() > 1 && !target.entryVersion))
        return problem(Tr::tr("is for several devices or entry versions, so name one too: %1").arg(devices.join("; ")));
    target.device = devices.value(0, target.device);
    if (!target.entryVersion && !versions.isEmpty())
        target.entryVersion = *versions.begin();
    return {};
}

OrProblem<LoadOutcome> checkLoading(const Runs& runs, const LoadTarget& target, std::vector<LoadFault> known)
{
    Runs all = runs;
    if (target.like)
        all.push_back(target.like);
    if (const std::optional<Problem> problem = unloadableAmong(all))
        return *problem;
    LoadOutcome outcome;
    const bool isTunableOp = areTunableOpFiles(runs);
    for (const RunPtr& run : runs)
        std::ranges::move(isTunableOp ? tunableOpFaultsOf(*run, target.like ? *target.like : *runs.front(), target)
                                      : xlaLoadFaultsOf(*run, target),
                          std::back_inserter(outcome.faults));
    std::ranges::move(known, std::back_inserter(outcome.faults));
    outcome.summary = outcome.faults.empty() ? Tr::tr("No fault found.")
                                             : counted(std::ssize(outcome.faults), Tr::tr("fault."), Tr::tr("faults."));
    const auto isCache = [](const RunPtr& run) { return run->tuning->kind == Tuning::Kind::Cache; };
    if (!target.like && (isTunableOp || !target.entryVersion || target.device.isEmpty()))
        outcome.summary +=
            u' ' +
            (isTunableOp
                 ? Tr::tr("Name a file from the machine that will load these, to check that they will hit.")
                 : Tr::tr("To check for cache hits, choose a results file from the machine that will load these, "
                          "or give its device and entry version."));
    else if (std::ranges::none_of(runs, isCache))
        countHits(outcome, runs, target);
    return outcome;
}

OrProblem<Merged> mergeTunings(const Runs& runs, const std::function<ContentSource(const Run&)>& contentsOf,
                               const MergeOptions& options)
{
    if (const std::optional<Problem> problem = unloadableAmong(runs))
        return *problem;
    return areTunableOpFiles(runs) ? mergeTunableOp(runs, options) : mergeAutotune(runs, contentsOf, options);
}

} // namespace benchlens
