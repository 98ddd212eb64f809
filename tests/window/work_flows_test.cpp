#include "support/files.h"
#include "support/suites.h"
#include "window/user.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QLabel>
#include <QMenuBar>
#include <QMessageBox>
#include <QProcess>
#include <QPushButton>
#include <QSettings>
#include <QTest>
#include <QTranslator>

using namespace benchlens;
using namespace benchlens::test;

namespace {

const QString matmul = "OpBenchmark.matmul/large/float32";

QString outputOfCopiedCommand(User& user)
{
    user.press(QKeySequence("Ctrl+Shift+C"));
    QProcess shell;
    shell.start("bash",
                {"-c", R"(benchlens() { "$0" "$@"; }; )" + QApplication::clipboard()->text(), BENCHLENS_PROGRAM});
    shell.waitForFinished();
    return shell.readAllStandardOutput() + shell.readAllStandardError();
}

void answer(QMessageBox::StandardButton button)
{
    User::inDialog("QMessageBox",
                   [=](QWidget* dialog) { qobject_cast<QMessageBox*>(dialog)->button(button)->click(); });
}

class MarkingTranslator : public QTranslator
{
public:
    bool isEmpty() const override { return false; }
    QString translate(const char* context, const char* text, const char* /*hint*/, int /*count*/) const override
    {
        return *context ? QString() : u'«' + QString(text);
    }
};

} // namespace

class WorkFlowsTest : public QObject
{
    Q_OBJECT

private slots:
    void aRegressionGoesIntoAPullRequest()
    {
        User user({":/examples/before", ":/examples/after"});
        QTRY_COMPARE(user.column("Comparison", "Verdict").value(0), "worse");
        user.click("Markdown");
        BENCHLENS_CONTAINS(QApplication::clipboard()->text(),
                           "| " + user.column("Comparison", "Benchmark").value(0) + " |");
        User::inDialog("benchlens::ExportDialog",
                       [](QWidget* dialog) { QTest::keyClick(dialog, Qt::Key_C, Qt::AltModifier); });
        user.press(QKeySequence("Ctrl+Shift+E"));
        QCOMPARE(QApplication::clipboard()->image().width(), 1800);
        user.click("Show");
        QTRY_COMPARE(user.cell("Machines", "cpu.governor", "after"), "powersave");

        const Scratch scratch;
        User::typeAndAccept("QFileDialog", scratch.path("r.html"));
        user.press(QKeySequence("Ctrl+Shift+R"));
        QTRY_VERIFY(QFile::exists(scratch.path("r.html")));
        BENCHLENS_CONTAINS(contentOf(scratch.path("r.html")), ">powersave</td>");
    }

    void aNoteSurvivesSavingAndMovingTheFolder()
    {
        const Scratch scratch;
        for (const QFileInfo& file : QDir(dataPath("tensorflow/history")).entryInfoList(QDir::Files))
            scratch.write("here/runs/" + file.fileName(), contentOf(file.filePath()));
        {
            User user({scratch.path("here/runs")});
            user.clickRow("History", matmul);
            User::typeAndAccept("QInputDialog", "<i>tiles</i>");
            user.table("History").actions().back()->trigger();
            QTRY_COMPARE(user.window().windowTitle(), "Unsaved* – Benchlens");
            user.click("Compare across");
            QTRY_COMPARE(user.cell("Comparison", matmul, "Change"), "+570%");
            user.choose("Distributions");
            answer(QMessageBox::Cancel);
            QVERIFY(!user.window().close());
            User::typeAndAccept("QFileDialog", scratch.path("here/work"));
            user.press(QKeySequence::Save);
            QCOMPARE(user.window().windowTitle(), "work – Benchlens");
        }
        QVERIFY(QDir().rename(scratch.path("here"), scratch.path("there")));
        User user({scratch.path("there/work.benchlens")});
        QTRY_COMPARE(user.cell("Comparison", matmul, "Change"), "+570%");
        QCOMPARE(user.page(), "Compare");
        QCOMPARE(user.chart().series.at(0).kind, ChartSeries::Kind::Boxes);
        BENCHLENS_CONTAINS(outputOfCopiedCommand(user), "59395c0 against 54563f9");
        user.press(QKeySequence("Ctrl+3"));
        QTRY_COMPARE(user.cell("History", matmul, "Note"), "<i>tiles</i>");
        QVERIFY(user.window().close());
    }

