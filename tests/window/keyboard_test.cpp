#include "support/files.h"
#include "support/suites.h"
#include "window/user.h"

#include <QAction>
#include <QApplication>
#include <QHeaderView>
#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

class KeyboardTest : public QObject
{
    Q_OBJECT

private slots:
    void tabFollowsTheLayoutAndShowsWhereItIs()
    {
        User user({":/examples/before", ":/examples/after"});
        QTRY_VERIFY(!user.column("Comparison", "Verdict").isEmpty());
        user.press(QKeySequence("Ctrl+0"));
        QStringList stops;
        for (const QWidget* first = QApplication::focusWidget();
             stops.isEmpty() || QApplication::focusWidget() != first;) {
            QWidget* stop = QApplication::focusWidget();
            QVERIFY(stop->findChild<QWidget*>("focus ring", Qt::FindDirectChildrenOnly));
            QCOMPARE(user.window().findChildren<QWidget*>("focus ring").size(), 1);
            stops.append(stop->accessibleName());
            QVERIFY(stops.size() < 60);
            QTest::keyClick(stop, Qt::Key_Tab);
        }
        const QStringList landmarks = {"Runs",       "Other side",    "Filter benchmarks", "Metric", "Markdown",
                                       "Comparison", "Kind of chart", "Export…",           "Chart",  "Details"};
        stops.removeIf([&](const QString& name) { return !landmarks.contains(name); });
        QCOMPARE(stops, landmarks);
    }

    void everyControlHasAName()
    {
        User user({});
        QCOMPARE(namelessControlsIn(user.window()), QStringList());
        user.window().openExamples();
        QTRY_VERIFY(!user.column("Comparison", "Verdict").isEmpty());
        QStringList nameless;
        for (int page = 1; page <= 8; ++page) {
            user.press(QKeySequence(QString("Ctrl+%1").arg(page)));
            QTest::qWait(200);
            nameless += namelessControlsIn(user.window());
        }
        QCOMPARE(nameless.join(", "), "");
    }

    void aSortedHeaderKeepsItsTitle()
    {
        User user({":/examples/before"});
        QTRY_VERIFY(!user.column("Results", "Samples").isEmpty());
        const QHeaderView* header = user.table("Results").header();
        const std::vector<Column>& columns = user.table("Results").tableModel().table().columns;
        const auto section = static_cast<int>(std::ranges::find(columns, "Samples", &Column::title) - columns.begin());
        const int before = header->sectionSize(section);
        user.clickHeader("Results", section);
        QTRY_VERIFY(header->sectionSize(section) >= before + 12);
    }

    void eachFurtherExampleOpensOnItsAnswer()
    {
        User user({});
        const auto openExample = [&](const QString& word) {
            for (QAction* action : user.window().findChildren<QAction*>()) {
                if (action->text().startsWith(u'A') && action->iconText().contains(word))
                    action->trigger();
            }
        };
        openExample("two compilers");
        QTRY_VERIFY(user.labels().contains("2 open regressions"));
        openExample("change checked");
        QTRY_VERIFY(user.column("Check", "Verdict").contains("worse"));
        openExample("sweep");
        QTRY_VERIFY(user.page() == "Explore" && !user.chart().isEmpty());
        openExample("harness");
        QTRY_VERIFY(user.column("Comparison", "Verdict").contains("better"));
    }
};

BENCHLENS_SUITE(KeyboardTest)
#include "keyboard_test.moc"
