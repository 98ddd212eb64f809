#include "formats/tuners/tunable_op_loading.h"

#include "base/text.h"

#include <QMap>

namespace benchlens {
namespace {

/// "HIP_VERSION is 702, not 603".
QStringList validatorDifferences(const Tuning& own, const Tuning& wanted)
{
    QMap<QString, std::pair<QString, QString>> values;
    for (const auto& [name, value] : own.validators)
        values[name].first = value;
    for (const auto& [name, value] : wanted.validators)
        values[name].second = value;
    const auto shown = [](const QString& value) { return value.isEmpty() ? Tr::tr("absent") : value; };
    QStringList differences;
    for (const auto& [name, pair] : values.asKeyValueRange()) {
        if (pair.first != pair.second)
            differences.append(Tr::tr("%1 is %2, not %3").arg(name, shown(pair.first), shown(pair.second)));
    }
    return differences;
}

/// Whether the later of two different solutions is kept. Nothing for a conflict.
std::optional<bool> prefersLater(const Candidate& earlier, const Candidate& later, MergeOptions::Policy policy)
{
    using enum MergeOptions::Policy;
    if (policy == Fastest && earlier.realSeconds() && later.realSeconds())
        return later.realSeconds() < earlier.realSeconds();
    return policy == First || policy == Last ? std::optional(policy == Last) : std::nullopt;
}

} // namespace

std::vector<LoadFault> tunableOpFaultsOf(const Run& run, const Run& model, const LoadTarget& target)
{
    const Tuning& tuning = *run.tuning;
    std::vector<LoadFault> faults;
    if (const QStringList differences = validatorDifferences(tuning, *model.tuning); !differences.isEmpty())
        faults.push_back(
            {run.name, true,
             Tr::tr("it was tuned with other versions than %1: %2").arg(model.name, differences.join("; "))});
    if (!tuning.ops.empty() && !target.device.isEmpty() && faults.empty() &&
        tuning.ops.front().device.text() != target.device)
        faults.push_back({run.name, true, Tr::tr("it is not for the device %1").arg(target.device)});
    if (tuning.isCutOff || tuning.ops.empty())
        faults.push_back({run.name, false, tuning.isCutOff ? Tr::tr("it is cut off") : Tr::tr("it holds no entry")});
    if (!tuning.overriddenOps.isEmpty())
        faults.push_back(
            {run.name, false,
             Tr::tr("%1 with another solution, and only the first is loaded: %2")
                 .arg(counted(tuning.overriddenOps.size(), Tr::tr("row repeats an op"), Tr::tr("rows repeat an op")),
                      listed(tuning.overriddenOps, 2))});
    return faults;
}

OrProblem<Merged> mergeTunableOp(const Runs& runs, const MergeOptions& options)
{
    Merged merged;
    QMap<QString, std::pair<const TunedOp*, QString>> kept;
    for (const RunPtr& run : runs) {
        if (const QStringList differences = validatorDifferences(*run->tuning, *runs.front()->tuning);
            !differences.isEmpty())
            return Problem{
                .path = run->name,
                .cause =
                    Tr::tr("cannot be merged with %1, since a solution holds only for its versions and its GPU: %2")
                        .arg(runs.front()->name, differences.join("; "))};
        if (run->tuning->isCutOff || !options.device.isEmpty())
            return Problem{.path = run->name,
                           .cause = run->tuning->isCutOff
                                        ? Tr::tr("is cut off, so a merge would lack its later entries")
                                        : Tr::tr("holds solutions for its own GPU, so its device cannot be replaced")};
        for (const TunedOp& op : run->tuning->ops) {
            auto& [earlier, file] = kept[op.instruction];
            const Candidate& own = op.candidates.front();
            const Candidate& other = earlier ? earlier->candidates.front() : own;
            const bool agree = own.choice.describe() == other.choice.describe();
            const std::optional<bool> replaces =
                agree ? std::optional(!earlier) : prefersLater(other, own, options.policy);
            merged.droppedCount += earlier ? 1 : 0;
            merged.settledCount += agree ? 0 : 1;
            if (!replaces)
                merged.conflicts.push_back(
                    {op.instruction, Tr::tr("%1 has %2, and %3 has %4")
                                         .arg(file, other.choice.describe(), run->name, own.choice.describe())});
            else if (*replaces)
                std::tie(earlier, file) = std::pair(&op, run->name);
        }
    }
    merged.entryCount = static_cast<int>(kept.size());
    if (!merged.conflicts.empty())
        return merged;
    for (const auto& [name, value] : runs.front()->tuning->validators)
        merged.bytes += ("Validator," + name + u',' + value + u'\n').toUtf8();
    for (const auto& [op, file] : std::as_const(kept))
        merged.bytes += op->origin.toUtf8() + '\n';
    return merged;
}

} // namespace benchlens
