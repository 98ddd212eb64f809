#pragma once

#include <QMap>
#include <QStringList>

namespace benchlens {

enum class TriageState : std::uint8_t { New, Investigating, Accepted, Noise, Infrastructure, Fixed };

/// As the command line, JSON and workspaces spell them, in the order of the enum.
const QStringList& triageStateKeys();
QString keyOf(TriageState state);
/// For people.
QString textOf(TriageState state);

/// What people have said about an event.
struct Triage {
    TriageState state = TriageState::New;
    QString note;
    QString owner;
    QString link;

    bool isEmpty() const { return *this == Triage(); }
    /// It needs no more attention, and trips no check.
    bool isClosed() const { return state > TriageState::Investigating; }
    /// "accepted · Ada · the price of a fix".
    QString describe() const;
    friend bool operator==(const Triage&, const Triage&) = default;
};

/// With what finds its event again after runs have come or gone. Commits are given by id.
struct TriageRecord {
    Triage triage;
    QString kind; ///< as Event::kindKey gives it
    QString commit;
    QString lastGood;
    QString firstBad;
    QStringList benchmarks;
    double worsening = 0; ///< as Event gave it then
    QString newestCommit; ///< of the history then

    QString key() const { return kind + u' ' + commit + (kind == "drift" ? u' ' + benchmarks.value(0) : QString()); }
};

/// By their keys.
using TriageRecords = QMap<QString, TriageRecord>;

} // namespace benchlens