    void theViewOfVersionOneComesBack()
    {
        User user({dataPath("workspaces/version1.benchlens")});
        QTRY_COMPARE(user.cell("Comparison", matmul, "Change"), "+570%");
        QCOMPARE(user.column("Comparison", "Benchmark").filter("matmul"), user.column("Comparison", "Benchmark"));
        QTRY_VERIFY(user.details().startsWith(matmul));
    }

    void theCopiedCommandShowsTheSameRows()
    {
        const Scratch scratch;
        const QByteArray run = "entries { entry { name: 'Kept' wall_time: @ } entry { name: 'other' wall_time: 1 } }\n";
        User user({scratch.write("it's $HOME", QByteArray(run).replace('@', '1')),
                   scratch.write("new\x1b", QByteArray(run).replace('@', '3'))});
        QTRY_COMPARE(user.cell("Comparison", "Kept", "Change"), "+200%");
        user.press(QKeySequence::Find);
        User::type("kept");
        const QString output = outputOfCopiedCommand(user);
        QVERIFY2(output.contains("+200%") && !output.contains("other "), qPrintable(output));
        QVERIFY(!QApplication::clipboard()->text().contains(u'\x1b'));
    }

    void aRemovalIsUndone()
    {
        User user({dataPath("google-benchmark/base.json"), dataPath("google-benchmark/change.json")});
        QTRY_VERIFY(!user.column("Comparison", "Verdict").isEmpty());
        const QStringList verdicts = user.column("Comparison", "Verdict");
        user.clickRow("Runs", "base.json");
        user.press(QKeySequence::Delete);
        QTRY_VERIFY(user.column("Comparison", "Verdict").isEmpty());
        user.press(QKeySequence::Undo);
        QTRY_COMPARE(user.column("Runs", "Run"), (QStringList{"base.json", "change.json"}));
        QTRY_COMPARE(user.column("Comparison", "Verdict"), verdicts);
    }

    void noLabelTakesANameForMarkup()
    {
        const Scratch scratch;
        const QByteArray run = "name: '<img src=x>' entries { entry { name: '<img src=x>' wall_time: @ } } "
                               "machine_configuration { cpu_info { cpu_governor: '<img src=x>@' } }\n";
        User user({scratch.write("<img src=x>", QByteArray(run).replace('@', '1')),
                   scratch.write("b", QByteArray(run).replace('@', '2'))});
        user.clickRow("Comparison", "<img src=x>");
        BENCHLENS_CONTAINS(user.details(), "<img src=x>");
        for (const char* keys : {"Ctrl+1", "Ctrl+3", "Ctrl+4"})
            user.press(QKeySequence(keys));
        QTRY_COMPARE(user.cell("Machines", "cpu.governor", "b"), "<img src=x>2");
        for (const QWidget* widget : user.window().findChildren<QWidget*>()) {
            const auto* label = qobject_cast<const QLabel*>(widget);
            QVERIFY(!label || label->textFormat() == Qt::PlainText || !label->text().contains("<img"));
            QVERIFY(!widget->toolTip().contains("<img"));
        }
    }

    void everyControlHasANameThatCanBeTranslated()
    {
        QSettings().remove("recent");
        MarkingTranslator translator;
        QApplication::installTranslator(&translator);
        User user({});
        for (const QWidget* widget : user.window().findChildren<QWidget*>()) {
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            const bool isPart = widget->objectName().startsWith("qt_") || widget->parent()->inherits("QTabBar") ||
                                widget->focusPolicy() == Qt::NoFocus;
            const bool needsName = widget->inherits("QComboBox") || widget->inherits("QLineEdit") ||
                                   widget->inherits("QAbstractSpinBox") || widget->inherits("QTreeView") ||
                                   widget->inherits("QTableView");
            const QString name =
                widget->accessibleName().isEmpty() && button ? button->text() : widget->accessibleName();
            QVERIFY2(isPart || !(needsName || button) || name.contains(u'«') || name.endsWith("tol") ||
                         (button && name.isEmpty() && !button->isVisible()),
                     qPrintable(widget->metaObject()->className() + name + widget->toolTip()));
        }
        for (const QAction* menu : user.window().menuBar()->actions()) {
            for (const QAction* action : menu->menu()->actions())
                QVERIFY2(action->isSeparator() || action->text().contains(u'«'), qPrintable(action->text()));
        }
    }
};

BENCHLENS_SUITE(WorkFlowsTest)
#include "work_flows_test.moc"
