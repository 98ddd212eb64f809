#include "support/files.h"
#include "support/suites.h"
#include "window/user.h"
#include "workspace/workspace_file.h"

#include <QDialogButtonBox>
#include <QPushButton>
#include <QTableWidget>

using namespace benchlens;
using namespace benchlens::test;

class TableFlowsTest : public QObject
{
    Q_OBJECT

private slots:
    void anAmbiguousTableAsksForItsColumns()
    {
        const Scratch scratch;
        const QString path = scratch.write("t.csv", "Wann,Was,Dauer\n01/02/2026,sort,1.5\n");
        User::inDialog("benchlens::ColumnsDialog", [](QWidget* dialog) {
            const auto* outcome = dialog->findChild<QLabel*>("outcome");
            QTRY_VERIFY(outcome->text().contains("day or with the month"));
            const auto* table = dialog->findChild<QTableWidget*>();
            const auto pick = [&](int column, const char* text) {
                auto* role = qobject_cast<QComboBox*>(table->cellWidget(0, column));
                role->setCurrentText(text);
                emit role->activated(role->currentIndex());
            };
            pick(0, "Date, day first");
            pick(1, "Benchmark name");
            QTest::keyClicks(table->cellWidget(1, 2), "ms");
            QTRY_VERIFY(outcome->text().contains("1.50 ms"));
            dialog->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
        });
        User user({path});
        QTRY_COMPARE(user.window().findChild<Workspace*>()->runs().size(), 1U);
        QTRY_COMPARE(user.cell("Results", "sort", "Median"), "1.50 ms");

        SavedWork work;
        work.sources = user.window().findChild<Workspace*>()->sources();
        work.sources.opened.front().options.labels = {"abc", "main", "gcc"};
        const auto saved = std::get<SavedWork>(parseWorkspace(workspaceJson(work, path), path));
        QVERIFY(saved.sources.opened.front().options == work.sources.opened.front().options);
        QCOMPARE(saved.sources.opened.front().options.columns,
                 (QStringList{"date:dmy=Wann", "benchmark=Was", "value:ms=Dauer"}));
    }
};

BENCHLENS_SUITE(TableFlowsTest)
#include "table_flows_test.moc"
