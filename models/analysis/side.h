#pragma once

#include "results/run.h"
#include <functional>

namespace benchlens {

/// One or more runs whose samples pool.
struct Side {
    QString name;
    Runs runs;
    int colour = 0; ///< a place in the palette, kept when sides are swapped
    QString path;   ///< of the file or folder that it stands for, whatever that comes to hold; empty for picked runs
};

/// All the runs of sides, or of anything else that has `runs`.
Runs runsOf(const auto& groups)
{
    Runs all;
    for (const auto& group : groups)
        all.insert(all.end(), group.runs.begin(), group.runs.end());
    return all;
}

/// `isWanted` takes a Run, or is a member of it such as `&Run::tensor`.
Runs runsWhere(Runs runs, const auto& isWanted)
{
    std::erase_if(runs, [&](const RunPtr& run) { return !std::invoke(isWanted, *run); });
    return runs;
}

/// The texts that `valueOf` gives for the runs, each once, without empty ones.
QStringList distinctValues(const Runs& runs, const auto& valueOf)
{
    QStringList values;
    for (const RunPtr& run : runs)
        values.append(valueOf(*run));
    values.removeAll(QString());
    values.removeDuplicates();
    return values;
}

inline QString originKey(const Run& run)
{
    return run.origin.key();
}

inline QString pathInOriginKey(const QString& key)
{
    return key.section(u'#', 0, -2);
}

} // namespace benchlens
