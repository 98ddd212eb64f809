#include "base/text.h"
#include "formats/tuners/loading.h"
#include "items/natural_order.h"
#include "items/table_model.h"
#include "items/tables/autotune_tables.h"
#include "items/tables/comparison_table.h"
#include "items/tables/fields_table.h"
#include "items/tables/history_table.h"
#include "items/tables/machines_table.h"
#include "items/tables/problems_table.h"
#include "items/tables/results_table.h"
#include "items/tables/runs_table.h"
#include "sources/files/loading.h"
#include "sources/files/result_files.h"
#include "support/files.h"
#include "support/made_runs.h"
#include "support/suites.h"

#include <QAbstractItemModelTester>
#include <QTest>

#include <numeric>
#include <random>

using namespace benchlens;
using namespace benchlens::test;

namespace {

QStringList shownTexts(const TableModel& model, int column = 0)
{
    QStringList texts;
    for (const int row : model.shownRows())
        texts.append(model.indexOf(row, column).data().toString());
    return texts;
}

ResultsPtr sortResults()
{
    return resultsOf(
        {"run",
         {sharedRun({{"sort/100", {3}}, {"hash<a/b>", {notANumber}}, {"sort/20", {0.5}}, {"copy/fast/8", {2}}})}});
}

std::vector<Table> everyKindOfTable()
{
    const LoadedSides pair =
        loadSides({dataPath("google-benchmark/base.json"), dataPath("google-benchmark/change.json")});
    const LoadedSides hosts =
        loadSides({dataPath("tensorflow/formats/cpu.json"), dataPath("tensorflow/formats/gpu.json")});
    const auto rows = ComparedRows::select({std::make_shared<Comparison>(compare(pair.sides[0], pair.sides[1]))}, {});
    const Runs runs = load({dataPath("tensorflow/history"), dataPath("tensorflow/entries")}).runs;
    std::vector tables = {resultsTree(resultsOf(hosts.sides[1]), {}, Secrets::Masked).table,
                          comparisonList(rows),
                          comparisonTree(rows).table,
                          machinesTree(machinesOf(hosts.sides), {true}),
                          problemsTable(load({dataPath("google-benchmark")}).problems),
                          fieldsTree(std::get<Field>(readFields(*hosts.all.runs[1], Secrets::Masked)))};
    const auto history = std::make_shared<const History>(historyOf(runs));
    tables.push_back(findingsTable(history, findingsOf(*history), true));
    const LoadedSides tuned =
        loadSides({dataPath("xla/old.textproto"), dataPath("xla/new.textproto"), dataPath("xla/log.textproto")});
    tables.push_back(tuningTree(tunedOpsOf({{}, tuned.all.runs}), {}, true).table);
    tables.push_back(tuningDiffTable(diffTunings(tuned.sides)));
    tables.push_back(loadFaultsTable(std::get<LoadOutcome>(checkLoading(tuned.all.runs, {})).faults, "XLA"));
    for (const RunGrouping grouping :
         {RunGrouping::Folder, RunGrouping::Suite, RunGrouping::Commit, RunGrouping::Machine})
        tables.push_back(runsTree(runs, grouping, {{"base", {runs[0]}}}).table);
    return tables;
}

} // namespace

class TableModelTest : public QObject
{
    Q_OBJECT

private slots:
    void theFastOrderIsTheNaturalOrder()
    {
        std::mt19937 dice(1);
        const QStringList pieces = {"0", "00", "1", "9", "10", "a",  "A",
                                    "/", "_",  "é", "É", "ÿ",  "中", "aaaaaaaaaaaaaaa"};
        QStringList texts(3000, "BM_1");
        for (QString& text : texts) {
            while (dice() % 4 != 0)
                text += pieces[static_cast<qsizetype>(dice() % pieces.size())];
        }
        std::vector<int> expected(texts.size());
        std::iota(expected.begin(), expected.end(), 0);
        std::ranges::stable_sort(expected, [&](int left, int right) { return naturalLess(texts[right], texts[left]); });
        QVERIFY(naturalOrder(texts, Qt::DescendingOrder) == expected);
    }

