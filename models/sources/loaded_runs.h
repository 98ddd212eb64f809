#pragma once

#include "sources/run_source.h"

#include <QHash>

#include <functional>

namespace benchlens {

/// Runs that are in memory, as those of files are: a file must be parsed whole even to learn its header.
class LoadedRuns : public RunSource
{
public:
    LoadedRuns() = default;
    explicit LoadedRuns(const Runs& runs);

    /// Takes the place of an earlier reading from the same origin.
    void replace(const RunPtr& run);
    /// Keeps an earlier reading from the same origin, which may have had other options. Gives the run's key.
    QString add(const RunPtr& run);
    /// False if none was removed.
    bool removeIf(const std::function<bool(const Run&)>& condition);

    const Runs& all() const { return m_runs; }
    /// Null if there is none.
    RunPtr find(const QString& key) const;

    std::vector<RunHeader> headers() const override;
    Runs load(const QStringList& keys, const Cancellation& cancellation) const override;

private:
    void append(const QString& key, const RunPtr& run);

    Runs m_runs;
    QHash<QString, size_t> m_places;
};

} // namespace benchlens
