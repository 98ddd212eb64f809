#include "support/files.h"
#include "support/suites.h"
#include "window/user.h"

#include <QLineEdit>
#include <QScrollBar>
#include <QTest>
#include <QTextBrowser>

using namespace benchlens;
using namespace benchlens::test;

namespace {

void findAndGo(User& user, const QString& text)
{
    User::inDialog("QDialog", [text](QWidget* dialog) {
        auto* box = dialog->findChild<QLineEdit*>();
        box->setText(text);
        QTest::keyClick(box, Qt::Key_Return);
    });
    user.press(QKeySequence("Ctrl+K"));
}

} // namespace

class HelpFlowsTest : public QObject
{
    Q_OBJECT

private slots:
    void actionsBenchmarksAndCommitsAreFound()
    {
        const Scratch scratch;
        scratch.write("runs/a.csv", "name,commit,time_ms\nsort,aaaa111,1\nhash,aaaa111,2\n");
        scratch.write("runs/b.csv", "name,commit,time_ms\nsort,bbbb222,3\nrare,bbbb222,4\n");
        User user({scratch.path("runs/a.csv"), scratch.path("runs/b.csv")});
        QTRY_COMPARE(user.page(), "Compare");
        findAndGo(user, "View > Machines");
        QCOMPARE(user.page(), "Machines");
        findAndGo(user, "rare");
        QCOMPARE(user.page(), "Results");
        QTRY_VERIFY(user.details().startsWith("rare"));
        findAndGo(user, "aaaa111");
        QTRY_VERIFY(user.column("Results", "Benchmark").contains("hash"));
    }

    void theManualOpensAtThePagesTopic()
    {
        User user({dataPath("xla/log.textproto")});
        QTRY_COMPARE(user.page(), "Autotune");
        user.press(QKeySequence("Shift+F1"));
        auto* manual = user.window().findChild<QWidget*>("manual")->findChild<QTextBrowser*>();
        QVERIFY(manual->toPlainText().startsWith("Autotune files"));
        manual->setSource(QUrl("tensors.md#decoding"));
        QVERIFY(manual->toPlainText().startsWith("Tensors"));
        QVERIFY(manual->verticalScrollBar()->value() > 0);
        manual->setSource(QUrl("../packaging/ci/benchlens-ci"));
        QVERIFY(manual->toPlainText().startsWith("#!"));
    }
};

BENCHLENS_SUITE(HelpFlowsTest)
#include "help_flows_test.moc"
