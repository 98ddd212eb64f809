#include "sources/library/library.h"

#include "base/text.h"
#include "sources/library/ci_labels.h"
#include "sources/library/schema.h"

#include <QDateTime>
#include <QJsonArray>
#include <QJsonDocument>

namespace benchlens {
namespace {

using Row = Database::Row;

const QString entryColumns = "number, id, name, path, kind, suite, commit_id, branch, pull_request, variant, machine, "
                             "started_at, benchmarks, added_by, added_at, ordered_by, ordered_at";
constexpr int entryColumnCount = 17;

LibraryEntry entryIn(const Row& row)
{
    int column = 0;
    const auto text = [&] { return row(column++).toString(); };
    const auto number = [&] {
        return row(column++).isNull() ? std::nullopt : std::optional(row(column - 1).toLongLong());
    };
    LibraryEntry entry{number().value_or(0),
                       text(),
                       text(),
                       text(),
                       text(),
                       text(),
                       text(),
                       text(),
                       text(),
                       text(),
                       text(),
                       number(),
                       static_cast<int>(number().value_or(0)),
                       text(),
                       number().value_or(0),
                       {text(), number()}};
    entry.stamp.benchmarkCount = entry.benchmarkCount;
    return entry;
}

Database::Values valuesOf(const LibraryEntry& entry, qint64 number)
{
    const auto orNull = [](const std::optional<qint64>& time) { return time ? QVariant(*time) : QVariant(); };
    return {number,
            entry.id,
            entry.name,
            entry.path,
            entry.kind,
            entry.suite,
            entry.commit,
            entry.branch,
            entry.pullRequest,
            entry.variant,
            entry.machine,
            orNull(entry.startTime),
            entry.benchmarkCount,
            entry.addedBy,
            entry.addedAt,
            entry.stamp.commit,
            orNull(entry.stamp.time)};
}

/// Whether no parent, branch or tag leads beyond these commits.
bool standsAlone(const KnownCommits& commits)
{
    QStringList linked = commits.branches.values() + commits.tags.values();
    for (const KnownCommit& commit : commits.byHash)
        linked += commit.parents;
    return std::ranges::all_of(linked, [&](const QString& hash) { return commits.byHash.contains(hash); });
}

} // namespace

QString LibraryEntry::keyIn(const QString& location) const
{
    return Origin{.path = location + u'/' + path, .record = static_cast<int>(number)}.key();
}

Library::Library(const QString& location, Opening opening)
    : m_database(location, opening == Opening::OrCreate)
    , m_hasTables(schemaVersionOf(m_database) > 0)
{
    if (!m_hasTables && opening == Opening::OrCreate)
        write([] {});
}

void Library::write(const std::function<void()>& work)
{
    m_database.write([&] {
        upgradeSchema(m_database);
        work();
    });
    m_hasTables = true;
}

qint64 Library::changeCount()
{
    return m_hasTables ? m_database.texts("SELECT run_changes FROM benchlens").value(0).toLongLong() : 0;
}

std::vector<LibraryEntry> Library::entries()
{
    std::vector<LibraryEntry> all;
    if (m_hasTables)
        m_database.forEachRow("SELECT " + entryColumns + " FROM runs ORDER BY number", {},
                              [&](const Row& row) { all.push_back(entryIn(row)); });
    return all;
}

int Library::add(std::span<const StoredRun> runs)
{
    int added = 0;
    write([&] {
        const qint64 last = m_database.texts("SELECT last_run FROM benchlens").value(0).toLongLong();
        const QString insertion = "INSERT INTO runs (" + entryColumns + ") VALUES (?" +
                                  QString(", ?").repeated(entryColumnCount - 1) + ") ON CONFLICT (id) DO NOTHING";
        QSet<QString> storedParts = {QString()};
        for (const StoredRun& run : runs) {
            if (m_database.execute(insertion, valuesOf(run.entry, last + added + 1)) == 0)
                continue;
            ++added;
            m_database.execute("INSERT INTO run_data VALUES (?, ?, ?, ?)",
                               {last + added, run.packed.shape.digest, run.packed.setup.digest, run.packed.data});
            for (const SharedPart* part : {&run.packed.shape, &run.packed.setup}) {
                if (!storedParts.contains(part->digest))
                    m_database.execute("INSERT INTO parts VALUES (?, ?) ON CONFLICT (digest) DO NOTHING",
                                       {*storedParts.insert(part->digest), part->bytes});
            }
        }
        if (added > 0)
            m_database.execute("UPDATE benchlens SET last_run = ?, run_changes = run_changes + 1", {last + added});
    });
    return added;
}

void Library::remove(std::span<const LibraryEntry> entries)
{
    write([&] {
        for (const LibraryEntry& entry : entries) {
            m_database.execute("DELETE FROM runs WHERE number = ?", {entry.number});
            m_database.execute("DELETE FROM run_data WHERE number = ?", {entry.number});
            m_database.execute("DELETE FROM triage WHERE kind = 'exclusion' AND subject = ?", {entry.id});
        }
        m_database.execute("DELETE FROM parts WHERE digest IN (SELECT digest FROM parts EXCEPT SELECT shape FROM "
                           "run_data EXCEPT SELECT setup FROM run_data)");
        m_database.execute("UPDATE benchlens SET run_changes = run_changes + 1");
    });
}

void Library::readBatches(std::vector<LibraryEntry> chosen, const std::function<bool(std::vector<StoredRun>)>& visit)
{
    QHash<QString, QByteArray> parts;
    const auto bytesOf = [&](const QString& digest) {
        if (!parts.contains(digest))
            parts.insert(digest, sharedPart(digest));
        return parts[digest];
    };
    constexpr qint64 batchResults = 100'000;
    for (auto next = chosen.begin(); next != chosen.end();) {
        // A batch is a range of numbers, with few in between that are not wanted.
        std::vector<StoredRun> batch;
        QHash<qint64, size_t> places;
        qint64 results = 0;
        do {
            results += 100 + next->benchmarkCount;
            places.insert(next->number, batch.size());
            batch.push_back({std::move(*next++)});
        } while (next != chosen.end() && results < batchResults && next->number - batch.back().entry.number <= 4);
        m_database.forEachRow("SELECT number, shape, setup, data FROM run_data WHERE number BETWEEN ? AND ?",
                              {batch.front().entry.number, batch.back().entry.number}, [&](const Row& row) {
                                  if (const auto place = places.constFind(row(0).toLongLong()); place != places.cend())
                                      batch[*place].packed = {
                                          row(3).toByteArray(), {row(1).toString()}, {row(2).toString()}};
                              });
        for (StoredRun& run : batch) {
            for (SharedPart* part : {&run.packed.shape, &run.packed.setup})
                part->bytes = bytesOf(part->digest);
        }
        if (!visit(std::move(batch)))
            return;
    }
}

void Library::forEachBatch(const std::function<bool(std::vector<StoredRun>)>& visit, const EntryChoice& choose)
{
    m_database.read([&] {
        std::vector<LibraryEntry> chosen = entries();
        if (choose)
            choose(chosen);
        readBatches(std::move(chosen), visit);
    });
}

std::vector<StoredRun> Library::fetch(const std::vector<LibraryEntry>& entries)
{
    std::vector<StoredRun> all;
    m_database.read([&] {
        readBatches(entries, [&](std::vector<StoredRun> batch) {
            std::ranges::move(batch, std::back_inserter(all));
            return true;
        });
    });
    return all;
}

QHash<qint64, SharedPart> Library::setups()
{
    QHash<qint64, SharedPart> all;
    if (!m_hasTables)
        return all;
    m_database.read([&] {
        QHash<QString, QByteArray> parts;
        m_database.forEachRow("SELECT number, setup FROM run_data", {}, [&](const Row& row) {
            all.insert(row(0).toLongLong(), {parts.insert(row(1).toString(), {}).key()});
        });
        for (const auto& [digest, bytes] : parts.asKeyValueRange())
            bytes = sharedPart(digest);
        for (SharedPart& setup : all)
            setup.bytes = parts[setup.digest];
    });
    return all;
}

QByteArray Library::sharedPart(const QString& digest)
{
    QByteArray bytes;
    m_database.forEachRow("SELECT data FROM parts WHERE digest = ?", {digest},
                          [&](const Row& row) { bytes = row(0).toByteArray(); });
    return bytes;
}

KnownCommits Library::commits()
{
    KnownCommits known;
    if (!m_hasTables)
        return known;
    m_database.read([&] {
        known.version = changeCount();
        m_database.forEachRow(
            "SELECT hash, parents, committed_at, author, subject FROM revisions", {}, [&](const Row& row) {
                known.byHash.insert(row(0).toString(), {row(1).toString().split(u' ', Qt::SkipEmptyParts),
                                                        row(2).toDouble(), row(3).toString(), row(4).toString()});
            });
        m_database.forEachRow("SELECT kind, name, hash FROM refs", {}, [&](const Row& row) {
            (row(0).toString() == "tag" ? known.tags : known.branches).insert(row(1).toString(), row(2).toString());
        });
    });
    return known;
}

QMap<QString, QString> Library::tags()
{
    QMap<QString, QString> all;
    if (m_hasTables)
        m_database.forEachRow("SELECT name, hash FROM refs WHERE kind = 'tag'", {},
                              [&](const Row& row) { all.insert(row(0).toString(), row(1).toString()); });
    return all;
}

QStringList Library::refTips()
{
    return m_hasTables ? m_database.texts("SELECT DISTINCT hash FROM refs") : QStringList();
}

void Library::addCommits(const KnownCommits& commits)
{
    write([&] {
        const bool hadCommits = !m_database.texts("SELECT hash FROM revisions LIMIT 1").isEmpty();
        int changes = 0;
        for (const auto& [hash, commit] : commits.byHash.asKeyValueRange())
            changes += m_database.execute(
                "INSERT INTO revisions VALUES (?, ?, ?, ?, ?) ON CONFLICT (hash) DO NOTHING",
                {hash, commit.parents.join(u' '), static_cast<qint64>(commit.date), commit.author, commit.subject});
        if (hadCommits && changes > 0 && changes == commits.byHash.size() && standsAlone(commits))
            throw LibraryError(m_database.location(),
                               Tr::tr("holds another repository, which shares no commit with this one"));
        // A clone that lags behind must not take a branch back: not to an older commit, and not to the tip's parent.
        const QString moving =
            "INSERT INTO refs VALUES (?, ?, ?) ON CONFLICT (kind, name) DO UPDATE SET hash = excluded.hash "
            "WHERE refs.hash <> excluded.hash AND (refs.kind = 'tag' OR NOT EXISTS (SELECT 1 FROM revisions tip, "
            "revisions given "
            "WHERE tip.hash = refs.hash AND given.hash = excluded.hash AND (tip.committed_at > given.committed_at "
            "OR tip.parents LIKE '%' || given.hash || '%')))";
        for (const auto& [kind, refs] : {std::pair("branch", &commits.branches), {"tag", &commits.tags}}) {
            for (const auto& [name, hash] : refs->asKeyValueRange())
                changes += m_database.execute(moving, {QString(kind), name, hash});
        }
        if (changes > 0)
            m_database.execute("UPDATE benchlens SET run_changes = run_changes + 1");
    });
}

QJsonValue TriageEntry::value() const
{
    // In a list, since a QJsonDocument cannot be a bare number or text.
    return QJsonDocument::fromJson('[' + said.toUtf8() + ']').array().at(0);
}

TriageEntries Library::readTriage()
{
    TriageEntries all;
    m_database.forEachRow("SELECT kind, subject, said, changed_by, changed_at FROM triage", {}, [&](const Row& row) {
        all.insert({row(0).toString(), row(1).toString()}, {row(2).toString(), row(3).toString(), row(4).toLongLong()});
    });
    return all;
}

TriageEntries Library::triage()
{
    return m_hasTables ? readTriage() : TriageEntries();
}

void Library::editTriage(const std::function<void(TriageEntries&)>& edit)
{
    write([&] {
        const TriageEntries before = readTriage();
        TriageEntries after = before;
        edit(after);
        for (const auto& [kind, subject] : before.keys()) {
            if (!after.contains({kind, subject}))
                m_database.execute("DELETE FROM triage WHERE kind = ? AND subject = ?", {kind, subject});
        }
        for (const auto& [key, entry] : std::as_const(after).asKeyValueRange()) {
            if (before.contains(key) && before[key].said == entry.said)
                continue;
            const bool isSigned = !entry.changedBy.isEmpty();
            m_database.execute("INSERT INTO triage VALUES (?, ?, ?, ?, ?) ON CONFLICT (kind, subject) DO UPDATE SET "
                               "said = excluded.said, "
                               "changed_by = excluded.changed_by, changed_at = excluded.changed_at",
                               {key.first, key.second, entry.said, isSigned ? entry.changedBy : currentUser(),
                                isSigned ? entry.changedAt : QDateTime::currentSecsSinceEpoch()});
        }
    });
}

QString Library::workspace()
{
    return schemaVersionOf(m_database) < 2 ? QString() : m_database.texts("SELECT content FROM workspace").value(0);
}

void Library::setWorkspace(const QString& json)
{
    write([&] {
        m_database.execute("DELETE FROM workspace");
        m_database.execute("INSERT INTO workspace VALUES (?)", {json});
    });
}

QStringList Library::storageFaults()
{
    QStringList faults = m_database.isServer() ? QStringList() : m_database.texts("PRAGMA integrity_check");
    faults.removeAll("ok");
    return faults;
}

QString currentUser()
{
    const QString user =
        firstVariableOf({"BENCHLENS_USER", "GITHUB_ACTOR", "GITLAB_USER_LOGIN", "USER", "USERNAME", "LOGNAME"});
    return user.isEmpty() ? QString("unknown") : user;
}

} // namespace benchlens
