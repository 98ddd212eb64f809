#include "support/files.h"
#include "support/suites.h"
#include "window/user.h"

#include <QSemaphore>
#include <QTest>
#include <QThreadPool>

using namespace benchlens;
using namespace benchlens::test;

/// These are for the sanitizers above all, which see any use of what has gone.
class ClosingTest : public QObject
{
    Q_OBJECT

private slots:
    void theWindowClosesDuringALoad()
    {
        bool wasStopped = false;
        {
            User user({":/examples/history"});
            // It stays in progress until it is cancelled, whatever the machine's pace.
            QSemaphore started;
            const auto endless = [&](const LoadObserver& observer) {
                for (started.release(); !observer.cancellation.isRequested();)
                    observer.onProgress(load({":/examples/before"}), 1, 2);
                wasStopped = true;
                return Loaded();
            };
            user.window().findChild<Workspace*>()->loading().enqueue({endless});
            QTRY_VERIFY(started.available() > 0);
            QTRY_COMPARE(user.page(), "History");
            QVERIFY(user.window().close());
            QVERIFY(jobPool()->waitForDone(60'000));
        }
        QVERIFY(wasStopped);
    }

    void aReportThatIsSavedAtOnceIsWhole()
    {
        const Scratch scratch;
        {
            User user({":/examples/history"});
            QTRY_COMPARE(user.page(), "History");
            user.exportReport(scratch.path("r.html"));
        }
        QVERIFY(contentOf(scratch.path("r.html")).endsWith("</html>\n"));
    }

    void theRunsThatAPageShowsCanBeRemoved()
    {
        for (int page = 1; page <= 6; ++page) {
            User user({});
            user.window().openExamples();
            QTRY_VERIFY(!user.column("Comparison", "Verdict").isEmpty());
            QTRY_VERIFY(user.column("Runs", "Run").contains("tensors") && user.table("Runs").currentRow() >= 0);
            user.press(QKeySequence("Ctrl+" + QString::number(page)));
            user.clickRow("Runs", "before");
            user.press(QKeySequence::SelectAll);
            user.press(QKeySequence::Delete);
            QTRY_COMPARE(user.page(), "");
            user.press(QKeySequence::Undo);
            QTRY_VERIFY(user.column("Runs", "Run").contains("tensors"));
        }
    }
};

BENCHLENS_SUITE(ClosingTest)
#include "closing_test.moc"
