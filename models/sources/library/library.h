#pragma once

#include "formats/stored/run_packing.h"
#include "results/known_commits.h"
#include "sources/files/loading.h"
#include "sources/library/database.h"
#include "sources/newest_commits.h"
#include <QJsonValue>

namespace benchlens {

struct Review;

/// What a library's table says of a run, without its data.
struct LibraryEntry {
    qint64 number = 0; ///< in order of arrival; never given twice
    QString id;
    QString name;
    QString path; ///< where it lay when it was added, which may tell its variant
    QString kind;
    QString suite;
    QString commit;
    QString branch;
    QString pullRequest;
    QString variant;
    QString machine;
    std::optional<qint64> startTime;
    int benchmarkCount = 0;
    QString addedBy;
    qint64 addedAt = 0;
    RunStamp stamp;

    /// As Origin::key() gives it for the loaded run.
    QString keyIn(const QString& location) const;
};

struct StoredRun {
    LibraryEntry entry;
    PackedRun packed;
};

/// One thing that someone has said: a triage, a mute, a rename.
struct TriageEntry {
    QString said; ///< JSON
    QString changedBy;
    qint64 changedAt = 0;

    QJsonValue value() const;
};

/// By kind and subject.
using TriageEntries = QMap<std::pair<QString, QString>, TriageEntry>;

/// A team's runs, commit graph and triage. Every function may throw LibraryError, and waits for the database.
class Library
{
public:
    enum class Opening : bool { Existing, OrCreate };

    using EntryChoice = std::function<void(std::vector<LibraryEntry>&)>;

    explicit Library(const QString& location, Opening opening = Opening::Existing);

    /// Differs once runs or commits have come or gone.
    qint64 changeCount();

    /// In order of arrival.
    std::vector<LibraryEntry> entries();
    /// In one transaction. A run that is there already is passed over; gives how many were new.
    int add(std::span<const StoredRun> runs);
    void remove(std::span<const LibraryEntry> entries);
    /// Visits the runs that `choose` leaves, or all, in batches, as they are at one moment. A false from `visit` ends
    /// it.
    void forEachBatch(const std::function<bool(std::vector<StoredRun>)>& visit, const EntryChoice& choose = {});

    /// For entries in the order of their numbers. One that has been removed meanwhile gets no data.
    std::vector<StoredRun> fetch(const std::vector<LibraryEntry>& entries);

    /// Each run's set-up, by its number, without reading its data.
    QHash<qint64, SharedPart> setups();

    KnownCommits commits();
    /// Name to hash.
    QMap<QString, QString> tags();
    /// The tips of its branches and tags.
    QStringList refTips();
    /// Refuses those of another repository.
    void addCommits(const KnownCommits& commits);

    TriageEntries triage();
    /// No one else writes meanwhile. An entry that `edit` changes without naming who did it gets this user and time.
    void editTriage(const std::function<void(TriageEntries&)>& edit);

    /// A bundle's; empty for any other library.
    QString workspace();
    void setWorkspace(const QString& json);

    /// Fills the tables `events` and `event_series` anew. They are for SQL clients: Benchlens never reads them.
    void replaceEvents(const Review& review);

    /// What the engine finds wrong with its own storage.
    QStringList storageFaults();

private:
    void write(const std::function<void()>& work);
    void readBatches(std::vector<LibraryEntry> chosen, const std::function<bool(std::vector<StoredRun>)>& visit);
    QByteArray sharedPart(const QString& digest);
    TriageEntries readTriage();

    Database m_database;
    bool m_hasTables;
};

/// BENCHLENS_USER, the CI job's user, or the login name.
QString currentUser();

} // namespace benchlens
