#include "support/files.h"
#include "support/suites.h"
#include "window/user.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QLineEdit>
#include <QMenuBar>
#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

namespace {

QString writeSweeps(const Scratch& scratch)
{
    for (const auto& [name, factor] : {std::pair("list", 4), {"tree", 2}, {"array", 1}, {"heap", 3}}) {
        QByteArray entries;
        for (const QByteArray family : {"find", "sort"}) {
            for (const int size : {10, 100, 1000})
                entries += "entry { name: '" + family + "/size:" + QByteArray::number(size) +
                           "' wall_time: " + QByteArray::number(size * factor) + " } ";
        }
        scratch.write(QString("runs/%1.txt").arg(name), entries);
    }
    return scratch.path("runs");
}

void triggerAction(User& user, const QString& text)
{
    const QList<QAction*> actions = user.window().menuBar()->findChildren<QAction*>();
    (*std::ranges::find(actions, text, &QAction::text))->trigger();
}

} // namespace

class ExploreFlowsTest : public QObject
{
    Q_OBJECT

private slots:
    void aSweepIsExploredStyledAndBundled()
    {
        const Scratch scratch;
        {
            User user({writeSweeps(scratch)});
            QTRY_COMPARE(user.page(), "Compare");
            user.press(QKeySequence("Ctrl+8"));
            QTRY_COMPARE(user.cell("Pivot", "sort · 100", "tree"), "200 s");
            QCOMPARE(user.chart().panels.size(), 2);
            BENCHLENS_CONTAINS(user.details(), "array is best");
            user.choose("Divided by size");
            QTRY_COMPARE(user.cell("Pivot", "sort · 100", "tree"), "2.00 s");
            user.press(QKeySequence("Ctrl+Shift+C"));
            QVERIFY2(QApplication::clipboard()->text().endsWith("--rows size --columns side --per size"),
                     qPrintable(QApplication::clipboard()->text()));
            user.clickRow("Pivot", "sort · 100");
            QTRY_COMPARE(user.chart().panels.size(), 1);

            User::inDialog("benchlens::ExportDialog", [](QWidget* dialog) {
                const QList<QLineEdit*> edits = dialog->findChildren<QLineEdit*>();
                edits.front()->setText("Mine");
                (*std::ranges::find(edits, "tree", &QLineEdit::placeholderText))->setText("B-tree");
                QTest::keyClick(dialog, Qt::Key_L, Qt::AltModifier);
            });
            user.press(QKeySequence("Ctrl+Shift+E"));
            QCOMPARE(user.chart().title, "Mine");
            User::typeAndAccept("QFileDialog", scratch.path("b.benchlib"));
            triggerAction(user, "Export &bundle (workspace and data in one file)…");
            QTRY_VERIFY(QFile::exists(scratch.path("b.benchlib")));
        }
        QVERIFY(QDir(scratch.path("runs")).removeRecursively());
        User user({scratch.path("b.benchlib")});
        QTRY_COMPARE(user.page(), "Explore");
        QTRY_COMPARE(user.cell("Pivot", "sort · 100", "B-tree"), "2.00 s");
        QCOMPARE(user.chart().title, "Mine");
        QCOMPARE(legendOf(user.chart()).back()->name, "B-tree");
        QCOMPARE(user.window().windowTitle(), "Benchlens");
    }

    void aFilterThatMatchesNothingSaysSo()
    {
        const Scratch scratch;
        User user({writeSweeps(scratch)});
        QTRY_COMPARE(user.page(), "Compare");
        user.press(QKeySequence("Ctrl+8"));
        user.choose("Heat grid");
        QTRY_VERIFY(user.chart().panes().front().grid.has_value());
        user.press(QKeySequence::Find);
        User::type("nothing");
        QTRY_VERIFY(user.labels().contains("no benchmark matches the filter"));
    }
};

BENCHLENS_SUITE(ExploreFlowsTest)
#include "explore_flows_test.moc"