    void everyTableKeepsTheModelsContract()
    {
        TableModel model;
        const QAbstractItemModelTester tester(&model);
        for (const Table& table : everyKindOfTable()) {
            model.setTable(table);
            QVERIFY(model.rowCount() > 0);
            for (int column = -1; column < model.columnCount(); ++column)
                model.sort(column, Qt::DescendingOrder);
            for (const char* text : {"e", "no such thing", ""})
                model.setFilter(text);
            QCOMPARE(std::ssize(model.shownRows()), table.rowCount);
        }
    }

    void namesMakeATreeWithoutIdleBranches()
    {
        TableModel model;
        model.setTable(resultsTree(sortResults(), {}, Secrets::Masked).table);
        QCOMPARE(shownTexts(model), (QStringList{"sort", "100", "20", "hash<a/b>", "copy/fast/8"}));
        model.sort(0, Qt::AscendingOrder);
        QCOMPARE(shownTexts(model), (QStringList{"copy/fast/8", "hash<a/b>", "sort", "20", "100"}));
        model.setFilter("SORT/2");
        QCOMPARE(shownTexts(model), (QStringList{"sort", "20"}));
        model.setFilter("^(copy|hash)");
        QCOMPARE(shownTexts(model), (QStringList{"copy/fast/8", "hash<a/b>"}));
    }

    void aFilterThatWasGivenUpShowsNoPartOfItsRows()
    {
        TableModel model;
        const QStringList names = {"ab", QString(60, u'a') + "/b", "ab"};
        model.setTable({.rowCount = 3, .columns = {{"name", [&](int row) { return names[row]; }}}});
        model.setFilter("(a+)+[bc]");
        QVERIFY(model.isFilterTooSlow());
        QCOMPARE(model.rowCount(), 0);
        model.setFilter("a+[bc]");
        QVERIFY(!model.isFilterTooSlow());
        QCOMPARE(model.rowCount(), 2);
    }

    void aListThatIsCutShortGivesItsTrueLength()
    {
        const Scratch scratch;
        const QByteArray text =
            "dtype: DT_INT64 tensor_shape { dim { size: 5000 } } " + QByteArray("int64_val: 1\n").repeated(5000);
        TableModel model;
        model.setTable(
            fieldsTree(std::get<Field>(readFields(readFile(scratch.write("t", text)).runs.at(0), Secrets::Shown))));
        QCOMPARE(model.index(2, 1).data(), "5,000 items");
    }

    void numbersSortByValueAndTheSelectionFollows()
    {
        TableModel model;
        model.setTable(resultsList(sortResults(), {}, {}, Secrets::Masked).table);
        const QPersistentModelIndex slowest = model.index(0, 0);
        const QPersistentModelIndex copy = model.index(3, 0);
        model.sort(2, Qt::AscendingOrder);
        QCOMPARE(shownTexts(model, 2), (QStringList{"500 ms", "2.00 s", "3.00 s", "NaN"}));
        model.setFilter("sort");
        QCOMPARE(slowest.row(), 1);
        QCOMPARE(slowest.data(), "sort/100");
        QVERIFY(!copy.isValid());
    }

    void aBranchHasTheGeometricMeanOfItsRows()
    {
        const Side base{"base", {sharedRun({{"f/1", {1}}, {"f/2", {1}}, {"f/gone", {1}}, {"g", {1}}})}};
        const Side other{"other", {sharedRun({{"f/1", {2}}, {"f/2", {8}}, {"g", {1}}})}};
        TableModel model;
        model.setTable(
            comparisonTree(ComparedRows::select({std::make_shared<Comparison>(compare(base, other))}, {})).table);
        QCOMPARE(shownTexts(model), (QStringList{"f", "2", "1", "gone", "g"}));
        QCOMPARE(shownTexts(model, 3), (QStringList{"+300%", "+700%", "+100%", "", "0.0%"}));
    }
};

BENCHLENS_SUITE(TableModelTest)
#include "table_model_test.moc"
