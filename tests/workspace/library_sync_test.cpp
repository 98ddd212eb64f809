#include "sources/library/importing.h"
#include "support/files.h"
#include "support/suites.h"
#include "workspace/document.h"
#include "workspace/library_work.h"

#include <QStandardPaths>

using namespace benchlens;
using namespace benchlens::test;

namespace {

/// One person's window, without the widgets.
struct Colleague {
    explicit Colleague(const QString& library)
    {
        QObject::connect(&document.library(), &LibrarySync::synced, &workspace, [this] { ++syncCount; });
        QObject::connect(&document.library(), &LibrarySync::conflicted, &workspace,
                         [this](const auto& found) { conflicts = found; });
        workspace.open({library});
    }

    Triage said() const { return selection.annotations().triage.value("step c1").triage; }

    void say(const std::function<void(Triage&)>& edit)
    {
        Annotations annotations = selection.annotations();
        TriageRecord& record = annotations.triage["step c1"];
        record.kind = "step";
        record.commit = "c1";
        edit(record.triage);
        selection.setAnnotations(annotations);
    }

    Workspace workspace;
    Selection selection{workspace};
    Document document{workspace, selection};
    int syncCount = 0;
    std::vector<WorkConflict> conflicts;
};

} // namespace

class LibrarySyncTest : public QObject
{
    Q_OBJECT

private:
    std::optional<Scratch> m_scratch;
    QString m_library;

private slots:
    void init()
    {
        QStandardPaths::setTestModeEnabled(true);
        m_library = m_scratch.emplace().path("team.benchlib");
        Import(m_library).add(load({dataPath("harnesses/table.csv")}).runs);
    }

    void newRunsAppearAndRemovedOnesGo()
    {
        Colleague desk(m_library);
        QTRY_COMPARE(desk.workspace.runs().size(), 2U);
        QTRY_VERIFY(!desk.workspace.loading().isBusy());
        Import(m_library).add(load({dataPath("harnesses/jmh.json")}).runs);
        QTRY_COMPARE_WITH_TIMEOUT(desk.workspace.runs().size(), 3U, 20'000);
        Library library(m_library);
        library.remove(std::vector{library.entries().front()});
        QTRY_COMPARE_WITH_TIMEOUT(desk.workspace.runs().size(), 2U, 20'000);
    }

    void twoPeoplesEditsMergeOrConflict()
    {
        Colleague first(m_library);
        Colleague second(m_library);
        QTRY_VERIFY(first.syncCount > 0 && second.syncCount > 0);
        first.say([](Triage& triage) { triage.state = TriageState::Accepted; });
        second.say([](Triage& triage) { triage.note = "why"; });
        const Triage both{TriageState::Accepted, "why"};
        QTRY_VERIFY_WITH_TIMEOUT(first.said() == both && second.said() == both, 20'000);
        QVERIFY(!first.document.isModified()); // the library has it

        first.say([](Triage& triage) { triage.owner = "one"; });
        second.say([](Triage& triage) { triage.owner = "two"; });
        QTRY_VERIFY_WITH_TIMEOUT(first.conflicts.size() + second.conflicts.size() == 1, 20'000);
        Colleague& later = first.conflicts.empty() ? second : first;
        const QString theirs = later.conflicts.front().theirs;
        later.document.library().resolve({{later.conflicts.front().id, Resolution::Theirs}});
        QTRY_COMPARE_WITH_TIMEOUT(later.said().owner, theirs, 20'000);
        QCOMPARE(readLibraryWork(m_library).annotations.triage.first().triage.owner, theirs);
    }

    void aThresholdThatIsOnlyTriedStaysInTheWindow()
    {
        Colleague desk(m_library);
        QTRY_VERIFY(desk.syncCount > 0);
        desk.selection.setMetricSettings({0.5});
        desk.say([](Triage& triage) { triage.note = "saved"; });
        QTRY_VERIFY(!desk.document.library().hasUnsaved());
        QCOMPARE(readLibraryWork(m_library).metrics.threshold, 0.05);
        QCOMPARE(desk.selection.metricSettings().threshold, 0.5);
        desk.document.library().moveOwnTriageIn();
        QTRY_COMPARE(readLibraryWork(m_library).metrics.threshold, 0.5);
    }

    void whatCannotBeSavedIsKeptAndNamed()
    {
        Colleague desk(m_library);
        QTRY_VERIFY(desk.syncCount > 0);
        QVERIFY(QFile::rename(m_library, m_library + ".away"));
        desk.say([](Triage& triage) { triage.note = "mine"; });
        QTRY_VERIFY(std::ranges::count(desk.workspace.problems(), Problem::Kind::Unwritten, &Problem::kind) == 1);
        QVERIFY(desk.document.isModified());
        QVERIFY(QFile::rename(m_library + ".away", m_library));
        QTRY_VERIFY_WITH_TIMEOUT(!desk.document.isModified(), 20'000);
        QCOMPARE(readLibraryWork(m_library).annotations.triage.first().triage.note, "mine");
    }
};

BENCHLENS_SUITE(LibrarySyncTest)
#include "library_sync_test.moc"
