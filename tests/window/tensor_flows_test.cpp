#include "support/files.h"
#include "support/suites.h"
#include "window/user.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QLineEdit>
#include <QTableView>
#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

class TensorFlowsTest : public QObject
{
    Q_OBJECT

private slots:
    void theChosenElementStaysInViewWhenTheColumnsWiden()
    {
        User user({":/examples/tensors/generated_reference.json", ":/examples/tensors/generated_output.json"});
        const auto* grid = user.window().findChild<QTableView*>();
        QTRY_COMPARE(grid->currentIndex().column(), 54);
        const int narrow = grid->columnWidth(0);
        for (QComboBox* box : user.window().findChildren<QComboBox*>()) {
            if (box->accessibleName() == "Values to show")
                box->setCurrentIndex(1);
        }
        QTRY_VERIFY(grid->columnWidth(0) > narrow);
        QVERIFY(grid->viewport()->rect().contains(grid->visualRect(grid->currentIndex())));
        QCOMPARE(grid->columnViewportPosition(grid->columnAt(0)), 0); // or a minus sign would be out of sight
    }

    void theWorstElementCanBeJumpedTo()
    {
        const Scratch scratch;
        const QByteArray head = "dtype: DT_FLOAT tensor_shape { dim { size: 2 } dim { size: 2 } dim { size: 2 } } ";
        User user({scratch.write("b", head + "float_val: [0, 1, 2, 3, 4, 5, 6, 7]"),
                   scratch.write("a", head + "float_val: [0, 1, 2, 3, 4, 5, 8, 7]")});
        QTRY_COMPARE(user.page(), "Tensor");
        QTRY_VERIFY(user.labels().contains("Not close: 1 of 8 elements"));
        user.clickRow("Worst elements", "[1, 1, 0]");
        const auto* grid = user.window().findChild<QTableView*>();
        const QAbstractItemModelTester tester(grid->model());
        QCOMPARE(grid->currentIndex().data(), "2");
        QTRY_VERIFY(user.chart().subtitle.contains("slice [1,:,:]"));
        QCOMPARE(user.chart().map->cellAt(0, 1)->value, 2);

        user.window().findChild<QLineEdit*>("atol")->setText("2");
        QTRY_VERIFY(user.labels().contains("Close: 1 of 8 elements unequal"));
        user.choose("B: b");
        QTRY_COMPARE(grid->currentIndex().data(), "6");
        user.click("Swap");
        QTRY_VERIFY(user.labels().contains("reference, B, is a"));
    }

    void namedTensorsAreListedWorstFirst()
    {
        User user({dataPath("tensors/named.npz"), dataPath("tensors/named.safetensors")});
        QTRY_COMPARE(user.column("Tensors", "Tensor"), (QStringList{"logits", "bias"}));
        QTRY_VERIFY(user.labels().contains("2 of 2 elements"));
    }

    void aHugeTensorIsShownAtOnce()
    {
        const Scratch scratch;
        User user({scratch.write("t", "dtype: DT_INT8 tensor_shape { dim { size: 1000000000000 } } int_val: [-5, 1]")});
        QTRY_VERIFY(user.details().contains("-5 at [0]"));
        QTRY_VERIFY(user.chart().map.has_value());
        QCOMPARE(user.chart().map->cells.front().value, -5);
        QCOMPARE(user.chart().map->cells.back().value, 1);
        user.choose("Histogram");
        QTRY_VERIFY(!user.chart().series.empty());
        QCOMPARE(user.chart().series.front().points.back().value, 999'999'999'999);
    }
};

BENCHLENS_SUITE(TensorFlowsTest)
#include "tensor_flows_test.moc"
