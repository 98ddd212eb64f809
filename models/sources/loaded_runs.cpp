#include "sources/loaded_runs.h"

namespace benchlens {

LoadedRuns::LoadedRuns(const Runs& runs)
{
    for (const RunPtr& run : runs)
        add(run);
}

void LoadedRuns::replace(const RunPtr& run)
{
    const QString key = run->origin.key();
    if (const auto place = m_places.constFind(key); place != m_places.cend())
        m_runs[*place] = run;
    else
        append(key, run);
}

QString LoadedRuns::add(const RunPtr& run)
{
    QString key = run->origin.key();
    while (m_places.contains(key) && find(key) != run)
        key += u'+';
    if (!m_places.contains(key))
        append(key, run);
    return key;
}

bool LoadedRuns::removeIf(const std::function<bool(const Run&)>& condition)
{
    if (std::erase_if(m_runs, [&](const RunPtr& run) { return condition(*run); }) == 0)
        return false;
    *this = LoadedRuns(m_runs);
    return true;
}

RunPtr LoadedRuns::find(const QString& key) const
{
    const auto place = m_places.constFind(key);
    return place == m_places.cend() ? nullptr : m_runs[*place];
}

std::vector<RunHeader> LoadedRuns::headers() const
{
    std::vector<RunHeader> all(m_runs.size());
    for (const auto& [key, place] : m_places.asKeyValueRange()) {
        const Run& run = *m_runs[place];
        all[place] = {key, run.name, run.origin.firstFile(), run.suite, run.commit, run.startTime};
    }
    return all;
}

Runs LoadedRuns::load(const QStringList& keys, const Cancellation& /*cancellation*/) const
{
    Runs runs;
    for (const QString& key : keys) {
        if (RunPtr run = find(key))
            runs.push_back(std::move(run));
    }
    return runs;
}

void LoadedRuns::append(const QString& key, const RunPtr& run)
{
    m_places.insert(key, m_runs.size());
    m_runs.push_back(run);
}

} // namespace benchlens
