#include "support/suites.h"
#include "widgets/cell_delegate.h"
#include "widgets/controls.h"
#include "widgets/table_view.h"
#include "window/user.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QHeaderView>
#include <QMenu>
#include <QTest>
#include <QToolTip>

using namespace benchlens;
using namespace benchlens::test;

/// What is left of texts and tables where there is too little room.
class NarrowTest : public QObject
{
    Q_OBJECT

private slots:
    void aNumberIsNeverCutInTwo()
    {
        const QFontMetrics font(QApplication::font());
        const QString text = "beat 1,250 candidates by 10.75 ms";
        static const QRegularExpression number(R"(\d([\d.,]*\d)?)");
        for (int width = 20; width <= font.horizontalAdvance(text) + 1; ++width) {
            const QString shown = elidedAtEnd(text, font, width);
            for (const QRegularExpressionMatch& match : number.globalMatch(shown))
                QVERIFY2(match.captured() == "1,250" || match.captured() == "10.75", qPrintable(shown));
        }
        QCOMPARE(elidedAtEnd(text, font, 1000), text);
    }

    void aSentenceIsCutAtTheEndOfAClause()
    {
        const QFontMetrics font(QApplication::font());
        QCOMPARE(elidedAtEnd("12 steps in 30 series; 80 commits, in order", font,
                             font.horizontalAdvance("12 steps in 30 series; 80 com…")),
                 "12 steps in 30 series…");
    }

    void aShortenedNameEndsInWholeWords()
    {
        const QFontMetrics font(QApplication::font());
        const QString name = "Multiplication_Reduction";
        const QString shown = shortenedAmong({name, "Multiplication_Scan", "Addition_Scan"}, name, font,
                                             font.horizontalAdvance("Multipli…Reduction"));
        QVERIFY2(shown.startsWith("Mul") && shown.endsWith("…Reduction"), qPrintable(shown));
    }

    void secondaryColumnsGiveWayAndCanBeCalledBack()
    {
        const auto text = [](int) { return QString(40, u'x'); };
        Table table{1, {{"Name", text}, {"Extra", text}, {"Note", text}}};
        table.markSecondary({"Extra"});
        TableView view("Narrow");
        view.resize(1600, 200);
        view.show();
        view.setTable(table);
        QVERIFY(!view.isColumnHidden(1));
        view.resize(420, 200);
        QTRY_VERIFY(view.isColumnHidden(1));
        QVERIFY(!view.isColumnHidden(2));

        QTimer::singleShot(0, &view, [] {
            auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            for (QAction* action : menu->actions()) {
                if (action->isCheckable())
                    action->trigger();
            }
            menu->close();
        });
        QContextMenuEvent click(QContextMenuEvent::Mouse, {10, 10}, {10, 10});
        QApplication::sendEvent(view.viewport(), &click);
        QVERIFY(!view.isColumnHidden(1));
        QVERIFY(view.columnWidth(1) > view.fontMetrics().horizontalAdvance(text(0)));
    }

    void aTitleIsWholeAndExplainedInItsToolTip()
    {
        TableView view("Titles");
        view.show();
        view.setTable({1, {explained({"Limit", [](int) { return QString("+8%"); }}, "The threshold, widened")}});
        QHelpEvent hover(QEvent::ToolTip, {5, 5}, {5, 5});
        QApplication::sendEvent(view.header()->viewport(), &hover);
        QVERIFY2(QToolTip::text().contains("Limit<br>The threshold, widened"), qPrintable(QToolTip::text()));

        // As where a user's run or parameter has that name.
        view.setTable({1, {{"Limit", [](int) { return QString("3 ms"); }}}});
        QApplication::sendEvent(view.header()->viewport(), &hover);
        QVERIFY2(QToolTip::text().contains("Limit") && !QToolTip::text().contains("threshold"),
                 qPrintable(QToolTip::text()));
        QToolTip::hideText();
    }

    void aFieldsValueHasAsMuchRoomAsItsName()
    {
        const auto text = [](int) { return QString(40, u'x'); };
        TableView view("Fields");
        view.resize(210, 200);
        view.show();
        view.setTable({1, {{"Field", text}, {"Value", text}}});
        QCOMPARE(view.columnWidth(0) + view.columnWidth(1), view.viewport()->width());
        QVERIFY(view.columnWidth(1) >= view.columnWidth(0));
    }
};

BENCHLENS_SUITE(NarrowTest)
#include "narrow_test.moc"
