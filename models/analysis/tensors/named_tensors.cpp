#include "analysis/tensors/named_tensors.h"

#include "base/text.h"

#include <QFileInfo>
#include <QMap>
#include <QtConcurrentMap>

#include <algorithm>

namespace benchlens {
namespace {

/// A name is preceded by its file's place, as far as that differs within the set.
QStringList namesInSet(const Runs& runs)
{
    QString shared = runs.empty() ? QString() : runs.front()->origin.path;
    for (const RunPtr& run : runs) {
        while (!shared.isEmpty() && run->origin.path != shared && !run->origin.path.startsWith(shared + u'/'))
            shared = shared.section(u'/', 0, -2);
    }
    QStringList names;
    for (const RunPtr& run : runs) {
        const QString below = run->origin.path.mid(shared.size())
                                  .section(u'/', shared.isEmpty() ? 0 : 1, run->origin.part.isEmpty() ? -2 : -1);
        names.append((below.isEmpty() ? below : below + u'/') + tensorNameOf(*run));
    }
    return names;
}

} // namespace

QString tensorNameOf(const Run& run)
{
    return run.origin.part.isEmpty() ? QFileInfo(run.origin.path).completeBaseName() : run.origin.part;
}

std::vector<NamedTensorDiff> diffNamedTensors(const Runs& a, const Runs& b, const std::optional<Tolerance>& tolerance)
{
    QMap<QString, NamedTensorDiff> byName;
    for (const auto& [runs, member] : {std::pair(&a, &NamedTensorDiff::a), {&b, &NamedTensorDiff::b}}) {
        QStringList names = namesInSet(*runs);
        for (const RunPtr& run : *runs) {
            QString name = names.takeFirst();
            while (byName[name].*member) // "x.npy" beside "x.pb"
                name += u'\'';
            byName[name].name = name;
            byName[name].*member = run;
        }
    }
    std::vector<NamedTensorDiff> all(byName.begin(), byName.end());
    QtConcurrent::blockingMap(all, [&](NamedTensorDiff& each) {
        if (each.a && each.b)
            each.diff = diffTensors(each.a->tensor, each.b->tensor, tolerance);
    });
    std::ranges::stable_sort(all, std::greater(), [](const NamedTensorDiff& each) {
        const bool isBroken = !each.a || !each.b || !each.diff.obstacle.isEmpty() || each.diff.nonFinite > 0;
        return std::tuple(isBroken, !each.isClose(),
                          each.diff.unequal > 0 ? std::fmin(each.diff.relativeL2(), HUGE_VAL) : 0);
    });
    return all;
}

} // namespace benchlens
