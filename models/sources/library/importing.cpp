#include "sources/library/importing.h"

#include "base/text.h"
#include "sources/library/library_runs.h"
#include "vcs/commit_lookup.h"

namespace benchlens {
namespace {

QString summaryOf(qint64 added, qint64 known, const QString& location)
{
    const QString runs = counted(added, Tr::tr("run"), Tr::tr("runs"));
    return known == 0
               ? Tr::tr("Added %1 to %2.").arg(runs, libraryLabel(location))
               : Tr::tr("Added %1 to %2, and skipped %3.")
                     .arg(runs, libraryLabel(location), counted(known, Tr::tr("duplicate"), Tr::tr("duplicates")));
}

} // namespace

Import::Import(const QString& location, CiLabels labels)
    : m_location(location)
    , m_library(location, Library::Opening::OrCreate)
    , m_labels(std::move(labels))
{
    m_labels.tags = m_library.tags();
}

void Import::add(const Runs& runs)
{
    constexpr size_t batchSize = 1000; // other writers wait for one batch at most
    for (size_t first = 0; first < runs.size(); first += batchSize) {
        Runs batch;
        for (const RunPtr& run : std::span(runs).subspan(first, std::min(batchSize, runs.size() - first))) {
            m_commits.insert(batch.emplace_back(m_labels.appliedTo(run))->commitOrFolder());
            withoutCommitCount += run->isBenchmarkRun() && batch.back()->commit.id.isEmpty() ? 1 : 0;
        }
        const std::vector<StoredRun> stored = storedRunsOf(batch, m_packer, problems);
        const int added = m_library.add(stored);
        addedCount += added;
        knownCount += std::ssize(stored) - added;
    }
}

void Import::addCommitsOf(const QString& repository)
{
    try {
        m_library.addCommits(readCommits(repository, plainRevisionsAmong(m_commits.values()), m_library.refTips()));
        m_labels.tags = m_library.tags();
    } catch (const GitError& error) {
        problems.push_back(problemOf(repository, error));
    }
}

QString Import::summary() const
{
    return summaryOf(addedCount, knownCount, m_location);
}

QString copyLibrary(const QString& from, const QString& to, std::vector<Problem>& problems)
{
    Library source(from);
    Library target(to, Library::Opening::OrCreate);
    target.addCommits(source.commits());
    RunUnpacker unpacker(from);
    qint64 added = 0;
    qint64 whole = 0;
    source.forEachBatch([&](std::vector<StoredRun> batch) {
        const Runs runs = unpacker.unpack(batch, problems); // so that damage does not spread
        std::vector<StoredRun> sound;
        for (size_t i = 0; i < batch.size(); ++i) {
            if (runs[i])
                sound.push_back(std::move(batch[i]));
        }
        added += target.add(sound);
        whole += std::ssize(sound);
        return true;
    });
    const TriageEntries theirs = source.triage();
    target.editTriage([&](TriageEntries& own) {
        for (const auto& [key, entry] : theirs.asKeyValueRange()) {
            if (!own.contains(key) || own[key].changedAt < entry.changedAt)
                own.insert(key, entry);
            else if (own[key].said != entry.said)
                problems.push_back(
                    {Problem::Kind::Warning, to,
                     Tr::tr("keeps its own %1 of %2, which differs and is no older").arg(key.first, key.second)});
        }
    });
    return summaryOf(added, whole - added, to);
}

} // namespace benchlens
